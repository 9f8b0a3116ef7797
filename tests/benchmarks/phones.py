"""How soon eight phones hear of an action, and what they and the players' screen cost the window."""

import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from covenant_desktop.controller import jobs
from covenant_desktop.phones.page import page_files
from covenant_desktop.ui.phones import session
from rules_core.model.cards import Place
from rules_core.model.commands import Move, NextTurn, SetHidden, ShowMap
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import leave, longest_wait, plain_repaint, report, sit_down, timed, wait
from tests.support.phones import past_the_proxy, serve_remote, turn_on

BID = "a bid"
EACH_WAY = 40  # milliseconds, to a player who is elsewhere


class Sitting:
    def __init__(self, path, healer, patient, mover, hider):
        self.fm = fm = sit_down(path, (1920, 1080))
        self.healer, self.patient, self.mover, self.hider = healer, patient, fm.card(mover).id, fm.card(hider).id
        self.rooms, self.hidden_room = cycle(fm.area(f"Area {n}").id for n in (51, 50)), fm.area("Area 55").id
        self.listeners, self.saves, self.waits = None, [], []
        self.taken = {0: defaultdict(list), 8: defaultdict(list)}  # by the number of phones, and then by action
        self.receipts = defaultdict(list)
        self.with_the_phones_work = False  # which otherwise follows the painting, and is not in an action's time
        publish = fm.table.campaign._publish
        fm.table.campaign._publish = lambda commit: (self.saves.append(time.perf_counter()), publish(commit))

    @contextmanager
    def eight_phones(self, first_seat, are_remote=False):
        host = turn_on(self.fm)
        seats, frames = list(host.seats.in_party)[first_seat : first_seat + 8], []
        links = ["0", *map(host.link, seats)]
        if are_remote:
            port = serve_remote(host, "https://table.test")
            links = [str(EACH_WAY), *(past_the_proxy(host.remote_link(who), port) for who in seats)]
        command = [sys.executable, "-m", "tests.benchmarks.listeners", *links]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as phones:
            while jobs.running() or not all(map(host.is_connected, seats)):
                frames.append(timed(lambda: time.sleep(0.001)))
            self.waits.append(max(frames))
            wait(300)
            phones.stdin.write("catch up\n")
            phones.stdout.readline()
            self.listeners = phones
            yield
            self.listeners = None
        self.fm.window.phones.turn_off()

    def action(self, kind, step):
        if self.listeners:
            self.listeners.stdin.write("\n")
        saves = len(self.saves)
        taken = timed(step)
        if self.with_the_phones_work:
            taken += timed(self.fm.window.phones.session.host.publish)
        self.taken[8 if self.listeners else 0][kind].append(taken)
        assert len(self.saves) == saves + 1, kind
        wait(120)
        if self.listeners:
            self.receipts[kind].append((float(self.listeners.stdout.readline()) - self.saves[-1]) * 1000)

    def play(self):
        fm, table = self.fm, self.fm.table

        def flip(shelf, key):
            return lambda: table.do(SetHidden((key,), not shelf[key].hidden))

        for _ in range(10):
            fm.drag(fm.handle(self.healer), fm.token(self.patient))
            fm.type(5)
            self.action(BID, lambda: QTest.keyClick(fm.window.windowHandle(), Qt.Key.Key_Return))
            self.action("the next turn", lambda: table.do(NextTurn()))
            self.action("an undo", table.undo)
            self.action("a redo", table.redo)
            self.action("a move", lambda: table.do(Move(((self.mover, Place(next(self.rooms))),))))
            self.action("a card's hiding or reveal", flip(table.live.cards, self.hider))
            self.action("an area's hiding or reveal", flip(table.live.areas, self.hidden_room))


def with_the_screen_too(folder, times):
    """Medians, by action."""
    campaigns.write_usual(path := folder / f"phones {times}.covenant", times)
    sitting = Sitting(path, "Crew 4", "Crew 5", "Crew 1", "Raider 9")
    sitting.with_the_phones_work = True
    sitting.fm.window.players.open()
    sitting.fm.activate(sitting.fm.window)
    with sitting.eight_phones(0):
        sitting.play()
    sitting.fm.window.players.close()
    leave(sitting.fm)
    return {kind: median(figures) for kind, figures in sitting.taken[8].items()}


def to_remote_seats(folder):
    """Gives the p95, over all kinds of action, from saving to the eighth seat's receipt."""
    sitting = Sitting(folder / "phones.covenant", "Crew 15", "Crew 16", "Crew 30", "Crew 31")
    with sitting.eight_phones(12, are_remote=True):
        sitting.play()
    leave(sitting.fm)
    return quantiles([each for figures in sitting.receipts.values() for each in figures], n=20)[-1]


def map_changes(folder):
    """Gives the longest that the window is held by each change of the live map, until its pictures have all come."""
    sitting = Sitting(folder / "phones 1.covenant", "Crew 4", "Crew 5", "Crew 1", "Raider 9")
    fm, held = sitting.fm, defaultdict(list)
    fm.window.players.open()
    fm.activate(fm.window)
    with sitting.eight_phones(0):
        for area_map in [*fm.table.live.maps][1::-1] * 7:
            held[area_map].append(longest_wait(fm.window, partial(fm.table.do, ShowMap(area_map))))
    fm.window.players.close()
    leave(fm)
    return max(map(median, held.values()))


def phones(folder):
    campaigns.write_crowded(folder / "phones.covenant")
    baseline, sitting = plain_repaint(), Sitting(folder / "phones.covenant", "Crew 15", "Crew 16", "Crew 30", "Crew 31")
    for _ in range(4):
        sitting.play()
        with sitting.eight_phones(12):
            sitting.play()
    receipts, sitting.receipts = sitting.receipts, defaultdict(list)
    with_phones, without = (median(sitting.taken[count].pop(BID)) for count in (8, 0))
    with sitting.eight_phones(12):
        sitting.with_the_phones_work = True
        sitting.play()
    leave(sitting.fm)
    for kind, figures in receipts.items():
        report(f"To the 8th phone: {kind}, p95", quantiles(figures, n=20)[-1], baseline, 4)
    report("Confirming a bid with 8 phones, against none", with_phones, without, 1.2)
    report("The same, with the work for the phones that follows", median(sitting.taken[8][BID]), without)
    report("The window's longest wait as they connect", median(sitting.waits), baseline)
    report("To the 8th remote seat, p95, against a round trip", to_remote_seats(folder), 2 * EACH_WAY, 1.5)
    page = sum(len(file.packed) for name, file in page_files(session.themes()).items() if not name.startswith("art/"))
    report("The page's files, as they are sent", page / 1000, 100, 1, "kB")
    usual, tenfold = (with_the_screen_too(folder, times) for times in (1, 10))
    for kind in usual:
        report(f"Phones and screen, at 10x: {kind}", tenfold[kind], usual[kind], 3)
    report("A change of map, with phones and screen: longest wait", map_changes(folder), baseline, 12)
