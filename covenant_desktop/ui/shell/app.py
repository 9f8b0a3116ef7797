"""Starts the app: chooses the campaign, then runs the window on qasync's loop."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import cast

import qasync
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from covenant_desktop import __version__
from covenant_desktop.controller import jobs
from covenant_desktop.controller.campaign import Campaign, CampaignError, get_ready_to_save
from covenant_desktop.controller.table_controller import TableController
from covenant_desktop.folders import APP, sample_file
from covenant_desktop.formats.sample import fresh_sample, open_sample
from covenant_desktop.resources import resource
from covenant_desktop.ui.actions.window_actions import THEME
from covenant_desktop.ui.campaigns.recent import recent_campaigns
from covenant_desktop.ui.desk.desk import Desk, open_settings
from covenant_desktop.ui.shell.errors import report_errors_in
from covenant_desktop.ui.shell.main_window import MainWindow
from covenant_desktop.ui.shell.quitting import closing_when_told
from covenant_desktop.ui.widgets.theme import apply_style_sheet, choose_theme
from covenant_desktop.ui.widgets.timers import one_shot

Then = Callable[[MainWindow], object]  # once the window is open


def start_collecting_garbage() -> None:
    """Starts the collector, which then leaves alone all that has been loaded so far."""
    gc.freeze()
    # The first is just above the objects that one action on a large map makes, so that it sets off no collection.
    # The second keeps a collection of the survivors short, and the third keeps full ones rare all the same.
    gc.set_threshold(16_000, 2, 30)
    gc.enable()


class _App(QApplication):
    """Opens a double-clicked file, which macOS gives as an event that may come before there is a window."""

    def __init__(self, arguments: list[str]) -> None:
        self._early: list[Path] = []
        self._open: Callable[[Path], None] = self._early.append
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open(Path(event.file()))
            return True
        return super().event(event)

    def open_files_with(self, opener: Callable[[Path], None]) -> None:
        self._open = opener
        if self._early:
            opener(self._early[-1])


def has_display() -> bool:
    return sys.platform != "linux" or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    )


def wanted_campaign(path: Path | None, sample: bool) -> Path:
    return path or next(iter([] if sample else recent_campaigns(open_settings())), sample_file())


def start_qt() -> asyncio.AbstractEventLoop:
    # macOS sends each argument back as a file to open, and Qt drops only those that it was given.
    # PySide crashes on one that is not valid Unicode, as a file's name on Linux may be.
    app = _App([argument.encode(errors="replace").decode() for argument in sys.argv])
    app.setApplicationName(APP)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName(APP)
    app.setWindowIcon(QIcon(str(resource("app-icon.png"))))
    app.setQuitOnLastWindowClosed(False)
    choose_theme(str(open_settings().value(THEME)))
    loop: asyncio.AbstractEventLoop = qasync.QEventLoop(app)
    asyncio.set_event_loop(loop)
    return loop


def _sample() -> Campaign:
    """Opens the sample. If even its file cannot be used, gives one in memory, which the window marks as not saved."""
    try:
        return open_sample()
    except CampaignError:
        return fresh_sample()


class _AfterFirstPaint(QObject):
    """Loads what the first bid would otherwise wait for, as soon as the window has been painted."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._timer = one_shot(self, 200, self._load)  # a window that starts minimised is not painted
        self._timer.start()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, self, lambda: self._timer.start(0))  # behind whatever this paint has asked for
        return False

    def _load(self) -> None:
        self.parent().removeEventFilter(self)
        get_ready_to_save()
        start_collecting_garbage()


async def _run(
    campaign: Campaign, refused: tuple[Path, CampaignError] | None, player_screen: bool, then: Then | None
) -> None:
    desk = Desk(TableController(campaign))
    window, closed = MainWindow(desk), asyncio.Event()
    apply_style_sheet()
    window.closed.connect(closed.set)
    report_errors_in(window)
    window.restore_layout()
    window.show()
    _AfterFirstPaint(window)
    QTimer.singleShot(400, window, lambda: desk.table.back_up("opened"))
    if refused:
        window.campaigns.refuse(*refused)
    if player_screen:
        window.players.open()
    app = cast(_App, QApplication.instance())
    app.open_files_with(window.campaigns.open)
    with closing_when_told(app, window):
        if then:
            then(window)
        await closed.wait()
        await jobs.finish(timeout=30)  # such as a copy
        desk.table.backups.end_sitting(warn=lambda failure: print(f"covenant: {failure}", file=sys.stderr))
        desk.table.campaign.close()  # so that it can be opened again while it is being backed up
        await jobs.finish_the_rest()


def run_app(path: Path | None, sample: bool, player_screen: bool, in_terminal: bool, then: Then | None = None) -> int:
    """Runs the app. An unopenable campaign raises CampaignError if named in a terminal. Else the window says why."""
    wanted, refused = wanted_campaign(path, sample), None
    try:
        campaign = _sample() if wanted == sample_file() else Campaign.open(wanted)
    except CampaignError as error:
        if path and in_terminal:
            raise
        campaign, refused = _sample(), (wanted, error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until there is a window, nothing can be lost
    with start_qt() as loop:  # type: ignore[attr-defined]
        run = loop.create_task(_run(campaign, refused, player_screen, then))
        run.add_done_callback(lambda _: loop.stop())
        while not run.done():  # a system quit stops Qt's loop, with the tidying up still to do
            loop.run_forever()
        run.result()
    return 2 if path and refused else 0
