"""Tests that a campaign is not moved from under a backup, which Windows would refuse."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import sample_file
from covenant_desktop.formats.sample import open_sample
from covenant_desktop.storage.backups import backing_up, manifests
from covenant_desktop.storage.copying import retire


def test_a_campaign_is_retired_only_once_its_backup_has_read_it(monkeypatch):
    open_sample().close()
    reading, may_finish, write = Event(), Event(), manifests.write

    def held_up(*arguments):
        reading.set()
        may_finish.wait()
        write(*arguments)

    monkeypatch.setattr(manifests, "write", held_up)
    with ThreadPoolExecutor(2) as threads:
        backup = threads.submit(backing_up.make_backup, sample_file(), "opened")
        assert reading.wait(60)
        moved = threads.submit(retire, sample_file())
        wait([moved], timeout=0.5)
        stayed = sample_file().exists()
        may_finish.set()
    with Campaign.open(moved.result()) as kept:
        assert kept.state.card_named("Ines")
    assert stayed and backup.result().exists() and not sample_file().exists()
