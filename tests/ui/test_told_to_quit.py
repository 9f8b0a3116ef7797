"""A signal or a system quit is the same as closing the window."""

import signal
import subprocess
import sys

import pytest

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import settings_file
from tests.support.fm import sample_script
from tests.support.tables import FIXTURES, write_campaign


@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT", "SIGHUP", "quit", "exit"])
def test_typing_is_saved_and_a_job_is_let_finish(tmp_path, how):
    if how.startswith("SIG") and sys.platform == "win32":
        pytest.skip("Windows ends a process without asking it")
    path = write_campaign(tmp_path / "drive" / "Saga.covenant", sample_script())
    with subprocess.Popen(
        [sys.executable, "-m", "tests.support.mid_sentence", path, how],
        cwd=FIXTURES.parent.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=(lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) if how == "SIGHUP" else None,  # under nohup
    ) as app:
        try:
            assert app.stdout.readline() == "typing\n"
            if how.startswith("SIG"):
                app.send_signal(getattr(signal, how))
            complaints = app.communicate(timeout=120)[1]
        finally:
            app.kill()
    assert (app.returncode, [line for line in complaints.splitlines() if "This plugin" not in line]) == (0, [])
    assert sorted(file.name for file in path.parent.iterdir()) == ["Copy.covenant", "Saga.covenant"]
    for file in path.parent.glob("*.covenant"):
        with Campaign.snapshot(file) as campaign:
            assert campaign.state.card_named("Ines").fm_notes == "Half a thou"
    assert "geometry" in settings_file().read_text("utf-8")
