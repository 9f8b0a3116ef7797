"""A user at an installed app's window. Pictures of what they see go to build/screens/."""

import os
import subprocess
from pathlib import Path

from covenant_desktop.controller.campaign import Campaign
from tests.packaging.screen import Screen

PICTURES = Path(os.environ.get("COVENANT_SCREENS", "build/screens"))
MAIN = " Covenant Companion$"


class Sitting(Screen):
    def __init__(self, installed):
        super().__init__(installed.environment["DISPLAY"])
        self.installed, self.app = installed, None

    def launch(self, *command):
        self.app = self.installed.start(*command or (self.installed.windowed,), stdin=subprocess.DEVNULL)
        self.turn_to(MAIN)

    def keep(self, name):
        self.settle()
        PICTURES.mkdir(parents=True, exist_ok=True)
        self.picture().save(PICTURES / f"{name}.png")

    def run(self, action):
        self.turn_to(MAIN)
        self.press("ctrl+k")
        self.turn_to("^Find anything")
        self.enter(action)

    def choose_file(self, title, name):
        """One in the user's home."""
        self.turn_to(title)
        self.press("Home", "shift+End")  # Wine does not select the name that is proposed
        self.enter(f"H:\\{name}" if self.installed.on_windows else f"~/{name}")

    def sample(self):
        with Campaign.snapshot(next(self.installed.home.rglob("Sample.covenant"))) as campaign:
            return campaign.state

    def quit(self):
        self.turn_to(MAIN)
        self.press("ctrl+q")
        assert self.app.wait(60) == 0
        assert [log.read_text() for log in self.installed.home.rglob("covenant.log")] == []
