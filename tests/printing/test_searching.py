"""A PDF's text is what was printed, not characters that look like it."""

import pytest

from tests.support.pdfs import page_sizes, run
from tests.support.tables import covenant, write_campaign


# The glyphs of the first two are also those of radicals, and no normal form undoes the second's.
@pytest.mark.parametrize("name", ["山田", "長谷川 青", "Ωμέγα", "Zoë O’Neil-Ångström", "김민준"])
def test_a_search_finds_a_name(tmp_path, name):
    campaign = write_campaign(tmp_path / "names.covenant", {"characters": [{"name": name, "discipline": 100}]})
    printed = covenant("print", campaign, tmp_path / "out.pdf")
    if "No font" in printed.stderr:
        pytest.skip("this computer has no font for the name")
    assert name.upper() in run("pdftotext", "-raw", tmp_path / "out.pdf", "-").decode().upper()
    assert page_sizes(tmp_path / "out.pdf"), "a strict reader still takes it"
