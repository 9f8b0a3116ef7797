"""Presents a large picture, and sets one as the backdrop, with the players' screen open."""

import subprocess
import sys
from random import Random
from select import select
from statistics import median

from PIL import Image

from covenant_desktop.controller import jobs
from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.formats.pictures import BACKGROUND_SIDE, encoded
from rules_core.model.commands import Present, SetBackdrop, ShowMap
from rules_core.model.writings import Handout
from rules_core.prepare.commands import NEW, Add
from tests.benchmarks.measuring import leave, longest_wait, plain_repaint, report, sit_down, wait
from tests.support.fm import pictured_sample
from tests.support.phones import turn_on

GOES = 5  # each with a picture of its own, so that none is decoded already


def _photograph(seed):
    """It has about as much detail as a painting, and is stored as an import would be."""
    grain = Image.frombytes("RGB", (512, 512), Random(seed).randbytes(3 * 512 * 512))
    return encoded(grain.resize((BACKGROUND_SIDE, BACKGROUND_SIDE)))


def _held_with_phones(fm, handouts):
    """Gives the longest waits while eight phones fetch each presented picture, two on each of the sample's seats."""
    host, waits = turn_on(fm), []
    command = [sys.executable, "-m", "tests.benchmarks.listeners", "0", *[*map(host.link, host.seats.in_party)] * 2]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as phones:
        while jobs.running() or not all(map(host.is_connected, host.seats.in_party)):
            wait(100)
        for key in handouts:
            wait(600)
            phones.stdin.write("catch up\n")
            phones.stdout.readline()
            phones.stdin.write(f"fetch fitted/{fm.table.live.handouts[key].picture}\n")
            waits.append(longest_wait(fm.window, lambda key=key: fm.table.do(Present(key))))
            while not select([phones.stdout], [], [], 0)[0]:
                wait(100)
            assert int(phones.stdout.readline()) > 800_000
            fm.table.do(Present(None))
    fm.window.phones.turn_off()
    return waits


def presenting(folder):
    baseline, fm = plain_repaint(), sit_down(pictured_sample(folder), (1366, 768))
    table, players = fm.table, fm.window.players
    players.open()
    players.screen.setGeometry(0, 0, 1920, 1080)
    fm.window.raise_()

    def held(commands, then):
        waits = []
        for command in commands:
            wait(600)
            waits.append(longest_wait(fm.window, lambda command=command: table.do(command)))
            table.do(then)
        return waits

    pictures = [_photograph(seed) for seed in range(3 * GOES)]
    handouts = tuple(Handout(NEW - n, f"Picture {n}", picture=asset_id(each)) for n, each in enumerate(pictures))
    made = table.do(Add(handouts=handouts), pictures=pictures).created
    waits = held(map(Present, made[:GOES]), Present(None))
    note = f"worst {max(waits):.0f} ms; {len(pictures[0]) / 1e6:.1f} MB"
    report("Presenting a 4,096-pixel picture holds the window", median(waits), baseline, 5, note=note)
    waits = _held_with_phones(fm, made[GOES : 2 * GOES])
    report("The same, while eight phones fetch it", median(waits), baseline, 5, note=f"worst {max(waits):.0f} ms")
    table.do(ShowMap(None))
    waits = held((SetBackdrop(each.picture) for each in handouts[2 * GOES :]), SetBackdrop(None))
    report("A 4,096-pixel backdrop holds the window", median(waits), baseline, 5, note=f"worst {max(waits):.0f} ms")
    leave(fm)
