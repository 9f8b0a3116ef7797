"""A pytest plugin that skips what Wine itself cannot run. On real Windows, these tests run."""

import pytest

SKIPS = {
    "test_a_bad_target_is_refused[alias.pdf-is a campaign]": "Wine says that it has made a symbolic link, and has not",
    "test_strict_readers_find_embedded_fonts_of_nine_points_or_more": "this Wine has no qpdf",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := SKIPS.get(item.name) or SKIPS.get(item.originalname):
            item.add_marker(pytest.mark.skip(reason=f"{item.name}: {reason}"))
