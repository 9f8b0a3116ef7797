"""A real X display, with a mouse and keyboard. There is no window manager, so windows are given the focus by hand."""

import os
import subprocess
import time
from contextlib import contextmanager

from PIL import ImageGrab

SIZE = (1366, 768)


def wait_for(look, what):
    deadline = time.monotonic() + 180
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


@contextmanager
def new_display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SIZE)]
    with subprocess.Popen(
        ["setpriv", "--pdeathsig=TERM", *command], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Screen:
    def __init__(self, display):
        self.display = display

    def xdotool(self, *words, check=True):
        command, environment = ["xdotool", *map(str, words)], os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=environment, check=check, capture_output=True, text=True).stdout.split()

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def settle(self):
        def still():
            before = self.picture()
            time.sleep(0.3)
            return self.picture() == before

        wait_for(still, "the screen to stop changing")

    def find(self, title):
        """`title` is a regular expression."""
        return self.xdotool("search", "--onlyvisible", "--name", title, check=False)

    def box(self, title):
        """A window's left, top, width and height, once it has been painted."""

        def painted():
            for window in self.find(title):
                if words := self.xdotool("getwindowgeometry", "--shell", window, check=False):
                    parts = dict(word.split("=") for word in words)
                    left, top, width, height = box = [int(parts[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")]
                    if len(self.picture().crop((left, top, left + width, top + height)).getcolors(2**24)) > 1:
                        return box

        return wait_for(painted, title)

    def turn_to(self, title):
        self.box(title)
        self.xdotool("windowfocus", "--sync", wait_for(lambda: self.find(title), title)[0])
        self.settle()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def enter(self, text):
        self.xdotool("type", text)
        self.settle()
        self.press("Return")

    def move_to(self, point):
        self.xdotool("mousemove", point.x(), point.y())
        self.settle()

    def click_from_corner(self, title, offset):
        """Left of and above a window's bottom right corner."""
        left, top, width, height = self.box(title)
        self.xdotool("mousemove", left + width - offset.x(), top + height - offset.y(), "click", 1)
        self.settle()
