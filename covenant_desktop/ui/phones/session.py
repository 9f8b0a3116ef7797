"""Ties the host to the window's thread, the FM's map and the players' screen, while phones are on."""

import socket
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QWidget

from covenant_desktop.controller.players.pending import Ending
from covenant_desktop.phones.addresses import (
    ADDRESS_SETTING,
    LOOPBACK,
    PORT_SETTING,
    REMOTE_PORT_SETTING,
    USUAL_PORT,
    USUAL_REMOTE_PORT,
    addresses,
    chosen_address,
)
from covenant_desktop.phones.firewall import firewall_advice
from covenant_desktop.phones.host import Host, WindowServices
from covenant_desktop.phones.page import Themes
from covenant_desktop.phones.roster import can_be_claimed
from covenant_desktop.phones.server import listen
from covenant_desktop.ui.canvas.arrangement import arrange
from covenant_desktop.ui.canvas.viewport import Viewport
from covenant_desktop.ui.desk.desk import Desk, open_settings
from covenant_desktop.ui.phones import jobs
from covenant_desktop.ui.phones.codes import code_of
from covenant_desktop.ui.phones.request_panel import RequestPanel
from covenant_desktop.ui.phones.requests import Requests
from covenant_desktop.ui.phones.x_card import PauseBanner, PauseCover
from covenant_desktop.ui.player_screen.control import PlayerScreenControl
from covenant_desktop.ui.player_screen.showdown import ON_SHOW
from covenant_desktop.ui.widgets.theme import THEMES
from covenant_desktop.ui.widgets.timers import one_shot, when_idle
from rules_core.players.pings import SECONDS, Ping
from rules_core.players.showdown import Contest

_JOIN_TIMEOUT, _ADDRESS_CHECK = 30_000, 20_000  # milliseconds


def _listen(address: str, port: int | None, setting: str, at_first: int) -> socket.socket:
    settings = open_settings()
    remembered = str(settings.value(setting))
    usual = int(remembered) if remembered.isdecimal() and int(remembered) <= 65535 else at_first
    listener = listen(address, usual if port is None else port, or_any=port is None)
    if port is None:
        settings.setValue(setting, listener.getsockname()[1])
    return listener


def listen_as_usual(address: str | None, port: int | None) -> socket.socket:
    """Opens the socket. What is left out is as it was last time, so that old links still work. Raises PhonesError."""
    address = address or chosen_address(str(open_settings().value(ADDRESS_SETTING)))
    return _listen(address, port, PORT_SETTING, USUAL_PORT)


def listen_for_a_proxy(port: int | None) -> socket.socket:
    """Opens the socket for players elsewhere, which only this computer can reach. Raises PhonesError."""
    return _listen(LOOPBACK, port, REMOTE_PORT_SETTING, USUAL_REMOTE_PORT)


def themes() -> Themes:
    return {name: colours._asdict() for name, colours in THEMES.items()}


class Session(QObject):
    changed = Signal()
    _called = Signal(object)  # from the server's thread

    def __init__(
        self, desk: Desk, fm_map: Viewport, players: PlayerScreenControl, listener: socket.socket | None
    ) -> None:
        super().__init__(fm_map)
        self.desk, self._players = desk, players
        self.shows_code, self._scene = True, self._running_scene()
        self._contest: Contest | None = None
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        soon = when_idle(self, lambda: self.host.publish())
        services = WindowServices(self._called.emit, soon, arrange, themes(), jobs.SHRINKING, jobs.sheet_file)
        self.host = Host(desk.table.campaign, listener, services)
        self.host.server.after_painting = when_idle(self, self.host.server.resume)
        self._map, self._shown_paused = fm_map, False
        self.requests = Requests(desk, fm_map, self.host)
        desk.bid_panel = lambda bid: desk.panel(RequestPanel).open_request(bid, self.host.inbox)
        desk.waiting = self.requests.headings
        self.host.news.add(desk.said.emit)
        self.host.changes.add(lambda _: self._seats_changed())
        self.host.inbox.changes.add(lambda _: self._show_contest())
        self.host.inbox.endings.add(self._reveal)
        players.renewed.connect(self._screen_changed)
        desk.contest_changed.connect(self._fms_contest_changed)
        self._next_contest = one_shot(self, ON_SHOW + 500, self._show_contest)
        self.host.pings.add(desk.pinged.emit)
        desk.pinged.connect(self._show_ping)
        self._ping_fades = one_shot(self, SECONDS * 1000, lambda: self.host.show_ping(None))
        self.join_timer = one_shot(self, _JOIN_TIMEOUT, self._join_timed_out)
        self.address_timer = one_shot(self, _ADDRESS_CHECK, self._check_address)
        self._await_phones()

    @property
    def address(self) -> str:
        """Gives the address on Wi-Fi, or nothing if there are only players elsewhere."""
        return self.host.server.wifi.address if self.host.server.wifi else ""

    def serve_wifi(self, listener: socket.socket | None) -> None:
        self.host.server.serve_wifi(listener)
        self._await_phones()

    def _await_phones(self) -> None:
        self.waited = self.address_is_gone = False
        self.join_timer.start()
        self._address_was_listed = self._is_listed()
        self.address_timer.start()
        self.host.refresh()

    def close(self) -> None:
        self.desk.bid_panel, self.desk.waiting = None, list
        self._players.renewed.disconnect(self._screen_changed)
        self.desk.contest_changed.disconnect(self._fms_contest_changed)
        self.desk.pinged.disconnect(self._show_ping)
        for timer in (self.join_timer, self.address_timer, self._next_contest, self._ping_fades):
            timer.stop()
        self.requests.dispose()
        self.host.close()
        self._show_pause(False)
        if self._players.screen:
            self._players.screen.show_code(None)
            self._players.screen.show_contest(None)
        self.deleteLater()

    @Slot(object)
    def _call(self, work: Callable[[], object]) -> None:
        work()

    @Slot(object)
    def _show_ping(self, ping: Ping) -> None:
        self.host.show_ping(ping)
        self._ping_fades.start()

    # Whether phones can get here

    @property
    def advice(self) -> str:
        if self.address_is_gone:
            return (
                f"This computer no longer has the address {self.address}. Choose another, and let everyone scan again."
            )
        if not self.waited or True in self.host.key_checks or (self.host.remote and self.address in ("", LOOPBACK)):
            return ""
        if self.host.key_checks:
            return (
                "Something reached this computer, but not by the present code. Scan it again; do not type the address."
            )
        return (
            "No phone has reached this computer. Check that:\n"
            "• both are on the same Wi-Fi, and it is not a guest network;\n"
            "• no VPN is on, on either;\n"
            f"• {firewall_advice().to_check};\n"
            "• if Safari warns that the connection is not secure, the player chooses to continue;\n"
            "• the address is this computer's on that Wi-Fi. Try the others.\n"
            "If the router keeps devices apart, let everyone join one phone's hotspot."
        )

    def _join_timed_out(self) -> None:
        self.waited = True
        if self.advice:
            self.desk.said.emit("No phone has joined yet. F4 says what to check.")
        self.changed.emit()

    def _is_listed(self) -> bool:
        return any(address.ip == self.address for address in addresses())

    def _check_address(self) -> None:
        was_gone, self.address_is_gone = self.address_is_gone, self._address_was_listed and not self._is_listed()
        if self.address_is_gone and not was_gone:
            self.desk.said.emit("The phones' address has gone from this computer. F4 offers the others.")
        if self.address_is_gone != was_gone:
            self.changed.emit()
        self.address_timer.start()

    # The players' screen

    def show_code(self, shown: bool) -> None:
        self.shows_code = shown
        self._seats_changed()

    def _running_scene(self) -> tuple[int, int] | None:
        clock = self.desk.table.campaign.state.clock
        return (clock.chapter, clock.scene) if clock.phase == "scene" else None

    def _seats_changed(self) -> None:
        host, state = self.host, self.desk.table.live
        was, self._scene = self._scene, self._running_scene()
        if self._scene not in (None, was):
            self.shows_code = False  # play needs the room
        if screen := self._players.screen:
            absent = (host.making.is_session_zero and not self._scene) or not host.seats.in_party
            absent = absent or any(
                can_be_claimed(state, state.cards[who]) and not host.is_seated(who) for who in host.seats.in_party
            )
            is_wanted = self.address and self.shows_code and absent and not host.roster.closed
            screen.show_code(code_of(host.link()) if is_wanted else None)
        if host.is_paused != self._shown_paused:
            self._show_pause(host.is_paused)
        self.changed.emit()

    def _show_pause(self, is_paused: bool) -> None:
        self._shown_paused, screen = is_paused, self._players.screen
        signs: list[QWidget] = [*self._map.window().findChildren(PauseBanner)]
        for sign in (*signs, *(screen.findChildren(PauseCover) if screen else ())):
            sign.hide()
            sign.deleteLater()
        if is_paused:
            PauseBanner(self._map, lambda: self.host.pause(False))
            if screen:
                PauseCover(screen)

    @Slot()
    def _screen_changed(self) -> None:
        self._show_pause(self.host.is_paused)
        self._seats_changed()
        self._contest = None
        self._show_contest()

    @Slot(object)
    def _fms_contest_changed(self, contest: Contest | None) -> None:
        if contest is None:
            self._contest = None
            self._show_contest()

    def _show_contest(self) -> None:
        """Shows players the oldest contest in which a bid is sealed, unless a reveal is still on show."""
        contests = (pending.contest() for pending in self.host.inbox.pending)
        contest, screen = next((each for each in contests if each and each.locked), None), self._players.screen
        revealing = screen and screen.showdown.shown and screen.showdown.shown.revealed
        if screen and contest != self._contest and not revealing:
            self._contest = contest
            screen.show_contest(contest)

    def _reveal(self, ending: Ending) -> None:
        contest = ending.pending.contest(ending.outcome)
        if self._players.screen and contest and ending.outcome:
            self._contest = None
            self._players.screen.show_contest(contest)
            self._next_contest.start()
