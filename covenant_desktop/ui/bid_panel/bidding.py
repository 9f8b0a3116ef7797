"""What a bid and an opposed bid share: the kinds on offer, the FM's ruling, the preview and confirming."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from PySide6.QtGui import QResizeEvent

from covenant_desktop.presentation.chips import FM_ONLY, Tone
from covenant_desktop.ui.bid_panel.bidder_box import BidderBox, toggled
from covenant_desktop.ui.bid_panel.verdict import Verdict
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task, labelled
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.fields import AmountField
from covenant_desktop.ui.widgets.layouts import STRETCH, Part, column, framed, row
from covenant_desktop.ui.widgets.text import Line, heading, title
from rules_core.bids.kinds import KINDS
from rules_core.bids.proposals import gives_a_clue, kinds_for, warnings_for
from rules_core.model.cards import Id
from rules_core.model.commands import Bid, Bidder, OpposedBid
from rules_core.model.outcome import Code, Outcome, Refusal

OPPOSED = "opposed"
# Opens the panel for a kind of bid (or OPPOSED), a bidder, targets, and whether the FM typed the amount.
Switch = Callable[[str, Bidder, tuple[Id, ...], bool], object]


class Bidding(Task):
    outlasts_selection = True

    def __init__(self, desk: Desk, switch: Switch) -> None:
        super().__init__(desk)
        self._switch = switch
        self.allow: tuple[str, ...] = ()
        self._problems: set[tuple[str, Id | None]] = set()
        self.confirming = False  # the change that it makes needs no new preview
        self.boxes: list[BidderBox] = []
        self.costs: list[AmountField] = []
        self.heading, self.kinds, self.outcomes = title(), ChipRow("Kind of bid", size=11), ChipRow("Outcome")
        self.verdict, self.gist = Verdict(desk, self._waive), Line(bold=True)

    def lay_out_bid(self, body: list[Part], rule_costs: dict[str, Callable[..., object]], rule: Button) -> None:
        for label, change in rule_costs.items():
            self.costs.append(field := AmountField(label, hint="by the rules"))
            field.textEdited.connect(lambda _, field=field, change=change: change(cost=field.amount))
        costs = row(*((labelled(field.accessibleName(), field), 1) for field in self.costs))
        self._ruling = framed(column(heading("The FM's ruling"), costs, self.outcomes))
        self._rule_on_it = Button("FM ruling: cost or outcome…", self._open_ruling, look="link")
        self._pinned, self._scrolled = column(self.verdict), column()
        self.first = self.boxes[0].amount
        self.lay_out(
            [row((self.heading, 1), rule), self.kinds],
            [*body, self._scrolled, row(self._rule_on_it, STRETCH), self._ruling],
            [self._pinned, self.gist, self.buttons],
        )
        self._ruling.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low window the verdict scrolls with the rest, and only its gist stays in view."""
        place = self._pinned if self.height() > 540 else self._scrolled
        self.gist.setVisible(place is self._scrolled)
        if not place.count():
            (self._scrolled if place is self._pinned else self._pinned).removeWidget(self.verdict)
            place.addWidget(self.verdict)

    def _open_ruling(self) -> None:
        self._ruling.show()
        self.costs[0].setFocus()
        self._rule_on_it.hide()
        self.body.widget().adjustSize()
        self.body.ensureWidgetVisible(self.outcomes)

    def _waive(self, code: str) -> None:
        self.allow = toggled(self.allow, code)
        self.refresh()

    def give_up_without(self, *cards: Id) -> bool:
        """Close if one of these has left the table."""
        gone = any(card not in self.table.live.cards for card in cards)
        if gone:
            self.desk.task_closed.emit()
            self.desk.said.emit("The bid was dropped, since one of its cards has left the table.")
        return gone

    def switch_to(self, kind: str, targets: tuple[Id, ...]) -> None:
        """The traits, the gear and a typed amount carry over."""
        bidder = self.boxes[0].bidder
        self._switch(
            kind, Bidder(bidder.actor, bidder.amount, bidder.traits, bidder.using), targets, self.boxes[0].typed
        )

    def present_kinds(self, current: str, actor: Id, targets: tuple[Id, ...]) -> None:
        cards = self.table.live.cards
        fitting = kinds_for(cards[actor], cards[targets[0]]) if targets else []
        kinds: dict[str, str] = {key: kind.verb for key, kind in KINDS.items() if key in fitting or key == current}
        kinds["general"] = "General"
        if targets and targets[0] != actor:
            kinds[OPPOSED] = "Oppose"
        self.kinds.present(
            [
                choice(text, key == current, partial(self.switch_to, key, targets) if key != current else self.refresh)
                for key, text in kinds.items()
            ]
        )

    def present_outcomes(self, ruled: bool | None, names: tuple[str, str], rule: Callable[..., object]) -> None:
        options = (("By the rules", None), (names[0], True), (names[1], False))
        self.outcomes.present([choice(text, ruled is value, partial(rule, outcome=value)) for text, value in options])

    def present_verdict(
        self,
        command: Bid | OpposedBid,
        sides: Sequence[Bid],
        working: str,
        cards: Sequence[Id],
        result: Callable[[Outcome], tuple[str, Tone]],
        verb: str,
    ) -> None:
        state, strict = self.table.live, self.table.preview(command)
        problems = strict.problems if isinstance(strict, Refusal) else ()
        # A waiver is for the problem that the FM saw, not for one that turns up later.
        seen, self._problems = self._problems, {(problem.code, problem.card) for problem in problems}
        standing = {code for code, _ in self._problems} - {code for code, _ in self._problems - seen}
        self.allow = tuple(code for code in self.allow if code in standing)
        outcome = self.table.preview(command, get_args(Code)) if problems else strict
        filled = all(box.amount.amount for box in self.boxes) and not any(cost.stopped for cost in self.costs)
        if filled and isinstance(outcome, Outcome):
            pairs = [(state.cards[card], outcome.state.cards[card]) for card in dict.fromkeys(cards)]
            self.verdict.present_numbers(working, pairs, result(outcome))
        else:
            self.verdict.present_numbers(working if filled else "Type a whole number, 1 or more.", [], ("", "text"))
        self.verdict.present_problems(problems if filled else (), self.allow)
        self.verdict.warning.say(
            " ".join(warning for side in sides for warning in warnings_for(state, side)) if filled else ""
        )
        clue = f"{FM_ONLY}: an unknown condition changes this cost, which is a clue. Untick it to give nothing away."
        self.verdict.clue.say(clue if any(gives_a_clue(state, side) for side in sides) else "")
        blocking = [problem.message for problem in problems if not (problem.waivable and problem.code in self.allow)]
        self.gist.tone = "danger" if blocking else "text"
        self.gist.setText(blocking[0] if blocking and filled else self.verdict.working.text().replace("\n", "; "))
        self.offer(verb, filled and not blocking)

    def make(self, command: Bid | OpposedBid, follow_up: Callable[[Outcome], Task | None]) -> None:
        """The rules check the bid again here, against the table as it now stands."""
        self.confirming = True
        try:
            outcome = self.table.do(command, self.allow)
        finally:
            self.confirming = False
        if outcome:
            if task := follow_up(outcome):
                self.desk.task_opened.emit(task)
            else:
                self.desk.task_closed.emit()
