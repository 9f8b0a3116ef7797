"""Drags, pans and zooms on a crowded map."""

from statistics import median, quantiles

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks import campaigns
from tests.benchmarks.measuring import leave, plain_repaint, report, sit_down, timed, wait
from tests.support.fm import LEFT, PLAIN

GOES = 7  # of each drag, since one is over in half a second


def frames(folder):
    campaigns.write_crowded(folder / "crowded.covenant")
    baseline, fm = plain_repaint(), sit_down(folder / "crowded.covenant", (1920, 1080))
    window, fm_map = fm.window.windowHandle(), fm.window.map

    def report_frames(what, goes, limit):
        p95 = median(quantiles(figures, n=20)[-1] for figures in goes)
        report(f"A frame of {what}, p95", p95, baseline, limit, note=f"worst frame {max(map(max, goes)):.0f} ms")

    def dragged(start, end):
        return [drag(start, end) for _ in range(GOES)]

    def drag(start, end):
        start, end = fm.window.mapFromGlobal(start), fm.window.mapFromGlobal(end)
        QTest.mousePress(window, LEFT, PLAIN, start)
        path = [start + (end - start) * (n / 150) for n in (*range(2, 151), *range(150, 1, -1))]
        took = [timed(lambda point=point: QTest.mouseMove(window, point)) for point in path]
        fm.press("Escape")
        QTest.mouseRelease(window, LEFT, PLAIN, start)
        return took

    def wheel(notches):
        at = QPointF(fm_map.rect().center())
        turn = QPoint(0, 120 * notches)
        QApplication.sendEvent(
            fm_map,
            QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False),
        )

    report_frames("a token drag", dragged(fm.token("Crew 15"), fm.token("Crew 110")), 0.3)
    report_frames("an aiming drag", dragged(fm.handle("Crew 15"), fm.token("Crew 110")), 0.3)
    zooms, rests = [], []
    for notches in (1, -1) * 5:
        zooms += [timed(lambda notches=notches: wheel(notches)) for _ in range(10)]
        rests.append(timed(fm_map.repaint_all))
    report_frames("a zoom", [zooms], 0.7)
    report("The one sharp repaint when a zoom rests", median(rests), baseline)
    wheel(3)
    wait(300)
    corner = fm.square(83, 44)
    report_frames("a pan", dragged(corner, corner + QPoint(500, 300)), 0.7)
    leave(fm)
