"""The check_*.py files try a built app, so pytest runs them only by name. See the Makefile."""

import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.packaging.clean_debian import CleanDebian
from tests.packaging.installed import on_this_system
from tests.packaging.screen import new_display
from tests.packaging.sitting import Sitting
from tests.packaging.wine import fresh_windows


@pytest.fixture(scope="session")
def subject():
    """A `covenant` program, a .deb to install on a minimal Debian, or a `covenant.exe` in Wine's chroot."""
    return Path(os.environ["COVENANT_SUBJECT"]).resolve(strict=True)


@pytest.fixture(scope="session")
def debian(subject, tmp_path_factory):
    root = tmp_path_factory.mktemp("debian")
    root.chmod(0o755)
    system = CleanDebian(root)
    system.install(subject)
    yield system
    shutil.rmtree(root)


@pytest.fixture(scope="session")
def wine():
    with fresh_windows("checks") as running:
        yield running


@pytest.fixture
def installed(subject, request, tmp_path):
    if subject.suffix == ".deb":
        return request.getfixturevalue("debian").new_user()
    if subject.suffix == ".exe" and sys.platform == "linux":
        return request.getfixturevalue("wine").new_user(subject)
    return on_this_system(subject, tmp_path)


@pytest.fixture
def sitting(installed):
    with ExitStack() as stack:
        if "DISPLAY" not in installed.environment:  # Wine keeps to the one that it started on
            installed.environment["DISPLAY"] = stack.enter_context(new_display())
        screen = Sitting(installed)
        yield screen
        screen.keep("last")
        if screen.app:
            screen.app.kill()
            screen.app.wait()
