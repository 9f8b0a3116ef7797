"""A real process is killed at seeded moments in saves, backups, closings and upgrades, and loses nothing confirmed."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from covenant_desktop.controller.campaign import Campaign, LogQuery, asset_id, back_up, backups_folder, backups_of
from covenant_desktop.storage.backups import blobs, manifests
from covenant_desktop.storage.backups.backup_list import CHAPTER_END, MIGRATION, backups_in
from tests.storage.scout import dump, restored, sql
from tests.storage.victims import FORKS, picture_of
from tests.support.tables import FIXTURES, write_campaign

GUARDS = [{"name": f"Guard {number}", "discipline": 999_999} for number in range(8)]
# Where a process cannot be forked, each victim takes seconds to start.
KILLS = {"save": 50, "backup": 50, "closing": 50, "migration": 50}
KILLS = KILLS if FORKS else dict.fromkeys(KILLS, 4)
KILL = signal.SIGKILL if FORKS else signal.SIGTERM  # which on Windows is TerminateProcess


class Killer(ExitStack):
    def __init__(self):
        super().__init__()
        self.random, self.launcher, self.inside = Random(16), None, Counter()

    def _start(self):
        command, pipe = [sys.executable, "-m", "tests.storage.victims"], subprocess.PIPE
        launcher = subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=pipe, stdout=pipe, encoding="utf-8")
        return self.enter_context(launcher)

    def kill(self, kind, path, moment=lambda: True):
        """Times a round of work, and kills at a `moment` after part of the next. Gives what was confirmed, by kind."""
        launcher = self.launcher = self.launcher if FORKS and self.launcher else self._start()
        print(json.dumps([kind, str(path), os.environ["COVENANT_HOME"]]), file=launcher.stdin, flush=True)
        victim, said, rounds = int(launcher.stdout.readline()), [], []
        lines = iter(lambda: launcher.stdout.readline().strip(), "")
        while len(rounds) < 2:
            said.append(next(lines))
            assert not said[-1].startswith("ended"), "It died by itself."
            rounds += [time.perf_counter()] * (said[-1] == "round")
        time.sleep(self.random.random() * (rounds[1] - rounds[0]))
        at_the_latest = time.monotonic() + 5
        while not moment() and time.monotonic() < at_the_latest:
            pass
        os.kill(victim, KILL)
        for line in lines:
            said.append(line)
            if line.startswith("ended"):
                break
        assert said[-1] == f"ended {-KILL}" if FORKS else launcher.wait() != 0
        done = {each: [line.split(" ", 2)[2] for line in said if line.startswith(f"done {each}")] for each in KILLS}
        self.inside[kind] += said.count(f"in {kind}") > len(done[kind])
        return done


def check_file(path):
    assert (sql(path, "PRAGMA integrity_check"), sql(path, "PRAGMA foreign_key_check")) == ([("ok",)], [])


def whole_actions_in(path):
    """Their number. Each hurt every guard by 1 and brought a picture, and none is there in part."""
    with Campaign.open(path) as campaign:
        head = campaign.head
        assert {card.damage.scene for card in campaign.state.cards.values()} == {head - 1}
        assert [len(entry.notes) for entry in campaign.log(LogQuery(first=2))] == [len(GUARDS)] * (head - 1)
        assert campaign.redo_label() is None
        assert all(campaign.picture(asset_id(picture_of(n))) == picture_of(n) for n in range(2, head + 1))
    check_file(path)
    return head


def kill_in_play(killer, kind, folder, times):
    """Time after time in one campaign, so that each victim meets what the last one left."""
    path, chapters = write_campaign(folder / "Saga.covenant", {"characters": GUARDS}), set()
    for _ in range(times):
        done = killer.kill(kind, path)
        killer.inside["a save, with its journal left"] += path.with_name(f"{path.name}-journal").exists()
        head = whole_actions_in(path)
        assert int(done["save"][-1]) <= head <= int(done["save"][-1]) + 1
        assert sql(path, "SELECT count(*) FROM asset") == [(head - 1,)]
        if kind == "backup":
            listed = {backup.path.name: backup.path for backup in backups_of(path)}
            chapters |= {name for name in done["backup"] if CHAPTER_END in name}
            assert chapters <= listed.keys() and max(listed) >= done["backup"][-1]
            for backup in listed.values():
                assert whole_actions_in(restored(backup, folder)) == manifests.read_heading(backup).serial
            killer.inside["a backup, with blobs left over"] += bool(left_over(listed.values()))
        if kind == "closing":
            held = [whole_actions_in(restored(backup.path, folder)) for backup in backups_of(path)]
            assert held[0] >= int(done["closing"][-1])
            killer.inside["a closing, before its backup was whole"] += held[0] < head
            assert whole_actions_in(restored(back_up(path, "opened"), folder)) == head, "the next opening makes it"
    if kind == "backup":
        assert whole_actions_in(restored(back_up(path, "opened"), folder)) == head
        assert not left_over(backup.path for backup in backups_of(path))


def left_over(backups):
    needed = set().union(*map(manifests.blobs_named, backups))
    return {file.name.partition(".")[0] for file in blobs.folder().iterdir()} - needed


def kill_in_a_migration(killer, folder, original, upgraded, aimed):
    """Kills an upgrade and checks the files. An `aimed` kill awaits a half-written file, which chance can miss."""

    def half_written():
        return any(name.endswith(".part") for _, _, names in os.walk(folder) for name in names)

    path = shutil.copyfile(original, folder / "Original.covenant")
    done = killer.kill("migration", path, lambda: not aimed or half_written())
    killer.inside["a migration, with a file half written"] += half_written()
    for number in range(len(done["migration"]) + 1):
        old = folder / f"Old {number}.covenant"
        if not old.exists() or old.stat().st_size < original.stat().st_size:
            assert number == len(done["migration"]), "Only the next copy may be unfinished."
            continue
        untouched = old.read_bytes() == original.read_bytes()
        before = [backup.path for backup in backups_in(backups_folder(old)) if backup.reason == MIGRATION]
        assert len(before) == 1 or (untouched and not before)
        assert all(dump(restored(backup, folder)) == dump(original) for backup in before)
        with Campaign.open(old) as campaign:
            assert campaign.head - upgraded.head in ((1,) if number < len(done["save"]) else (0, 1))
            assert all(campaign.state_at(n) == upgraded.state_at(n) for n in range(1, upgraded.head + 1))
        check_file(old)
        assert set(sql(original, "SELECT * FROM asset")) <= set(sql(old, "SELECT * FROM asset"))


@pytest.mark.parametrize("kills", [sum(KILLS.values())], ids=lambda kills: f"{kills} kills")
def test_nothing_confirmed_is_lost(tmp_path, monkeypatch, kills):
    def new_folder(name):
        monkeypatch.setenv("COVENANT_HOME", str(tmp_path / name / "home"))
        (tmp_path / name).mkdir()
        return tmp_path / name

    original = shutil.copyfile(FIXTURES / "format-1-mid-round.covenant", tmp_path / "Original.covenant")
    with Killer() as killer, Campaign.snapshot(original) as upgraded:
        for kind in ("save", "backup", "closing"):
            for first in range(0, KILLS[kind], 10):
                kill_in_play(killer, kind, new_folder(f"{kind} {first}"), min(10, KILLS[kind] - first))
        for number in range(KILLS["migration"]):
            kill_in_a_migration(killer, new_folder(f"migration {number}"), original, upgraded, aimed=number % 2)
    print(f"Of {kills} kills, these landed in:", dict(killer.inside))
    assert all(killer.inside[kind] >= KILLS[kind] // 3 for kind in KILLS), killer.inside
    assert min(killer.inside.values()) > 0 or not FORKS, killer.inside
