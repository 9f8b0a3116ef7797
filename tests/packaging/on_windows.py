"""`make check-windows`: HEAD's tests, bundle and installer, under Wine. docs/releasing.md describes the stages."""

import os
import subprocess
import sys
from pathlib import Path

from tests.packaging import wine_setup
from tests.packaging.kept import prepared, run_stages
from tests.packaging.wine import FONTS, INNO, POPPLER, SOURCE, SYSTEM, fresh_windows, on_z

SCREENS = Path("build/screens/windows").absolute()


def _check(*arguments):
    """HEAD's checks, from this side, where there is xdotool."""
    places = {"COVENANT_SUBJECT": "dist/covenant/covenant.exe", "COVENANT_SCREENS": str(SCREENS)}
    command = [sys.executable, "-m", "pytest", "--timeout=900", *arguments]
    subprocess.run(command, cwd=SYSTEM.outside(SOURCE), env=os.environ | places, check=True)


def setup(_):
    prepared(SYSTEM, wine_setup.__file__, wine_setup.prepare)
    wine_setup.install_source(SYSTEM)


def tests(options):
    with fresh_windows("tests") as wine:
        wine.python(
            *("-m", "pytest", "-n2", "--dist=worksteal", "--timeout=900", "-ra"),
            *("-m", "not browser", "-p", "tests.packaging.wine_skips", *options),
            path=[f"{POPPLER}/Library/bin"],
            PYTHONUTF8="1",
            WINEQT_QPA_FONTDIR=on_z(FONTS),  # Wine passes a QT_ variable on only under this name
        )


def bundle(_):
    """And its installer."""
    with fresh_windows("bundle") as wine:
        wine.python("packaging/make_package.py", "--quick", path=[f"{INNO}/node_modules/innosetup/bin"])


def smoke(options):
    _check("tests/packaging/check_commands.py", "tests/packaging/check_window.py", *options)


def installer(options):
    _check("tests/packaging/check_installer.py", *options)


if __name__ == "__main__":
    sys.exit(run_stages(SYSTEM, setup, tests, bundle, smoke, installer))
