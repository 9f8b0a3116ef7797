"""What the checks share that keep a Debian 13 between runs, and try HEAD in it stage by stage."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "covenant-companion-checks")
PYTHON_VERSION = "3.13"  # Debian 13's


def prepared(system, recipe, prepare):
    """Made afresh if the file `recipe` has changed, or the last try was cut short."""
    stamp, wanted = system.outside("/prepared-by"), Path(recipe).read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        shutil.rmtree(system.root, ignore_errors=True)
        system.root.mkdir(parents=True)
        system.bootstrap("trixie")
        prepare(system)
        stamp.write_bytes(wanted)


def export_head(folder):
    """All that an earlier run left there goes, but for its packages."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["find", folder, "-mindepth", "1", "-not", "-path", f"{folder}/dist*", "-delete"], check=True)
    subprocess.run(["tar", "-xC", folder], input=subprocess.check_output(["git", "archive", "HEAD"]), check=True)


def install_wheels(source, target, platform):
    """The versions that `source` pins, fetched by this system's uv."""
    wheels = [f"--python-platform={platform}", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    install = [os.environ["UV"], "pip", "install", "--quiet", "--no-compile-bytecode", *wheels, f"--target={target}"]
    subprocess.run([*install, "--requirements=pyproject.toml", "--group=dev"], cwd=source, check=True)


def _passes(stage, options, report):
    began, passed = time.monotonic(), True
    try:
        stage(options)
    except subprocess.CalledProcessError as error:
        print(error, file=sys.stderr)
        passed = False
    report.append(f"{stage.__name__:10} {'passed' if passed else 'FAILED'} in {time.monotonic() - began:4.0f} s")
    return passed


def run_stages(system, setup, *stages):
    """Gives the exit status. `setup` always runs; then the stages named on the command line, or all."""
    by_name = {stage.__name__: stage for stage in stages}
    parser = argparse.ArgumentParser()
    parser.add_argument("stages", nargs="*", help=f"any of: setup, {', '.join(by_name)}")
    parser.add_argument("--pytest", type=shlex.split, default=[], metavar="OPTIONS")
    asked = parser.parse_args()
    if unknown := set(asked.stages) - {"setup", *by_name}:
        parser.error(f"no such stage: {', '.join(unknown)}")
    if os.geteuid():
        parser.error("a chroot needs root")
    report = [subprocess.check_output(["git", "log", "-1", "--format=At %h, %s"], text=True).strip()]
    with FileLock(system.root.with_suffix(".lock")):
        passed = _passes(setup, [], report)
        chosen = [stage for name, stage in by_name.items() if passed and name in (asked.stages or by_name)]
        results = [_passes(stage, asked.pytest, report) for stage in chosen]
    print("", *report, sep="\n")
    return int(not (passed and all(results)))
