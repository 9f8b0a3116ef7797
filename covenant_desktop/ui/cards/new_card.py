"""A new character or item. Only a name and Discipline are required."""

from functools import partial

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task, labelled
from covenant_desktop.ui.widgets.buttons import Tick
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.fields import AmountField, TextField
from covenant_desktop.ui.widgets.layouts import row
from covenant_desktop.ui.widgets.text import Label, heading, title
from rules_core.model.cards import ITEM_FORMS, PARTY, Card, CardType, Id, ItemForm, Place, Tie
from rules_core.model.names import fold
from rules_core.prepare.commands import NEW, Add

_STARTING_TIES = (Tie(),) * 3


class NewCard(Task):
    def __init__(self, desk: Desk, card_type: CardType, holder: Id | None = None) -> None:
        super().__init__(desk)
        state, character = desk.table.state, card_type == "character"
        self.card_type = card_type
        self.place = Place(next((thing for thing in desk.selection if thing in state.areas), None), holder)
        sides = dict.fromkeys([PARTY, "foes", *(fold(card.side) for card in state.characters() if card.side.strip())])
        self._options: list[str] = [*sides] if character else [*ITEM_FORMS]
        self._chosen = self._options[0]
        self.first = self.card_name = TextField("Name")
        self.discipline = AmountField("Discipline", least=1)
        self.discipline.present_amount(sum(tie.discipline for tie in _STARTING_TIES) if character else 100)
        self.options = ChipRow("Side" if character else "Kind")
        self.hidden = Tick("Hidden from the players")
        self.partys = Tick("The party's, even if none of them holds it")
        self.card_name.textEdited.connect(self.refresh)
        self.discipline.textEdited.connect(self.refresh)
        self.lay_out(
            [title(f"New {card_type}")],
            [
                row((labelled("Name", self.card_name), 3), (labelled("Discipline", self.discipline), 1)),
                heading(self.options.accessibleName()),
                self.options,
                heading(""),
                self.hidden,
                *([] if character else [self.partys]),
                Label("Everything else can be filled in on its card, now or in mid-scene.", "muted", 12),
            ],
            [self.buttons],
        )

    def _choose(self, option: str) -> None:
        self._chosen = option
        self.refresh()

    def refresh(self) -> None:
        self.options.present(
            [choice(o.capitalize(), o == self._chosen, partial(self._choose, o)) for o in self._options]
        )
        self.offer("Add", self.card_name.text().strip() and self.discipline.amount)

    def confirm(self) -> None:
        discipline, character = self.discipline.amount or 0, self.card_type == "character"
        new_player = self._chosen == PARTY and discipline == sum(tie.discipline for tie in _STARTING_TIES)
        form: ItemForm = next((each for each in ITEM_FORMS if each == self._chosen and not character), "gear")
        card = Card(
            NEW,
            self.card_type,
            self.card_name.text(),
            discipline,
            side=self._chosen if character else PARTY * self.partys.isChecked(),
            hidden=self.hidden.isChecked(),
            ties=_STARTING_TIES if new_player else (),
            form=form,
            category="" if form == "gear" else form,
            place=self.place,
        )
        if outcome := self.table.do(Add(cards=(card,))):
            self.desk.select(outcome.created)
            self.desk.focus_asked.emit("edit")
