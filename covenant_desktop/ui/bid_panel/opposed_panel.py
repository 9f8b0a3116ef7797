"""An opposed bid: both sides pay, and a draw goes to the defender."""

from dataclasses import replace
from functools import partial
from typing import Any

from covenant_desktop.presentation.chips import ChipLook, Tone
from covenant_desktop.ui.bid_panel.aftermath import Aftermath
from covenant_desktop.ui.bid_panel.bidder_box import BidderBox, still_possible
from covenant_desktop.ui.bid_panel.bidding import OPPOSED, Bidding, Switch
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import Part, column, framed
from covenant_desktop.ui.widgets.text import Line
from covenant_desktop.ui.widgets.theme import font
from rules_core.bids.pricing import price_of, sides_of
from rules_core.model.commands import OpposedBid
from rules_core.model.outcome import Outcome

_SIDES = ("attacker", "defender")


class OpposedPanel(Bidding):
    def __init__(self, desk: Desk, bid: OpposedBid, switch: Switch) -> None:
        super().__init__(desk, switch)
        self.bid = bid
        self.names = [Line(bold=True) for _ in _SIDES]
        purpose = TextField("What for", hint="What for: attack, grapple, hack…")
        purpose.textEdited.connect(lambda text: self.change(name=text.strip()))
        body: list[Part] = []
        for side, name in zip(_SIDES, self.names, strict=True):
            self.boxes.append(box := BidderBox(desk, partial(self.change_side, side)))
            box.amount.setAccessibleName(f"{side.capitalize()}'s bid")
            box.set_amount(getattr(bid, side).amount, typed=False)
            body.append(framed(column(name, box, gap=4), "header"))
        rule = Button("Rules", lambda: desk.rule_asked.emit(OPPOSED), look="link", name="The rules of opposed bids")
        rule.setFont(font(11))
        costs = {f"{side.capitalize()}'s cost": partial(self.change_side, side) for side in _SIDES}
        self.lay_out_bid([*body, purpose], dict(costs), rule)

    def change(self, **fields: Any) -> None:
        self.bid = replace(self.bid, **fields)
        self.refresh()

    def change_side(self, side: str, **fields: Any) -> None:
        self.change(**{side: replace(getattr(self.bid, side), **fields)})

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # The two amounts come first: most opposed bids need nothing else.
        attack, defence = (box.amount for box in self.boxes)
        if forwards and attack.hasFocus() and not self.boxes[1].typed:
            defence.setFocus()
            defence.selectAll()
            return True
        return super().focusNextPrevChild(forwards)

    def _result(self, outcome: Outcome) -> tuple[str, Tone]:
        bid = self.bid
        winner = self.table.live.cards[(bid.attacker if outcome.succeeded else bid.defender).actor]
        why = (
            ", by your ruling"
            if bid.outcome is not None
            else " the draw" * (bid.attacker.amount == bid.defender.amount)
        )
        return f"{winner.name} wins{why}.", "accent" if outcome.succeeded else "warn"

    def refresh(self) -> None:
        state, bid = self.table.live, self.bid
        if self.confirming or self.give_up_without(bid.attacker.actor, bid.defender.actor):
            return
        self.bid = bid = replace(
            bid, attacker=still_possible(state, bid.attacker), defender=still_possible(state, bid.defender)
        )
        sides = sides_of(bid)
        attacker, defender = cards = [state.cards[side.bidder.actor] for side in sides]
        prices = [price_of(state, side) for side in sides]
        winning = (bid.defender.amount + 1, bid.attacker.amount)
        for index, verb in enumerate(("attacks", "defends")):
            self.names[index].setText(f"{cards[index].name} {verb}")
            self.boxes[index].present(
                sides[index], prices[index], (ChipLook(f"Wins at {winning[index]}"), winning[index])
            )
        self.heading.setText(f"{attacker.name} opposes {defender.name}")
        self.present_kinds(OPPOSED, attacker.id, (defender.id,))
        self.present_outcomes(bid.outcome, ("Attacker wins", "Defender wins"), self.change)
        working = "\n".join(
            f"{card.name} bids{price.working.removeprefix('Bid')}" for card, price in zip(cards, prices, strict=True)
        )
        self.present_verdict(bid, sides, working, [attacker.id, defender.id], self._result, "Oppose")

    def confirm(self) -> None:
        def aftermath(outcome: Outcome) -> Aftermath:
            winner, loser = (self.bid.attacker, self.bid.defender)[:: 1 if outcome.succeeded else -1]
            return Aftermath(self.desk, winner, (loser.actor,))

        self.make(self.bid, aftermath)
