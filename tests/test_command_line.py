"""The real program, in a process of its own."""

import os
import shutil
import subprocess
import time

import pytest
from PIL import Image

from covenant_desktop import __version__
from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import sample_file
from tests.support.fm import Fm, pictured_sample
from tests.support.tables import COVENANT, covenant


def test_version_and_help():
    assert covenant("--version").stdout.strip().endswith(__version__)
    assert all(
        word in covenant("--help").stdout for word in ("--sample", "--screenshot", "play", "import-map", "print")
    )


def test_a_screenshot_needs_no_display_and_leaves_no_trace(tmp_path, home, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    run = covenant("--sample", "--screenshot", tmp_path / "out.png")
    assert (run.returncode, run.stderr) == (0, "")
    with Image.open(tmp_path / "out.png") as image:
        assert image.size == (1440, 900) and len(image.getcolors(1 << 22)) > 1000
    assert not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("more", [[], ["--screenshot", "out.png"]])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"PK not ours", "not a Covenant campaign"), (None, "cannot be opened")]
)
def test_a_file_that_is_no_campaign_is_exit_2(tmp_path, monkeypatch, more, content, cause):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "c.covenant"
    if content:
        path.write_bytes(content)
    run = covenant(path, *more)
    assert run.returncode == 2 and cause in run.stderr and "Traceback" not in run.stderr
    assert (path.read_bytes() if path.exists() else None) == content


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


@pytest.fixture
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as numbers:
            yield {"DISPLAY": f":{numbers.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_a_first_launch_heals_with_a_real_pointer_quits_and_resumes(display, open_desk, tmp_path):
    # A twin of the window, of the same size, says where the tokens are.
    twin = Fm(open_desk(path=pictured_sample(tmp_path)), (1440, 900))
    handle, patient = (twin.window.mapFromGlobal(point) for point in (twin.handle("Ines"), twin.token("Tobiah")))
    twin.close()
    shutil.rmtree(os.environ["COVENANT_HOME"])
    env = os.environ | display

    def xdotool(*words):
        return subprocess.run(["xdotool", *map(str, words)], env=env, capture_output=True, text=True).stdout

    def free():
        with Campaign.snapshot(sample_file()) as campaign:
            return [campaign.state.card_named(name).free for name in ("Ines", "Tobiah")]

    def session(play):
        with subprocess.Popen(COVENANT, env=env, stderr=subprocess.PIPE, text=True) as app:
            try:
                window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "Lantern")).split()[0]
                xdotool("windowfocus", "--sync", window, "sleep", 1)
                play(window)
                xdotool("key", "ctrl+q")
                assert (app.wait(60), "Traceback" in app.stderr.read()) == (0, False)
            finally:
                app.kill()

    def heal(window):
        def to(point):
            return "mousemove", "--window", window, point.x(), point.y(), "sleep", 0.2

        xdotool(*to(handle), "mousedown", 1, *to((handle + patient) / 2), *to(patient), "mouseup", 1, "sleep", 1)
        xdotool("key", "3", "0", "Return")
        wait_for(lambda: free() == [240, 240])

    def undo(_):
        xdotool("key", "ctrl+z")
        wait_for(lambda: free() == [300, 210])

    session(heal)
    session(undo)
