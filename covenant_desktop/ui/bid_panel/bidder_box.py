"""One side of a bid: the amount, traits and gear put on it, and its advantages and disadvantages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.card_words import spendable_chip
from covenant_desktop.presentation.chips import FM_ONLY, ChipLook
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import ENTER, Button, Tick
from covenant_desktop.ui.widgets.chips import ChipRow, Offer
from covenant_desktop.ui.widgets.fields import AmountField, TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, Part, column, framed, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, heading, literal, restyle, tip
from covenant_desktop.ui.widgets.theme import font, metrics
from rules_core.bids.kinds import KINDS
from rules_core.bids.modifiers import Line
from rules_core.bids.pricing import Price
from rules_core.bids.proposals import most_affordable, trait_hint
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Bid, Bidder, Extra
from rules_core.model.names import counted, fold
from rules_core.model.state import State
from rules_core.play.cooldowns import Spendable, as_gear

_SOURCES = {"trait": "trait", "stunt": "house rule", "table": "rule", "judged": "your call", "extra": "yours"}


def toggled(things: tuple[Any, ...], thing: Any) -> tuple[Any, ...]:
    return tuple(each for each in things if each != thing) if thing in things else (*things, thing)


def _usable(state: State, actor: Id) -> list[Card]:
    """The actor's gear, and whatever xi rides in."""
    return state.gear_of(actor) + [card for card in [*state.with_holders(actor)][1:] if not card.is_character]


def still_possible(state: State, bidder: Bidder) -> Bidder:
    """Without the traits and gear that the actor has lost since they were chosen."""
    actor = state.cards[bidder.actor]
    using = bidder.using if any(item.id == bidder.using for item in _usable(state, actor.id)) else None
    return replace(bidder, traits=tuple(name for name in bidder.traits if actor.trait(name)), using=using)


class _LineRow(QWidget):
    def __init__(self, desk: Desk, toggle: Callable[[Line], object]) -> None:
        super().__init__()
        self.line = Line("", "", 0)
        self.tick = Tick("", lambda _: toggle(self.line))
        self.tick.setMinimumWidth(40)
        self.source = Button("", lambda: desk.rule_asked.emit(self.line.key.partition(":")[0]), look="link")
        self.source.setFont(font(11))
        self.setLayout(row((self.tick, 1), self.source, gap=2))

    def present(self, line: Line) -> None:
        self.tick.setChecked(line.ticked)
        if line != self.line:
            self.line = line
            sign = ("+" if line.weight > 0 else "–") + (str(abs(line.weight)) if abs(line.weight) > 1 else "")
            source = FM_ONLY if line.secret else _SOURCES[line.origin]
            room = 262 - metrics(11).horizontalAdvance(source)
            self.tick.setText(literal(metrics().elidedText(f"{sign}  {line.text}", Qt.TextElideMode.ElideRight, room)))
            self.tick.setToolTip(tip(line.text))
            self.tick.setAccessibleName(line.text)
            self.source.setText(source)
            self.source.explain(f"The rule for {line.text}", "Read the rule")
            restyle(self.source, "tone", "secret" if line.secret else "")


class BidderBox(QWidget):
    """`change` takes new values for the bidder's fields. `middle` goes between the traits and the lines."""

    def __init__(
        self,
        desk: Desk,
        change: Callable[..., object],
        middle: QWidget | None = None,
        drop_stunt: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__()
        self.desk, self._change, self._drop_stunt = desk, change, drop_stunt
        self.bidder = Bidder(0, 1)
        self.typed = False  # the FM has set the amount, so the app no longer proposes one
        self.amount = AmountField("Bid", least=1)
        self.amount.setFont(font(21, title=True))
        self.amount.setFixedSize(92, 40)
        self.amount.textEdited.connect(self._typed)
        self.amounts, self.traits = ChipRow("Amounts", size=11), ChipRow("Traits and gear")
        self.hint = Label(tone="muted", size=11)
        self._traits_heading, self._totals = heading("Traits and gear"), heading("")
        self.lines = Repeater(lambda _: _LineRow(desk, self._toggle), gap=0)
        self.extra = TextField("Name of another advantage or disadvantage", hint="What is it?")
        adding = (
            Button(text, partial(self._add_extra, weight), look="link")
            for text, weight in (("+ Helps", 1), ("– Hinders", -1))
        )
        self._extra_row = framed(row((self.extra, 1), *adding, gap=2))
        self._another = Button("Add another…", self._ask_for_extra, look="link")
        parts: list[Part] = [
            row(self.amount, (self.amounts, 1), gap=8),
            self._traits_heading,
            self.traits,
            self.hint,
        ]
        self.setLayout(
            column(
                *parts,
                *([middle] if middle else []),
                self._totals,
                self.lines,
                row(self._another, STRETCH),
                self._extra_row,
                gap=4,
            )
        )
        self._extra_row.hide()

    def _typed(self) -> None:
        self.typed = True
        self._change(amount=self.amount.amount or self.bidder.amount)

    def set_amount(self, amount: int, typed: bool = True) -> None:
        self.typed = typed
        self.amount.present_amount(amount)
        if self.amount.hasFocus():
            self.amount.selectAll()
        if typed:
            self._change(amount=amount)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a line that is being named must not confirm the bid without it."""
        if event.key() in ENTER and self.extra.hasFocus():
            self.focusNextChild()
        else:
            event.ignore()

    def _ask_for_extra(self) -> None:
        self._extra_row.show()
        self.extra.setFocus()

    def _add_extra(self, weight: int) -> None:
        name = self.extra.text().strip() or ("The FM's advantage" if weight > 0 else "The FM's disadvantage")
        self.extra.clear()
        self.amount.setFocus()
        self._extra_row.hide()
        self._change(extras=(*self.bidder.extras, Extra(name, weight)))

    def _toggle(self, line: Line) -> None:
        bidder, detail = self.bidder, line.key.partition(":")[2]
        if line.origin == "trait":
            self._change(traits=tuple(name for name in bidder.traits if fold(name) != fold(detail)))
        elif line.origin == "extra":
            self._change(extras=bidder.extras[: int(detail)] + bidder.extras[int(detail) + 1 :])
        elif line.origin == "judged":
            self._change(tick=toggled(bidder.tick, line.key))
        elif line.origin == "table":
            self._change(untick=toggled(bidder.untick, line.key))
        elif self._drop_stunt:
            self._drop_stunt(int(detail))

    def _offer(self, thing: Spendable, chosen: bool, hint: str, **change: Any) -> Offer:
        look = spendable_chip(self.desk.table.live, self.bidder.actor, thing, hint)
        return Offer(look._replace(tone="accent", filled=True) if chosen else look, partial(self._change, **change))

    def present(self, bid: Bid, price: Price, useful: tuple[ChipLook, int] | None = None) -> None:
        """`useful` is an amount worth offering, besides the most that the actor can pay."""
        state = self.desk.table.live
        self.bidder = bidder = bid.bidder
        actor, most = state.cards[bidder.actor], most_affordable(state, bid)
        amounts = [*([useful] if useful else []), *([(ChipLook(f"Most I can pay: {most}"), most)] if most else [])]
        self.amounts.present([Offer(look, partial(self.set_amount, amount)) for look, amount in amounts])
        suggested, traits = set(map(fold, KINDS[bid.kind].traits)), []
        for trait in sorted(actor.traits, key=lambda trait: fold(trait.name) not in suggested):
            fits = fold(trait.name) in suggested
            label = f"{trait.name} ({trait.rating})" if state.rules.traits == "points" else trait.name
            thing, hint = (
                Spendable(trait.name, label, trait.cooldown),
                "Suggested for this bid" if fits else "Any trait may be used",
            )
            offer = self._offer(thing, trait.name in bidder.traits, hint, traits=toggled(bidder.traits, trait.name))
            traits.append(
                offer._replace(look=offer.look._replace(tone="accent")) if fits and trait.cooldown == "ready" else offer
            )
        usable = _usable(state, actor.id)
        self.traits.present(
            traits
            + [
                self._offer(
                    replace(as_gear(item), name=f"Using {item.name}"),
                    item.id == bidder.using,
                    "It must be ready, and is not spent",
                    using=None if item.id == bidder.using else item.id,
                )
                for item in usable
            ]
        )
        self._traits_heading.setVisible(bool(traits or usable))
        self.traits.setVisible(bool(traits or usable))
        self.hint.say(trait_hint(state, bid) or "")
        self._totals.setText(
            f"{counted(price.advantages, 'advantage')}, {counted(price.disadvantages, 'disadvantage')}".upper()
        )
        for line_row, line in zip(self.lines.sized(len(price.lines)), price.lines, strict=True):
            line_row.present(line)
