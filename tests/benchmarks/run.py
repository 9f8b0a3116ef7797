"""`make bench`: each figure beside its baseline from the same run. Linux only. Name parts to run only those."""

import asyncio
import compileall
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import qasync
from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

import covenant_desktop
import rules_core
from covenant_desktop.controller import jobs
from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.controller.table import Table
from covenant_desktop.folders import sample_file
from covenant_desktop.phones.page import page_files
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.phones import session
from covenant_desktop.ui.shell.main_window import MainWindow
from covenant_desktop.ui.widgets.theme import apply_theme
from rules_core.model.cards import Place
from rules_core.model.commands import Move, NextTurn, SetHidden
from tests.benchmarks import campaigns
from tests.support.fm import LEFT, PLAIN, Fm, settle
from tests.support.phones import turn_on, until

missed = []


def report(what, figure, baseline, limit=None, unit="ms"):
    ratio = figure / baseline
    verdict = "" if limit is None else f"at most {limit}x: {'holds' if ratio <= limit else 'MISSED'}"
    print(f"{what:<56}{figure:>8.1f} {unit:<3} against {baseline:>7.1f} {ratio:>6.2f}x  {verdict}", flush=True)
    if limit is not None and ratio > limit:
        missed.append(what)


def timed(step):
    """In ms, to the end of the painting that it causes."""
    start = time.perf_counter()
    step()
    settle()
    return (time.perf_counter() - start) * 1000


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def sit_down(path, size):
    return Fm(Desk(Table(Campaign.open(path))), size)


def leave(fm):
    while jobs.running():
        wait(20)
    fm.close()
    fm.table.campaign.close()


def start(folder):
    def launch(module, *arguments):
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", module, *arguments], stdout=subprocess.PIPE, text=True) as child:
            assert child.stdout.readline() == "painted\n"
            return (time.perf_counter() - began) * 1000, float(child.stdout.readline())

    for package in (covenant_desktop, rules_core):
        compileall.compile_dir(package.__path__[0], quiet=1)  # as any installation has done
    runs = []
    for _ in range(11):
        sample_file().unlink(missing_ok=True)
        first, later = launch("tests.benchmarks.first_paint"), launch("tests.benchmarks.first_paint")
        runs.append((first, later, launch("tests.benchmarks.bare_window", sample_file())))
    first, later, bare = (
        [median(figures) for figures in zip(*column, strict=True)] for column in zip(*runs, strict=True)
    )
    report("Start to the sample fully painted", later[0], bare[0], 1.5)
    report("The very first start, which builds the sample", first[0], bare[0])
    report("Peak memory with the sample", later[1], bare[1], 1.6, "MiB")


def history(folder):
    paths = {actions: folder / f"{actions}.covenant" for actions in (200, 100_000)}
    times = {
        (what, actions): [] for what in ("Opening", "One action at", "A jump to a past moment in") for actions in paths
    }
    for actions, path in paths.items():
        campaigns.write_long(path, actions)
    growth = (paths[100_000].stat().st_size - paths[200].stat().st_size) / 99_800
    for _ in range(15):
        for actions, path in paths.items():
            windows = []

            def show(path=path, windows=windows):
                windows.append(MainWindow(Desk(Table(Campaign.open(path)))))
                windows[0].show()
                QTest.qWaitForWindowExposed(windows[0])

            gc.collect()
            times["Opening", actions].append(timed(show))
            desk = windows[0].desk
            for n in range(1, 8):
                times["One action at", actions].append(timed(lambda desk=desk: desk.table.do(NextTurn())))
                desk.table.undo()
                moment = actions * n // 8
                times["A jump to a past moment in", actions].append(timed(lambda d=desk, m=moment: d.look_back(m)))
                desk.look_back(None)
                settle()
            windows[0].close()
            windows[0].deleteLater()
            settle()
            desk.table.campaign.close()
    for what in dict.fromkeys(what for what, _ in times):
        report(f"{what} 100,000 actions, against 200", median(times[what, 100_000]), median(times[what, 200]), 1.2)
    report("File growth for each action", growth, 1500, 1, "B")


def plain_repaint():
    scene = QGraphicsScene()
    for n in range(campaigns.AREAS + campaigns.TOKENS):
        x, y = n % campaigns.AREAS % campaigns.COLUMNS * 135, n % campaigns.AREAS // campaigns.COLUMNS * 115
        if n < campaigns.AREAS:
            scene.addRect(x, y, 120, 100, QColor("gray"), QColor("#182330"))
        else:
            x, y = x + 10 + n // (campaigns.AREAS * 2) * 55, y + 35
            scene.addEllipse(x, y, 44, 44, QColor("teal"), QColor("#24486e"))
        scene.addSimpleText(f"Label {n}").setPos(x + 2, y + 4)
    view = QGraphicsView(scene)
    view.setRenderHint(QPainter.RenderHint.Antialiasing)
    view.resize(1920, 1080)
    view.show()
    QTest.qWaitForWindowExposed(view)
    took = median(timed(view.viewport().update) for _ in range(60))
    view.close()
    return took


def frames(folder):
    campaigns.write_crowded(folder / "crowded.covenant")
    baseline, fm = plain_repaint(), sit_down(folder / "crowded.covenant", (1920, 1080))
    window, fm_map = fm.window.windowHandle(), fm.window.map

    def p95(figures):
        return quantiles(figures, n=20)[-1]

    def dragged(start, end):
        start, end = fm.window.mapFromGlobal(start), fm.window.mapFromGlobal(end)
        QTest.mousePress(window, LEFT, PLAIN, start)
        path = [start + (end - start) * (n / 150) for n in (*range(2, 151), *range(150, 1, -1))]
        took = [timed(lambda point=point: QTest.mouseMove(window, point)) for point in path]
        fm.press("Escape")
        QTest.mouseRelease(window, LEFT, PLAIN, start)
        return p95(took)

    def wheel(notches):
        at = QPointF(fm_map.rect().center())
        turn = QPoint(0, 120 * notches)
        QApplication.sendEvent(
            fm_map,
            QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False),
        )

    report("A frame of a token drag, p95", dragged(fm.token("Crew 15"), fm.token("Crew 110")), baseline, 0.3)
    report("A frame of an aiming drag, p95", dragged(fm.handle("Crew 15"), fm.token("Crew 110")), baseline, 0.3)
    confirms = []
    for _ in range(25):
        fm.drag(fm.handle("Crew 15"), fm.token("Crew 16"))
        fm.type(5)
        head = fm.table.campaign.head
        confirms.append(timed(lambda: QTest.keyClick(window, Qt.Key.Key_Return)))
        assert fm.table.campaign.head == head + 1
    report("Confirming a bid, to saved and painted", median(confirms), baseline, 1.5)
    fm_map.flashes.settle()
    zooms, rests = [], []
    for notches in (1, -1) * 5:
        zooms += [timed(lambda notches=notches: wheel(notches)) for _ in range(10)]
        rests.append(timed(fm_map.repaint_all))
    report("A frame of a zoom, p95", p95(zooms), baseline, 0.7)
    report("The one sharp repaint when a zoom rests", median(rests), baseline)
    wheel(3)
    wait(300)
    corner = fm.square(83, 44)
    report("A frame of a pan, p95", dragged(corner, corner + QPoint(500, 300)), baseline, 0.7)
    leave(fm)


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
        command = [sys.executable, "-m", "tests.benchmarks.phones", *map(host.link, seats)]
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


def endurance(folder):
    campaigns.write_long(folder / "endurance.covenant", 200)
    fm = sit_down(folder / "endurance.covenant", (1440, 900))
    fm.table.back_up("opened")
    first, marks = fm.table.campaign.head, []
    for goal in (2500, 5000):
        while fm.table.campaign.head - first < goal:
            fm.click(fm.listed("Tobiah"))
            fm.type(30)
            fm.press("Return")
            fm.drag(fm.listed("Ines", "handle"), fm.listed("Ines"))
            fm.press("Return")
            for keys in "NNNNNN":
                fm.press(keys)
            fm.desk.actions.run("time.end_scene" if fm.table.state.clock.scene < 5 else "time.end_chapter")
            fm.press("Return")
            fm.press("Ctrl+Shift+Return")
        gc.collect()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        marks.append((resident, len(QApplication.allWidgets())))
    report("Memory after 5,000 actions, against 2,500", marks[1][0], marks[0][0], 1.03, "MiB")
    report("Widgets after 5,000 actions, against 2,500", marks[1][1], marks[0][1], 1, "")
    wait(3000)
    used = time.process_time()
    wait(5000)
    report("Processor time in 5 idle seconds", (time.process_time() - used) * 1000, 5000, 0.005)
    leave(fm)


def main():
    parts = {part.__name__: part for part in (start, endurance, history, frames, phones)}
    if "COVENANT_BENCH" not in os.environ:
        # On a virtual screen of its own, so that no real pointer or window manager takes part.
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"COVENANT_BENCH": "1", "COVENANT_HOME": home, "QT_QPA_PLATFORM": "xcb"}
            screen = [shutil.which("xvfb-run"), "-a", "-s", "-screen 0 1920x1080x24"]
            return subprocess.run([*screen, sys.executable, "-m", __spec__.name, *sys.argv[1:]], env=env).returncode
    app = QApplication([])
    asyncio.set_event_loop(loop := qasync.QEventLoop(app, already_running=True))
    apply_theme("dark")
    gc.freeze()
    for name in sys.argv[1:] or parts:
        parts[name](Path(os.environ["COVENANT_HOME"]))
    loop.stop()
    loop.close()
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
