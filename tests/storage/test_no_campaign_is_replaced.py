"""Nothing that the app writes takes a campaign's place, whatever either is called."""

import shutil
import sys

import pytest

from covenant_desktop.controller.campaign import Campaign, CampaignError, back_up, backups_of, copy_campaign
from covenant_desktop.files import replacing, write_whole
from tests.storage.scout import hit, hits_in
from tests.support.tables import FIXTURES, covenant


def copy_as(name, change=lambda content: content):
    def make(path):
        path.with_name(name).write_bytes(change(path.read_bytes()))
        return path.with_name(name)

    return make


def link(kind, make):
    def linked(path):
        if sys.platform == "win32" and kind == "symlink_to":
            pytest.skip("needs symbolic links")
        getattr(path.with_name("link.pdf"), kind)(make(path))
        return path.with_name("link.pdf")

    return linked


ZEROED = copy_as("Zeroed.COVENANT", lambda content: bytes(len(content)))
PRECIOUS = {
    "another campaign": copy_as("Other.covenant"),
    "one under another name": copy_as("sheets.pdf"),
    "a 1.0.0 one": lambda path: shutil.copyfile(FIXTURES / "format-1.covenant", path.with_name("old")),
    "a newer one": copy_as("new.bak", lambda content: content[:63] + b"\x63" + content[64:]),
    "one cut short": copy_as("cut.bak", lambda content: content[:40]),
    "one with no header left": ZEROED,
    "a backup": lambda path: back_up(path, "opened"),
    "a hard link": link("hardlink_to", lambda path: path),
    "a symbolic link": link("symlink_to", lambda path: path),
    "a symbolic link to a damaged one": link("symlink_to", ZEROED),
    "a journal": copy_as("Saga.covenant-journal", lambda _: bytes(512)),
    "a journal's name": lambda path: path.with_name("Saga.covenant-journal"),
    "a write-ahead log's name": lambda path: path.with_name("Saga.covenant-wal"),
    "a lock": copy_as(".Saga.covenant.lock", lambda _: b""),
}


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("make", PRECIOUS.values(), ids=PRECIOUS)
def test_neither_an_export_nor_a_copy_replaces_it(path, tmp_path, make):
    target = make(path)
    before = everything_in(tmp_path)
    with pytest.raises(FileExistsError, match="campaign"):
        write_whole(target, b"%PDF")
    with pytest.raises(CampaignError, match="campaign"):
        copy_campaign(path, target)
    with Campaign.in_memory() as other, pytest.raises(CampaignError, match="campaign"):
        other.copy_to(target)
    assert everything_in(tmp_path) == before


def test_other_files_are_still_replaced(path):
    for name in ("sheets.pdf", "ship-journal", "Saga.covenant.pdf"):
        for content in (b"old", b"new"):
            write_whole(path.with_name(name), content)
        assert path.with_name(name).read_bytes() == b"new"
    path.with_name("Empty.covenant").touch()
    copy_campaign(path, path.with_name("Empty.covenant"))
    assert hits_in(path.with_name("Empty.covenant")) == 1


def test_nor_is_one_that_arrives_during_the_writing(path):
    target = path.with_name("late")
    with pytest.raises(FileExistsError), replacing(target) as scratch:
        scratch.write_bytes(b"%PDF")
        shutil.copyfile(path, target)
    assert hits_in(target) == 1


def test_nor_one_that_is_named_like_a_new_campaigns_journal(path):
    misnamed = shutil.copyfile(path, path.with_name("New.covenant-journal"))
    with pytest.raises(CampaignError, match="never replaced"):
        Campaign.create(path.with_name("New.covenant"))
    assert hits_in(misnamed) == 1


def test_a_backup_that_has_been_played_in_is_never_thinned(campaign, path):
    first = backups_of(path)[0].path
    old = [first.with_name(f"2020-01-01 10.{minute:02}.00.000000 opened.covenant") for minute in range(15)]
    for backup in old:
        shutil.copyfile(path, backup)
    back_up(old[0], "opened")
    hit(campaign)
    back_up(path, "opened")
    assert [backup.exists() for backup in old[:2]] == [True, False]


@pytest.mark.parametrize(
    "command",
    ["print Saga.covenant Second.covenant", "--screenshot Second.covenant", "--sample --screenshot Third.covenant"],
)
def test_the_command_line_exits_2(path, command):
    shutil.copyfile(path, path.with_name("Second.covenant"))
    before = everything_in(path.parent)
    run = covenant(*(path.with_name(word) if word.endswith(".covenant") else word for word in command.split()))
    assert (run.returncode, everything_in(path.parent)) == (2, before)
    assert "cannot be written" in run.stderr and "campaign" in run.stderr
