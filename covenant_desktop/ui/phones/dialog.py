"""This dialog turns phones on and off, and shows the FM the address, the code, and who sits where."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QWidget

from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.phones.addresses import ADDRESS_SETTING, PhonesError, addresses, chosen_address
from covenant_desktop.phones.firewall import firewall_advice
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.phones.codes import CodeView
from covenant_desktop.ui.phones.drafts_dialog import DraftsDialog
from covenant_desktop.ui.phones.elsewhere import ElsewhereDialog, Switch, copy
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, Tick, menu_button
from covenant_desktop.ui.widgets.dialogs import Dialog
from covenant_desktop.ui.widgets.layouts import STRETCH, clear, column, framed, row, scrolling
from covenant_desktop.ui.widgets.picker import Picker
from covenant_desktop.ui.widgets.text import Label, LineLabel, heading, title
from rules_core.model.cards import Id
from rules_core.model.names import listed

if TYPE_CHECKING:
    from covenant_desktop.phones.host import Host
    from covenant_desktop.ui.phones.session import Session

_ABOUT = (
    "Players scan a code and play from their phones, over your Wi-Fi, with no account, install or internet. "
    f"{firewall_advice().at_the_prompt} "
    "The traffic is not encrypted, so use a network that you trust."
)
_SESSION_ZERO = "Session zero: anyone may make a character"
_TRUST = "A legal bid that needs no ruling applies at once, and you can undo it."


def show_drafts(window: QWidget, desk: Desk, switch: Switch, key: str) -> None:
    dialogs: list[DraftsDialog] = list(window.findChildren(DraftsDialog))
    dialog = next((each for each in dialogs if each.isVisible()), None)
    if dialog is None:
        dialog = DraftsDialog(window, desk, lambda: switch.session.host if switch.session else None)
        switch.changed.connect(dialog.joining.refresh)
    if key:
        dialog.turn_to(key)
    dialog.show()
    dialog.raise_()


class PhonesDialog(Dialog):
    def __init__(self, window: QWidget, desk: Desk, switch: Switch) -> None:
        super().__init__(window, "Players' phones")
        self.desk, self._switch = desk, switch
        self._whose: Id | None = None  # the seat whose own code is on show
        self._seats_shown: object = None
        self.address = Picker("Address", self._pick)
        self.power = Button("", self._toggle, look="primary")
        self.about, self.fault, self.advice = Label(_ABOUT, "muted"), Label(tone="danger"), Label(tone="warn", size=12)
        self.code, self.caption, self.link = CodeView(246), LineLabel(bold=True), Label(tone="muted", size=11)
        self.link.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.back = Button("The table's code", partial(self._show_code_of, None), look="link")
        copier = Button("Copy the link", lambda: copy(self.code.link), look="link")
        self.elsewhere = LineLabel(tone="muted")
        self.trust = Tick("Trust the players", lambda on: self._host.trust(on))
        self.closed = Tick("Stop new joins", lambda on: self._host.stop_joins(on))
        self.session_zero = Tick(_SESSION_ZERO, lambda on: self._host.making.hold_session_zero(on))
        drafts = Button("See the drafts", partial(desk.draft_asked.emit, ""), look="link")
        self.on_screen = Tick("Show the code on the players' screen", lambda on: self._session.show_code(on))
        self._seats = column(gap=4)
        self._left = left = framed(
            column(self.caption, self.code, self.link, row(copier, STRETCH, self.back), STRETCH, gap=4)
        )
        left.setFixedWidth(246)
        ticks = column(self.trust, Label(_TRUST, "muted", 11), self.closed, self.on_screen, gap=2)
        right = column(heading("Seats"), (scrolling(column(self._seats, STRETCH)), 1), ticks)
        ticks.insertLayout(0, row(self.session_zero, STRETCH, drafts))
        self._when_on = framed(row(left, (right, 1), gap=18))
        top = row(LineLabel("Address", "muted"), (self.address, 1), self.power)
        parts = title("Players' phones"), self.about, top, self.fault, self.advice, (self._when_on, 1)
        foot = row(Button("Players elsewhere…", self._show_elsewhere), (self.elsewhere, 1), Button("Close", self.close))
        self.setLayout(column(*parts, foot, gap=8, margin=16))
        desk.table.live_changed.connect(self.refresh)
        self._height = 0
        self.fault.say("")
        self._list_addresses()
        self.refresh()
        self.power.setFocus()

    @property
    def _session(self) -> "Session":
        assert self._switch.session
        return self._switch.session

    @property
    def _host(self) -> "Host":
        return self._session.host

    @property
    def _on_wifi(self) -> str:
        return self._switch.session.address if self._switch.session else ""

    def _show_elsewhere(self) -> None:
        dialogs: list[ElsewhereDialog] = list(self.findChildren(ElsewhereDialog))
        dialog = next((each for each in dialogs if each.isVisible()), None)
        dialog = dialog or ElsewhereDialog(self, self.desk, self._switch)
        dialog.show()
        dialog.raise_()

    def _list_addresses(self) -> None:
        offered = [(address.label, address.ip) for address in addresses()]
        self._chosen = self._on_wifi or chosen_address(str(self.desk.settings.value(ADDRESS_SETTING)))
        if all(ip != self._chosen for _, ip in offered):
            offered.append((self._chosen, self._chosen))
        self.address.present(offered, self._chosen)

    def _pick(self, address: str) -> None:
        self._chosen = address
        self.desk.settings.setValue(ADDRESS_SETTING, address)
        if self._on_wifi not in ("", address):
            self._turn_on()

    def _turn_on(self) -> None:
        try:
            self._switch.turn_on_at(self._chosen)
            self.fault.say("")
        except PhonesError as error:
            self.fault.say(str(error))
            self._list_addresses()

    def _toggle(self) -> None:
        (self._switch.turn_wifi_off if self._on_wifi else self._turn_on)()

    def _show_code_of(self, who: Id | None) -> None:
        self._whose = who
        self.refresh()

    def _move(self, who: Id) -> None:
        self._host.vacate(who)
        self._show_code_of(who)

    def _let_in_to_make(self, phone: str) -> None:
        try:
            self._host.making.let_in(phone)
        except Refused as refusal:
            self.fault.say(str(refusal))

    def _seat_menu(self, who: Id) -> list[MenuEntry]:
        host, state = self._host, self.desk.table.live
        seat, lent, remote_link = host.roster.seats[who], host.seats.lent_to(who), host.remote_link(who)
        others = (card for card in state.characters() if not state.in_party(card.id) and card.id not in lent)
        lendable: list[MenuEntry] = [
            (f"{card.name} (hidden: reveal first)", None)
            if card.hidden
            else (card.name, partial(host.lend, card.id, who))
            for card in others
        ]
        return [
            ("Show the personal code", partial(self._show_code_of, who)),
            *([("Copy the personal link for elsewhere", partial(copy, remote_link))] if remote_link else []),
            ("Lend an NPC", lendable),
            *((f"Take back {state.cards[npc].name}", partial(host.lend, npc, None)) for npc in lent),
            None,
            ("Move to another phone", partial(self._move, who)),
            ("Remove the phone", partial(host.vacate, who) if seat.taken else None),
        ]

    def _present_seats(self) -> None:
        host, cards = self._host, self.desk.table.live.cards
        npcs = {who: listed(cards[npc].name for npc in host.seats.lent_to(who)) for who in host.seats.in_party}
        seats = [
            (who, seat.name, host.is_connected(who), seat.taken, npcs[who]) for who, seat in host.seats.in_party.items()
        ]
        claims = [(phone, host.lobby.asking(phone)) for phone in host.lobby.claims]
        if (seats, claims, host.making.asking) == self._seats_shown:
            return
        self._seats_shown = seats, claims, host.making.asking
        clear(self._seats)
        for who, name, connected, taken, lent in seats:
            status = "connected" if connected else "asleep or away" if taken else "no phone"
            words = LineLabel(f"{name}, with {lent}" if lent else name, bold=True)
            menu = menu_button("", partial(self._seat_menu, who), "ellipsis", "icon", f"{name}'s seat")
            self._seats.addLayout(row((words, 1), LineLabel(status, "accent" if connected else "muted", 12), menu))
        for phone, asking in claims:
            answers = (
                Button("Let in", partial(host.let_in, phone), look="primary"),
                Button("Turn down", partial(host.turn_down, phone)),
            )
            self._seats.addLayout(row((Label(asking, "warn", 12), 1), *answers))
        for phone, name in host.making.asking.items():
            answers = (
                Button("Let in", partial(self._let_in_to_make, phone), look="primary"),
                Button("Turn down", partial(host.making.turn_down, phone)),
            )
            self._seats.addLayout(row((Label(f"{name} asks to make a character", "warn", 12), 1), *answers))
        if not seats:
            self._seats.addWidget(Label("The party has no characters yet. Each gets a seat.", "muted"))

    @Slot()
    def refresh(self) -> None:
        session = self._switch.session
        remote = session.host.remote if session else None
        self.power.label(f"Turn {'Wi-Fi' if remote else 'phones'} {'off' if self._on_wifi else 'on'}")
        self.elsewhere.setText(
            f"On, at {remote.address}" if remote and remote.address else "On, with no address yet" if remote else "Off"
        )
        self.power.setAccessibleName(self.power.text())
        self.about.setVisible(not self._on_wifi)
        self._when_on.setVisible(session is not None)
        self.advice.say(session.advice if session else "")
        if session:
            self._present(session)
        if (
            height := 200 if session is None else 640 if session.advice else 520 if session.address else 570
        ) != self._height:
            self._height = height
            self.size_to(700, height)

    def _present(self, session: "Session") -> None:
        host = session.host
        whose = self._whose if self._whose in host.seats.in_party else None
        self.caption.setText("The table's code" if whose is None else f"For {host.roster.seats[whose].name} only")
        self.code.present(host.link(whose) if session.address else host.remote_link(whose))
        self._left.setVisible(bool(self.code.link))
        self.link.setText(self.code.link)
        self.back.setVisible(whose is not None)
        self.trust.setChecked(host.inbox.trusting)
        self.session_zero.setChecked(host.making.is_session_zero)
        self.closed.setChecked(host.roster.closed)
        self.on_screen.setChecked(session.shows_code)
        self._present_seats()
        if session.address_is_gone:
            self._list_addresses()
