"""An installed `covenant` and its user, on this system or on a minimal Debian."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

HOME = "Żółć 山田"


@dataclass
class Installed:
    program: str
    home: Path  # as the tests see it. It is every command's working folder.
    environment: dict[str, str]
    prefix: tuple[str, ...] = ()

    @property
    def on_windows(self):
        return self.program.endswith(".exe")

    @property
    def windowed(self):
        """What the menu starts."""
        return self.program.replace("covenant.exe", "Covenant Companion.exe")

    def start(self, *command, **options):
        return subprocess.Popen([*self.prefix, *command], cwd=self.home, env=self.environment, **options)

    def shell_out(self, *command, feed=b"", status=0):
        with self.start(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate(feed)
        assert process.returncode == status, errors.decode(errors="replace")
        return output.decode()

    def run(self, *arguments, **options):
        return self.shell_out(self.program, *arguments, **options)


def on_this_system(program, folder):
    home = folder / HOME
    home.mkdir()
    unwanted = ("PYTHON", "QT_", "XDG_", "DISPLAY", "WAYLAND_", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "DBUS_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    environment |= {"HOME": str(home), "COVENANT_HOME": str(home / "app")}
    return Installed(str(Path(program).resolve()), home, environment)
