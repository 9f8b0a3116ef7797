"""`make check-current-qt`: HEAD on Debian 13 and its Python, with the Qt of every system but Arm Linux."""

import platform
import subprocess
import sys

from tests.packaging.chroot import PLAIN, Chroot
from tests.packaging.kept import CACHE, PYTHON_VERSION, export_head, install_wheels, prepared, run_stages

SYSTEM, SOURCE, VENV = Chroot(CACHE / "current-qt"), "/source", "/venv"


def _python(*arguments, **more):
    command = [*SYSTEM.entering(SOURCE), "sh", "-c", '"$@"; exit', "-", f"{VENV}/bin/python", *arguments]
    subprocess.run(command, env=PLAIN | {"HOME": "/root"} | more, check=True)  # sh is there to reap orphans


def _prepare(system):
    system.apt("install", "python3-pip", "python3-venv")
    system.as_root("python3", "-m", "venv", VENV)


def setup(_):
    prepared(SYSTEM, __file__, _prepare)
    export_head(SYSTEM.outside(SOURCE))
    project = SYSTEM.outside(f"{SOURCE}/pyproject.toml")
    project.write_text(project.read_text("utf-8").replace("'aarch64'", "'no machine'"), "utf-8")
    SYSTEM.as_root("sh", "packaging/system-packages.sh", "run", "test", "package", folder=SOURCE)
    packages = SYSTEM.outside(f"{VENV}/lib/python{PYTHON_VERSION}/site-packages")
    install_wheels(project.parent, packages, f"{platform.machine()}-manylinux_2_39")
    _python("-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "-e", ".")
    _python("-c", "import sys, PySide6; print('Python', sys.version.split()[0], 'and Qt', PySide6.__version__)")


def types(_):
    _python("-m", "mypy")


def tests(options):
    _python("-m", "pytest", "-n2", "-m", "not browser", *options)


def bundle(options):
    _python("packaging/make_package.py")
    checks = ("tests/packaging/check_commands.py", "tests/packaging/check_window.py")
    _python("-m", "pytest", *checks, *options, COVENANT_SUBJECT="dist/covenant/covenant")


if __name__ == "__main__":
    sys.exit(run_stages(SYSTEM, setup, types, tests, bundle))
