"""Holds the FM's controls for the players' screen."""

from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.edits import area_edits
from covenant_desktop.ui.player_screen import screen as window_for_players
from covenant_desktop.ui.widgets.buttons import MenuEntry, pop_up
from rules_core.players.pings import Ping
from rules_core.players.showdown import Contest
from rules_core.players.sight import has_unseen_picture

_MONITOR = "players/monitor"
_WINDOW = "a window"


class PlayerScreenControl(QObject):
    renewed = Signal()  # the screen has been opened, blanked or brought back

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self.desk, self._window = desk, window
        self.screen: window_for_players.PlayerScreen | None = None
        self.blank = False
        self._contest: Contest | None = None
        desk.contest_changed.connect(self._show_contest)
        desk.pinged.connect(self._show_ping)
        desk.actions.add(
            "View",
            Action("players.open", "Players' screen", self.toggle, "F2", checked=lambda: self.screen is not None),
            Action(
                "players.blank",
                "Blank the players' screen",
                lambda: self.set_blank(not self.blank),
                "F3",
                checked=lambda: self.blank,
            ),
            Action(
                "players.next_page",
                "Turn the handout's page",
                lambda: self.screen.handout.turn_page() if self.screen else None,
                enabled=lambda: self.screen and self.screen.handout.pages > 1,
            ),
            Action(
                "players.monitor",
                "Choose the players' monitor…",
                lambda: pop_up(window, self.monitors(), window.geometry().center()),
            ),
        )
        for key in ("players.open", "players.blank"):
            desk.actions[key].setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        # Another campaign may be one that these players should not see.
        desk.table.opened.connect(lambda: self.set_blank(self.blank or self.screen is not None))
        cast(QGuiApplication, QGuiApplication.instance()).screenRemoved.connect(self._unplugged)

    def _unplugged(self) -> None:
        QTimer.singleShot(0, self, self._uncover_the_fm)  # once Qt has moved that monitor's windows to another

    def _uncover_the_fm(self) -> None:
        if self.screen and self.screen.isFullScreen() and self.screen.screen() is self._window.screen():
            self.close()
            self.desk.said.emit("The players' monitor is gone. Press F2 when it is back.")

    def _show_contest(self, contest: Contest | None) -> None:
        self._contest = contest if contest and contest.outcome is None else None
        if self.screen:
            self.screen.show_contest(contest)
        elif self._contest:
            self.desk.said.emit("The bid is locked. Press F2 for the players to see that, and the reveal.")

    def _show_ping(self, ping: Ping) -> None:
        if self.screen:
            self.screen.show_ping(ping)

    def _monitor(self) -> QScreen | None:
        """Gives the chosen monitor; else any but the FM's own; else none, since it would cover the FM's window."""
        chosen, screens = self.desk.settings.value(_MONITOR), QGuiApplication.screens()
        others = [screen for screen in screens if screen is not self._window.screen()]
        return (
            None
            if chosen == _WINDOW
            else next((s for s in screens if s.name() == chosen), others[0] if others else None)
        )

    def monitors(self) -> list[MenuEntry]:
        def named(screen: QScreen) -> str:
            yours = ", this one" if screen is self._window.screen() else ""
            size = f"{screen.size().width()}×{screen.size().height()}"
            return f"Full screen on {screen.name() or 'the monitor'} ({size}{yours})"

        entries: list[MenuEntry] = [(named(s), partial(self._choose, s.name())) for s in QGuiApplication.screens()]
        return [*entries, ("In a window, for sharing", partial(self._choose, _WINDOW))]

    def _choose(self, name: str) -> None:
        self.desk.settings.setValue(_MONITOR, name)
        self.open()

    def open(self) -> None:
        if self.screen is None:
            self.screen = window_for_players.PlayerScreen(self.desk.table, pictures_follow=True)
            self.screen.closed.connect(self._closed)
            self.screen.handout.paged.connect(self.desk.actions.refresh)
            self.screen.set_blank(self.blank)
            self.screen.show_contest(self._contest)
        self.screen.show_on(self._monitor())
        self.renewed.emit()
        if has_unseen_picture(self.desk.table.live, self.desk.map_id):
            why = "The players' screen has no map: players see only areas, and this picture has none yet."
            self.desk.offered.emit(
                why, "Show them all of it", partial(area_edits.show_picture, self.desk, self.desk.map_id)
            )
        self.desk.actions.refresh()

    def _closed(self) -> None:
        if self.screen:
            self.screen.deleteLater()
        self.screen = None
        self.desk.actions.refresh()

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def toggle(self) -> None:
        (self.close if self.screen else self.open)()

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        if self.screen:
            self.screen.set_blank(blank)
            self.screen.show_contest(self._contest)
            self.renewed.emit()
        self.desk.actions.refresh()
