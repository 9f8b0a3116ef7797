"""Windows programs under Wine, in a chroot. On any processor but x86-64, box64 runs Wine."""

import os
import platform
import shutil
import subprocess
from contextlib import contextmanager, suppress

from tests.packaging.chroot import APART, PLAIN, Chroot
from tests.packaging.installed import HOME, Installed
from tests.packaging.kept import CACHE
from tests.packaging.screen import new_display

EMULATED = platform.machine() != "x86_64"
WINE = (*(("box64",) if EMULATED else ()), "/usr/lib/wine/wine64")
PREFIX, SOURCE, PYTHON, POPPLER, FONTS, INNO = (
    f"/windows/{name}" for name in ("prefix", "source", "python", "poppler", "fonts", "inno")
)
SYSTEM = Chroot(CACHE / "wine")


def on_z(*paths):
    """As Windows programs see them, and as they list them."""
    return ";".join("Z:" + path.replace("/", "\\") for path in paths)


class Wine:
    def __init__(self, keeper, prefix, display):
        self._keeper, self.prefix = keeper, prefix
        self.environment = PLAIN | {
            "HOME": "/root",
            "DISPLAY": display,
            "WINEPREFIX": prefix,
            "WINEDEBUG": "-all",
            # No offers to download .NET or a browser, and Microsoft's C runtime, since Wine's is too small for NumPy.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            "BOX64_DYNAREC_CALLRET": "1",  # a fifth quicker
            "BOX64_DYNAREC_NATIVEFLAGS": "0",  # or Inno Setup loops for ever
            "BOX64_LOG": "0",
            "BOX64_NOBANNER": "1",
            "BOX64_TRACE_FILE": "/tmp/box64.log+",  # or its remarks land in a program's own output
        }

    def entering(self, folder="/"):
        spaces = f"/proc/{self._keeper.pid}/ns"
        join = ("nsenter", f"--pid={spaces}/pid_for_children", f"--mount={spaces}/mnt")
        return (*join, "unshare", f"--root={SYSTEM.root}", f"--wd={folder}", "setpriv", "--pdeathsig=KILL")

    def linux(self, *command, folder="/", **more):
        # Wine's services outlive the command, so they must not inherit a pipe that someone waits on.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([*self.entering(folder), *command], env=self.environment | more, check=True, **quiet)

    def run(self, *command, folder="/", **more):
        """Shows its output as it comes. Windows Python needs a pipe for that, and will not start on a plain file."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*self.entering(folder), *WINE, *command], env=self.environment | more, **pipes) as run:
            relay = subprocess.Popen(["cat"], stdin=run.stdout)
            run.stdin.close()
            run.wait()
            with suppress(subprocess.TimeoutExpired):
                relay.wait(2)
            relay.kill()
            relay.wait()
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)

    def python(self, *arguments, path=(), **more):
        found = on_z(PYTHON, f"{PYTHON}/Library/bin", f"{PYTHON}/Scripts", *path)
        self.run(f"{PYTHON}/python.exe", *arguments, folder=SOURCE, WINEPATH=found, **more)

    def new_user(self, program):
        """With an empty home, and no Python on the PATH."""
        home = f"/home/{HOME}"
        shutil.rmtree(SYSTEM.outside(home), ignore_errors=True)
        SYSTEM.outside(home).mkdir()
        drive = SYSTEM.outside(f"{self.prefix}/dosdevices/h:")  # xdotool cannot type the home's name
        drive.unlink(missing_ok=True)
        drive.symlink_to(home)
        environment = self.environment | {"COVENANT_HOME": on_z(f"{home}/app")}
        return Installed(SYSTEM.inside(program), SYSTEM.outside(home), environment, (*self.entering(home), *WINE))


@contextmanager
def running_wine(prefix):
    """All of Wine's processes share one namespace, which ends when this does, or when this process dies."""
    keep = 'mount -t proc proc "$0/proc" && mount --bind -o ro /sys "$0/sys" && echo ready && cat; exit'
    command = [*APART, "--mount", "sh", "-c", keep, SYSTEM.root]
    with new_display() as display, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        assert keeper.stdout.readline() == b"ready\n"
        wine = Wine(keeper, prefix, display)
        SYSTEM.outside(prefix).mkdir(parents=True, exist_ok=True)
        wine.linux("/usr/lib/wine/wineserver", "--persistent")
        wine.linux(*WINE, "wineboot")
        yield wine
        wine.linux("/usr/lib/wine/wineserver", "--kill")  # which saves the registry


def _copy(source, target):
    """Programs and libraries are most of a prefix and are never changed, so a link does for them."""
    (os.link if source.endswith((".dll", ".exe")) else shutil.copy2)(source, target)


@contextmanager
def fresh_windows(name):
    """On a copy of the prepared prefix, so that no stage sees what another has installed."""
    prefix = f"/windows/used/{name}"
    shutil.rmtree(SYSTEM.outside(prefix), ignore_errors=True)
    shutil.copytree(SYSTEM.outside(PREFIX), SYSTEM.outside(prefix), symlinks=True, copy_function=_copy)
    with running_wine(prefix) as wine:
        yield wine
