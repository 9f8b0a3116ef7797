"""How soon eight phones hear of an action, and what they cost the window."""

import subprocess
import sys
import time
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from covenant_desktop.phones.page import page_files
from covenant_desktop.ui.phones import session
from rules_core.model.cards import Place
from rules_core.model.commands import Move, NextTurn, SetHidden
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import leave, plain_repaint, report, sit_down, timed, wait
from tests.support.phones import turn_on, until


def phones(folder):
    campaigns.write_crowded(folder / "phones.covenant")
    baseline, fm = plain_repaint(), sit_down(folder / "phones.covenant", (1920, 1080))
    window, campaign, saves = fm.window.windowHandle(), fm.table.campaign, []
    publish = campaign._publish
    campaign._publish = lambda commit: (saves.append(time.perf_counter()), publish(commit))
    confirms, receipts = {0: [], 8: []}, {"a bid": [], "the next turn": [], "a move": [], "a hide or reveal": []}
    mover, rooms = fm.card("Crew 30").id, cycle(fm.area(name).id for name in ("Area 31", "Area 30"))

    def play(count, listeners=None):
        def action(kind, step):
            if listeners:
                listeners.stdin.write("\n")
            took = timed(step)
            wait(120)
            if listeners:
                receipts[kind].append((float(listeners.stdout.readline()) - saves[-1]) * 1000)
            return took

        for _ in range(10):
            fm.drag(fm.handle("Crew 15"), fm.token("Crew 16"))
            fm.type(5)
            confirms[count].append(action("a bid", lambda: QTest.keyClick(window, Qt.Key.Key_Return)))
            action("the next turn", lambda: fm.table.do(NextTurn()))
            action("a move", lambda: fm.table.do(Move(((mover, Place(next(rooms))),))))
            action(
                "a hide or reveal",
                lambda: fm.table.do(SetHidden((mover + 1,), not campaign.state.cards[mover + 1].hidden)),
            )

    for _ in range(4):
        play(0)
        host = turn_on(fm)
        seats = list(host.seats())[12:20]
        command = [sys.executable, "-m", "tests.benchmarks.listeners", *map(host.link, seats)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        ) as listeners:
            listeners.stdin.write("\n")
            until(partial(all_connected, host, seats))
            wait(500)
            listeners.stdout.readline()
            play(8, listeners)
        page = sum(len(file.packed) for file in page_files(session.themes()).values())
        fm.window.phones.turn_off()
    for kind, figures in receipts.items():
        report(f"From saving {kind} to the 8th phone, p95", quantiles(figures, n=20)[-1], baseline, 4)
    report("Confirming a bid with 8 phones, against none", median(confirms[8]), median(confirms[0]), 1.2)
    report("The page's files, as they are sent", page / 1000, 100, 1, "kB")
    leave(fm)


def all_connected(host, seats):
    return all(map(host.is_connected, seats))
