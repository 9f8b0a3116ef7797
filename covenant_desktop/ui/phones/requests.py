"""Shows what waits for the FM, below the map: who asks to join, who asks to bid, and the bids that are sealed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from covenant_desktop.controller.players.pending import Ending, Pending
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.phones.host import Host
from covenant_desktop.presentation.request_words import request_words, rise_words
from covenant_desktop.ui.canvas.viewport import Viewport
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.phones.request_panel import RequestPanel
from covenant_desktop.ui.phones.second_look import SecondLook
from covenant_desktop.ui.widgets.buttons import Button, Handler
from covenant_desktop.ui.widgets.layouts import STRETCH, clear, column, row
from covenant_desktop.ui.widgets.text import Label, LineLabel
from rules_core.bids.requests import Formed, route_of
from rules_core.model.names import listed
from rules_core.players.refusals import reason_to_decline
from rules_core.rises import Rise

_WIDTH, _MOST_SHOWN = 460, 3
_LOG_BAR, _STARS = 42, 40  # pixels that are left clear, below it and to its left
_USUAL_HEIGHT = 130  # with one request
_MOST_LETTERS = 200  # of a proposal's changes
_KEY, _DECLINE = " (Y)", "Decline"
_READY_REASONS = ("Wait for your turn", "That cannot work", "Talk to me first")


class WaitingRow(NamedTuple):
    """A row is one thing that waits for the FM. The first of its buttons is the usual answer."""

    about: object
    heading: str
    detail: str
    buttons: Sequence[tuple[str, Handler]]
    is_urgent: bool = True
    reasons: Sequence[Sequence[tuple[str, Handler]]] = ()  # lines of buttons that decline it, and say why

    @property
    def look(self) -> object:
        return self.about, self.heading, self.detail, [text for text, _ in chain(self.buttons, *self.reasons)]

    @property
    def meaning(self) -> object:
        """Gives what a click on the row acts on."""
        return self.about, self.heading, [text.removesuffix(_KEY) for text, _ in chain(self.buttons, *self.reasons)]


def claim_entries(host: Host) -> list[WaitingRow]:
    return [
        WaitingRow(
            phone,
            host.lobby.asking(phone),
            "This moves the seat from the phone that has it." if host.roster.seats[who].taken else "",
            [("Let in", partial(host.let_in, phone)), ("Turn down", partial(host.turn_down, phone))],
        )
        for phone, who in host.lobby.claims.items()
    ]


def turn_entries(desk: Desk, host: Host) -> list[WaitingRow]:
    """Gives a row for as long as a player who has ended xir turn still has it, since every phone then waits."""
    state = host.campaign.state
    if not (done := [state.cards[who].name for who in host.inbox.turns.done_with_it(state)]):
        return []
    heading = f"{listed(done)} {'are' if done[1:] else 'is'} done with the turn"
    return [WaitingRow("turn", heading, "", [("Next turn", partial(desk.actions.run, "time.next_turn"))])]


def _attempt(desk: Desk, work: Callable[..., object], *arguments: object) -> None:
    try:
        work(*arguments)
    except Refused as refusal:
        desk.said.emit(str(refusal))


def joining_entries(desk: Desk, host: Host) -> list[WaitingRow]:
    """Gives the rows of the phones that ask for a seat, and of the newcomers who ask to make a character."""
    making = host.making
    return claim_entries(host) + [
        WaitingRow(
            ("newcomer", phone),
            f"{name} asks to make a character",
            "",
            [
                ("Let in", partial(_attempt, desk, making.let_in, phone)),
                ("Let all newcomers in", partial(making.hold_session_zero, True)),
                ("Turn down", partial(making.turn_down, phone)),
            ],
        )
        for phone, name in making.asking.items()
    ]


def draft_entries(desk: Desk, host: Host) -> list[WaitingRow]:
    """Gives the rows of the drafts that have been sent."""
    drafts, rows = host.making.drafts, []
    for key, draft in drafts.open.items():
        if draft.status == "sent" and (shown := drafts.shown(key)):
            heading = f"{shown.name} is ready to join" if draft.of is None else f"{shown.name} proposes changes"
            words = "\n".join(f"{line.heading}: {line.text}" for line in shown.lines)
            buttons: list[tuple[str, Handler]] = [("Look…", partial(desk.draft_asked.emit, key))]
            # Only what can be read whole here can be accepted here.
            if any(line.clash for line in shown.lines):
                words = "You have changed some of the same things."
            elif draft.changes and (draft.of is None or len(words) > _MOST_LETTERS):
                words = shown.unarmed
            else:
                words = words if draft.changes else "A ready character, unchanged."
                buttons.insert(0, ("Accept", partial(_attempt, desk, drafts.accept, key, desk.table.do)))
            rows.append(WaitingRow((key, words), heading, words, buttons))
    return rows


class Requests(QFrame):
    """This lists what waits for the FM. It floats, takes no focus and opens nothing, so a phone moves nothing else.

    When a phone changes what Y or a button under the pointer would act on, they do nothing for a moment.
    """

    def __init__(self, desk: Desk, fm_map: Viewport, host: Host) -> None:
        super().__init__(fm_map.window())
        self.desk, self._map, self._host, self._inbox = desk, fm_map, host, host.inbox
        self.second_look = SecondLook(desk, self)
        self._shown: list[WaitingRow] = []
        self._more = 0
        self._arrivals: list[object] = []  # requests and claims, oldest first
        self._oldest: Pending | None = None
        self._held: Pending | None = None
        self._rows = column(gap=3, margin=10)
        self.setProperty("look", "float")
        self.setAccessibleName("Requests from phones")
        self.setLayout(self._rows)
        self.hide()
        fm_map.resized.connect(self._place)
        self._place()
        desk.task_opened.connect(self._follow_task)
        desk.task_closed.connect(self._follow_task)
        host.changes.add(lambda _: self.refresh())
        self._inbox.changes.add(lambda _: self._inbox_changed())
        self._inbox.endings.add(self._ended)

    def dispose(self) -> None:
        self.desk.task_opened.disconnect(self._follow_task)
        self.desk.task_closed.disconnect(self._follow_task)
        if isinstance(self.desk.task, RequestPanel):
            self.desk.task_closed.emit()
        self._map.resized.disconnect(self._place)
        self._map.set_covered(0)
        self.desk.show_routes(())
        self.hide()
        self.deleteLater()

    def headings(self) -> list[str]:
        return [request_words(self.desk.table.live, pending.command)[0] for pending in self._inbox.pending]

    @property
    def _being_edited(self) -> Pending | None:
        return self.desk.task.pending if isinstance(self.desk.task, RequestPanel) else None

    def _follow_task(self) -> None:
        """Holds a request back for as long as the FM has it open, however its panel closes."""
        was, self._held = self._held, self._being_edited
        if was is not self._held:
            if self._held:
                self._inbox.hold(self._held)
            if was:
                self._inbox.hold(was, False)
        self.refresh()

    def _inbox_changed(self) -> None:
        if isinstance(panel := self.desk.task, RequestPanel) and self._inbox.is_a_phones_doing:
            panel.refresh()
        self.desk.waiting_changed.emit()
        self.refresh()

    def _ended(self, ending: Ending) -> None:
        pending, state = ending.pending, self.desk.table.live
        if pending is self._being_edited and not self._inbox.is_a_phones_doing:
            self.desk.task_closed.emit()
        asker = card.name if (card := state.cards.get(pending.actor or 0)) else "A player"
        if ending.verdict == "withdrawn":
            self.desk.said.emit(f"{asker} takes back a request: {pending.heading}.")
        elif ending.verdict == "dropped":
            self.desk.said.emit(f"Dropped: {pending.heading or 'a sealed bid'}. {ending.reason}")
        elif ending.outcome and (ending.verdict == "done" or pending.sealed):
            self.desk.said.emit(ending.outcome.notes[0].text if ending.outcome.notes else ending.outcome.label)

    # Answers

    @property
    def takes_a_key(self) -> bool:
        return self._oldest is not None

    def accept_oldest(self) -> None:
        if self._oldest and not self.second_look.is_due():
            self.accept(self._oldest)

    def accept(self, pending: Pending) -> None:
        if self.desk.table.check_is_live() and not self._inbox.accept(pending):
            self.open(pending)

    def _choose_cost(self, pending: Pending, rises: list[Rise], keep_the_quote: bool) -> None:
        if self.desk.table.check_is_live():
            self._inbox.choose_cost(pending, rises, keep_the_quote)
            self.accept(pending)

    def open(self, pending: Pending) -> None:
        if isinstance(pending.command, Formed) and self.desk.table.check_is_live():
            self.desk.task_opened.emit(
                self.desk.panel(RequestPanel).open_request(pending.command, self._inbox, pending)
            )

    def _if_seen(self, run: Callable[[], object]) -> None:
        if not self.second_look.is_due():
            run()

    # Drawing

    def _entry(self, pending: Pending) -> WaitingRow:
        """Gives a request's row. The rules' reason may rest on a secret, so it too is sent only if the FM picks it."""
        entry = self._answers(pending)
        if entry.buttons[-1][0] != _DECLINE:
            return entry
        reason = reason_to_decline(self._inbox.doubts(pending))
        of_the_rules = [reason.rstrip(".")] if reason else []
        decline = partial(self._inbox.end, pending, "declined")
        lines = filter(None, (of_the_rules, _READY_REASONS))
        return entry._replace(reasons=[[(why, partial(decline, f"{why}.")) for why in line] for line in lines])

    def _answers(self, pending: Pending) -> WaitingRow:
        inbox, state = self._inbox, self.desk.table.live
        heading, detail = request_words(state, pending.command, bool(pending.sealed))
        out_of_turn = state.clock.is_out_of_turn(pending.actor)
        detail = " ".join(filter(None, ("Out of turn." if out_of_turn else "", pending.news, detail)))
        accept, change = partial(self.accept, pending), partial(self.open, pending)
        no = (
            ("Call off", partial(inbox.end, pending, "called off"))
            if pending.actor is None or (pending.begun and pending.sides)
            else (_DECLINE, partial(inbox.end, pending, "declined"))
        )
        if pending.agreed:
            names = listed(state.cards[who].name for who in sorted(pending.awaited or pending.questions))
            what = "seal a bid" if pending.awaited else "agree to the higher cost"
            here = "Enter it here…" if pending.awaited else "Change…"
            return WaitingRow(pending, heading, f"Waiting for {names} to {what}.", [(here, change), no], False)
        key = _KEY if pending is self._oldest else ""
        if inbox.wants_amounts(pending):
            return WaitingRow(pending, heading, detail, [(f"Bid against it{key}", change), no])
        if rises := inbox.rises(pending):
            why = " ".join(rise_words(state, rise, rise.who in pending.sealed) for rise in rises)
            full, quoted = "Charge in full", "Keep to the quote"
            if not pending.sealed:
                full, quoted = f"Charge {rises[0].cost}", f"Keep to {rises[0].quoted}"
            costs = [(text, partial(self._choose_cost, pending, rises, text is quoted)) for text in (full, quoted)]
            return WaitingRow(pending, heading, f"{detail} {why}", [*costs, (f"Change…{key}", change), no], False)
        if pending.trouble:
            waiver = [(f"Allow it{key}", accept)] if all(problem.waivable for problem in pending.trouble) else []
            why = " ".join(problem.message for problem in pending.trouble)
            again = ("Ask again", partial(inbox.ask_again, pending))
            charges = inbox.charges(pending)
            keep = [("Keep to the quote", partial(self._choose_cost, pending, charges, True))] if charges else []
            return WaitingRow(pending, heading, f"Not revealed. {why}", [*waiver, again, *keep, no])
        doubts = " ".join(problem.message for problem in inbox.doubts(pending))
        changing = [("Change…", change)] if isinstance(pending.command, Formed) else []
        return WaitingRow(pending, heading, f"{detail} {doubts}".strip(), [(f"Accept{key}", accept), *changing, no])

    def refresh(self) -> None:
        if self._inbox.is_making:
            return
        desk, host = self.desk, self._host
        claims = {
            each.about: each
            for each in (*joining_entries(desk, host), *draft_entries(desk, host), *turn_entries(desk, host))
        }
        present = [*self._inbox.pending, *claims]
        self._arrivals = list(dict.fromkeys([*(each for each in self._arrivals if each in present), *present]))
        waiting = [each for each in self._arrivals if each is not self._being_edited]
        # What waits for a player gives way, if there is no room for what waits for the FM.
        idle = [each for each in waiting if isinstance(each, Pending) and each.agreed]
        left_out = idle[::-1][: max(0, len(waiting) - _MOST_SHOWN)]
        shown = [each for each in waiting if each not in left_out][:_MOST_SHOWN]
        was, self._oldest = self._oldest, next((e for e in shown if isinstance(e, Pending) and not e.agreed), None)
        entries = [self._entry(each) if isinstance(each, Pending) else claims[each] for each in shown]
        moved = any(old.meaning != new.meaning for old, new in zip(self._shown, entries, strict=False))
        gone = len(entries) < len(self._shown)  # and the next to come would take its place
        if self._inbox.is_a_phones_doing and (moved or gone or was not in (None, self._oldest)):
            self.second_look.start()
        desk.show_routes(tuple(route for e in shown if isinstance(e, Pending) and (route := route_of(e.command))))
        more = len(waiting) - len(entries)
        if ([e.look for e in entries], more) != ([e.look for e in self._shown], self._more):
            self._shown, self._more = entries, more
            self._draw(entries, more)
            self.desk.actions.refresh()

    def _draw(self, entries: list[WaitingRow], more: int) -> None:
        clear(self._rows)
        # The oldest is at the foot, where it stays put as others arrive.
        if more:
            self._rows.addWidget(LineLabel(f"and {more} more", "muted", 11))
        for entry in reversed(entries):
            buttons = [
                Button(text, partial(self._if_seen, run), look="primary" if entry.is_urgent and not index else "")
                for index, (text, run) in enumerate(entry.buttons)
            ]
            words = [Label(entry.heading, bold=True), *([Label(entry.detail, "muted", 12)] if entry.detail else [])]
            reasons = [
                [
                    Label("Or:" if index else "Decline:", "muted", 12),
                    *(Button(t, partial(self._if_seen, run), look="link") for t, run in line),
                ]
                for index, line in enumerate(entry.reasons)
            ]
            lines = [row(*buttons, STRETCH), *(row(*line, STRETCH) for line in reasons)]
            self._rows.addLayout(column(*words, *lines, gap=3, margin=(0, 3)))
            for widget in chain(words, buttons, *reasons):
                widget.show()
        self.setVisible(bool(entries))
        self._place()

    def _place(self) -> None:
        width = min(_WIDTH, self._map.width() - _STARS - 8)
        height = max(self._rows.totalHeightForWidth(width), self._rows.totalMinimumSize().height())
        corner, foot = self._map.mapTo(self.window(), self._map.rect().bottomLeft()), self.window().height() - _LOG_BAR
        self.setGeometry(int(corner.x()) + _STARS, foot - height, width, height)
        self.raise_()
        # The room is kept even while nothing waits, so that a phone moves no face.
        self._map.set_covered(max(0, int(corner.y()) - foot + _USUAL_HEIGHT))
