"""Twenty backups during play, of a campaign that is mostly pictures and of one that is mostly history."""

import gc
import io
import os
import random
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from PIL import Image

from covenant_desktop.controller import jobs
from covenant_desktop.controller.campaign import Campaign, asset_id, backups_of, restore_backup
from covenant_desktop.storage.backups.backup_list import all_backups_folder
from rules_core.prepare.commands import Edit
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import leave, report, sit_down, timed, wait

BACKUPS = 20
NOTICEABLE = 100  # ms


def write_pictured(path):
    """422 MB: 30 backgrounds of 12 MB and 310 portraits of 200 kB, with 2,000 actions."""
    campaigns.write_long(path, 2000)
    chance, small = random.Random(1), io.BytesIO()
    Image.effect_noise((256, 256), 30).convert("RGB").save(small, "JPEG")
    with Campaign.open(path) as campaign:
        for size in [12_000_000] * 30 + [200_000] * 310:
            picture = small.getvalue() + chance.randbytes(size - small.tell())  # as incompressible as a photograph
            campaign.do(Edit(replace(campaign.state.card_named("Ines"), picture=asset_id(picture))), pictures=[picture])


def waited_for_a_core():
    return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e6


def held(step, idle=0):
    """In ms: by the clock, and less the time for which the window was ready to run but had no core."""
    before = waited_for_a_core()
    took = timed(step) - idle
    return took, took - (waited_for_a_core() - before)


def one_go(fm):
    """Five turns, five undos, and the action that drops them. The gaps between are timed too."""
    times = []
    for keys in ["N"] * 5 + ["Ctrl+Z"] * 5 + ["N"]:
        times += [held(partial(fm.press, keys)), held(partial(wait, 10), idle=10)]
    return times


def twenty(what, path):
    gc.collect()
    fm = sit_down(path, (1440, 900))
    gc.freeze()  # as the app does
    fm.press("Ctrl+Shift+Return")
    quiet = [took for _ in range(BACKUPS) for took in one_go(fm)]
    during, lengths, ends = [], [], []
    for _ in range(BACKUPS):
        fm.desk.actions.run("time.end_chapter")
        began = time.perf_counter()
        during.append(held(partial(fm.press, "Return")))
        ends.append(fm.table.live)
        during.append(held(partial(fm.press, "Ctrl+Shift+Return")))
        head = fm.table.campaign.head
        while jobs.running() or fm.table.campaign.head == head:
            during += one_go(fm)
        lengths.append((time.perf_counter() - began) * 1000)
    leave(fm)
    kept = [backup for backup in reversed(backups_of(path)) if backup.kept_for_good][-BACKUPS:]
    for backup, state in zip(kept, ends, strict=True):
        copy = path.with_name("restored.covenant")
        assert not restore_backup(backup, copy)
        with Campaign.open(copy) as restored:
            assert restored.state == state
        copy.unlink()
    stored = sum(file.stat().st_blocks * 512 for file in all_backups_folder().rglob("*"))
    report(f"Twenty backups of {what}, against its file", stored / 1e6, path.stat().st_size / 1e6, 1.3, "MB")
    by_the_clock, own = map(max, zip(*during, strict=True))
    report("  The longest hold of the window, against 100 ms", own, NOTICEABLE, 1)
    report("  With waits for a core, against play with no backup", by_the_clock, max(quiet)[0])
    report("  The first backup, against the median one", lengths[0], median(lengths))


def backups(folder):
    for name, write in (
        ("pictures", write_pictured),
        ("100,000 actions", lambda to: campaigns.write_long(to, 100_000)),
    ):
        with tempfile.TemporaryDirectory(dir=folder) as home, patch.dict(os.environ, COVENANT_HOME=home):
            write(path := Path(home, "campaign.covenant"))
            os.sync()
            twenty(name, path)
