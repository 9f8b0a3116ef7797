"""`make bench`: each figure beside its baseline from the same run. Linux only. Name parts to run only those."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import qasync
from PySide6.QtWidgets import QApplication

from covenant_desktop.ui.shell.app import start_collecting_garbage
from covenant_desktop.ui.widgets.theme import apply_theme
from tests.benchmarks.amending import amending
from tests.benchmarks.backups import backups
from tests.benchmarks.endurance import endurance
from tests.benchmarks.frames import frames
from tests.benchmarks.gestures import gestures
from tests.benchmarks.history import history
from tests.benchmarks.measuring import missed
from tests.benchmarks.phones import phones
from tests.benchmarks.presenting import presenting
from tests.benchmarks.start import start


def stolen_seconds():
    """Gives the steal time since boot, which lengthens the slowest samples and leaves a median baseline alone."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def main():
    every = start, endurance, history, frames, gestures, presenting, amending, phones, backups
    parts = {part.__name__: part for part in every}
    if "COVENANT_BENCH" not in os.environ:
        # On a virtual screen of its own, so that no real pointer or window manager takes part.
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"COVENANT_BENCH": "1", "COVENANT_HOME": home, "QT_QPA_PLATFORM": "xcb"}
            screen = [shutil.which("xvfb-run"), "-a", "-s", "-screen 0 1920x1080x24"]
            return subprocess.run([*screen, sys.executable, "-m", __spec__.name, *sys.argv[1:]], env=env).returncode
    app = QApplication([])
    asyncio.set_event_loop(loop := qasync.QEventLoop(app, already_running=True))
    apply_theme("dark")
    start_collecting_garbage()
    for name in sys.argv[1:] or parts:
        before = stolen_seconds()
        parts[name](Path(os.environ["COVENANT_HOME"]))
        if (stolen := stolen_seconds() - before) >= 1:
            print(f"During {name}, this virtual machine's host withheld {stolen:.0f} s of processor time.", flush=True)
    loop.stop()
    loop.close()
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
