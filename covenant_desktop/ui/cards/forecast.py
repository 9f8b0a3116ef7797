"""What a typed number would do to free Discipline, said before it is entered."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Slot

from covenant_desktop.controller.table import Table
from covenant_desktop.ui.widgets.fields import AmountField
from covenant_desktop.ui.widgets.text import Label
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Command, CorrectDamage
from rules_core.model.damage import Tier
from rules_core.model.outcome import Refusal
from rules_core.play.hits import free_change, status_change
from rules_core.prepare.commands import Edit

Entering = Callable[[Card, int], Command]  # what a number in one of a card's fields asks for


class Forecast(Label):
    def __init__(self, table: Table) -> None:
        super().__init__(size=12, bold=True)
        self._table = table
        self._watched: list[tuple[AmountField, Id, Entering]] = []
        self.setAccessibleName("What it would do")
        self.hide()

    def tell(self, command: Command | None, cards: list[Card]) -> None:
        result = self._table.preview(command) if command and self._table.past is None else None
        if result is None:
            self.say("")
        elif isinstance(result, Refusal):
            self.say(result.message, "danger")
        else:
            pairs = [(card, result.state.cards[card.id]) for card in cards]
            lines = (f"{old.name}: {free_change(old, new)}.{status_change(old, new)}" for old, new in pairs)
            falls = any(new.status not in (old.status, "active") for old, new in pairs)
            self.say("\n".join(lines), "danger" if falls else "warn")

    def maximum_field(self, name: str, card_id: Id) -> AmountField:
        def save(amount: int | None) -> None:
            if amount is not None:
                self._table.edit(Card, card_id, lambda card: replace(card, discipline=amount))

        return self._watch(AmountField(name, save), card_id, lambda card, n: Edit(replace(card, discipline=n)))

    def tier_field(self, name: str, card_id: Id, tier: Tier) -> AmountField:
        def correction(card: Card, amount: int) -> Command:
            return CorrectDamage(card.id, card.damage.plus(tier, amount - card.damage.of(tier)))

        def save(amount: int | None) -> None:
            card = self._table.state.cards.get(card_id)
            if card and amount is not None and amount != card.damage.of(tier):
                self._table.do(correction(card, amount))

        return self._watch(AmountField(name, save), card_id, correction)

    def _watch(self, field: AmountField, card_id: Id, entering: Entering) -> AmountField:
        self._watched.append((field, card_id, entering))
        field.textChanged.connect(self.refresh)
        field.textEdited.connect(self.refresh)  # a stopped key changes no text
        return field

    def forget_fields(self) -> None:
        self._watched.clear()

    @Slot()
    def refresh(self) -> None:
        for field, card_id, entering in self._watched:
            if field.unsaved and field.amount is not None and (card := self._table.state.cards.get(card_id)):
                self.tell(entering(card, field.amount), [card])
                return
        self.say("")
