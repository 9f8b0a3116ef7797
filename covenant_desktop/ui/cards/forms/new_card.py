"""Adds a new character or item. Only a name and Discipline are required."""

from functools import partial

from covenant_desktop.presentation.card_words import capitalised
from covenant_desktop.presentation.gear_words import gear_words
from covenant_desktop.ui.desk.desk import KEEPS_THE_PLAN, Desk
from covenant_desktop.ui.desk.panel import Task, labelled
from covenant_desktop.ui.widgets.amount_field import AmountField
from covenant_desktop.ui.widgets.buttons import Button, Tick
from covenant_desktop.ui.widgets.chips import ChipRow, Offer, choice
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import Part, column, framed, row
from covenant_desktop.ui.widgets.text import Label, heading, title
from rules_core.model.cards import (
    BOARDED_FORMS,
    ITEM_FORMS,
    PARTY,
    STANCES,
    Card,
    CardType,
    Id,
    ItemForm,
    Place,
    Stance,
    Tie,
)
from rules_core.model.commands import Command, Joining
from rules_core.model.names import fold
from rules_core.model.templates import TEMPLATES, Template
from rules_core.prepare.adding import likely_side
from rules_core.prepare.commands import NEW, Add
from rules_core.prepare.staging import casting

_STARTING_TIES = (Tie(),) * 3
_TO_THE_PARTY, _AS_A_FOE = "Add to the party", "Add as a foe"
_USUAL_STANCES: dict[str, Stance] = {"foes": "foe", "allies": "friend"}


class NewCard(Task):
    def __init__(self, desk: Desk, card_type: CardType, holder: Id | None = None) -> None:
        super().__init__(desk)
        self.setProperty(KEEPS_THE_PLAN, True)
        state, character = desk.table.state, card_type == "character"
        self.card_type = card_type
        self.place = Place(next((thing for thing in desk.selection if thing in state.areas), None), holder)
        sides = dict.fromkeys([PARTY, "foes", *(fold(card.side) for card in state.characters() if card.side.strip())])
        self._options: list[str] = [*sides] if character else [*ITEM_FORMS]
        self._chosen = likely_side(state, bool(desk.staging)) if character else self._options[0]
        self.first = self.card_name = TextField("Name")
        self.discipline = AmountField("Discipline", least=1)
        self.discipline.present_amount(sum(tie.discipline for tie in _STARTING_TIES) if character else 100)
        self.options = ChipRow("Side" if character else "Kind")
        self.stances = ChipRow("Stance")
        self._stance_part = framed(column(heading("Stance, which players see in place of the side"), self.stances))
        self._chosen_stance: Stance | None = None
        self.templates = ChipRow("Start from")
        self._template: Template | None = None
        from_template: list[Part] = [heading("Start from"), self.templates]
        self.hidden = Tick("Hidden from the players")
        self.partys = Tick("The party's, even if none of them holds it", lambda _: self.refresh())
        self._as_a_foe = Button(_AS_A_FOE, partial(self._add_to, "foes"))
        self._to_the_party = Button(_TO_THE_PARTY, partial(self._add_to, PARTY))
        self.who_sees = Label(tone="muted", size=12)
        self.card_name.textEdited.connect(self.refresh)
        self.discipline.textEdited.connect(self.refresh)
        self.lay_out(
            [title(f"New {card_type}")],
            [
                row((labelled("Name", self.card_name), 3), (labelled("Discipline", self.discipline), 1)),
                heading(self.options.accessibleName()),
                self.options,
                *([self.who_sees, self._stance_part] if character else from_template),
                heading(""),
                self.hidden,
                *([] if character else [self.partys]),
                Label("Everything else can be filled in on its card, now or in mid-scene.", "muted", 12),
            ],
            [self._as_a_foe, self.buttons, self._to_the_party],  # so a foe's button is always above the party's
        )

    def _choose(self, option: str) -> None:
        self._chosen = option
        self.refresh()

    def _choose_stance(self, stance: Stance) -> None:
        self._chosen_stance = stance
        self.refresh()

    def _stance(self) -> Stance | None:
        """Gives an outsider's stance: the chosen one, or else the side's usual, or that of its newest member."""
        if self.card_type != "character" or self._chosen == PARTY:
            return None
        alike = (card.stance for card in reversed(self.table.state.characters()) if fold(card.side) == self._chosen)
        return self._chosen_stance or _USUAL_STANCES.get(self._chosen) or next(filter(None, alike), "foe")

    def _start_from(self, template: Template) -> None:
        """Starts from a template, or on a second click takes it off. A name or a Discipline that the FM typed stays."""
        self._template = None if template is self._template else template
        if self._template:
            item = template.item(NEW, self.place)
            self._chosen = self._chosen if self._chosen in BOARDED_FORMS else item.form
            if not self.card_name.isModified() or not self.card_name.text():
                self.card_name.present(item.name)
            if not self.discipline.isModified():
                self.discipline.present_amount(item.discipline)
        self.refresh()

    def _template_offer(self, template: Template) -> Offer:
        numbers = capitalised(gear_words(template.weapon, template.armour))
        return choice(template.name, template is self._template, partial(self._start_from, template), numbers)

    def refresh(self) -> None:
        self.templates.present([] if self.card_type == "character" else [*map(self._template_offer, TEMPLATES)])
        self.options.present(
            [choice(o.capitalize(), o == self._chosen, partial(self._choose, o)) for o in self._options]
        )
        outsider = self.card_type == "character" and self._chosen != PARTY
        stance = self._stance()
        self.stances.present([choice(s.capitalize(), s == stance, partial(self._choose_stance, s)) for s in STANCES])
        self._stance_part.setEnabled(outsider)
        is_gear = self.card_type == "item" and self._chosen not in BOARDED_FORMS
        is_loot = bool(is_gear and self.desk.staging and self.place.holder is None and not self.partys.isChecked())
        if is_loot == self.hidden.isEnabled():  # a plan's loot is always hidden
            self.hidden.setChecked(is_loot)
            self.hidden.setEnabled(not is_loot)
        verb = "Add"
        if self.card_type == "character":
            to_others = _AS_A_FOE if (self._chosen, stance) == ("foes", "foe") else f"Add to {self._chosen}"
            verb = to_others if outsider else _TO_THE_PARTY
            self.who_sees.setText(
                "Players see an outsider only once xi is in play."
                if outsider
                else "Players see the whole sheet of whoever is of the party, at once."
            )
        self.offer(verb, self.card_name.text().strip() and self.discipline.amount)
        self._as_a_foe.setVisible(self.card_type == "character" and not outsider)
        self._to_the_party.setVisible(outsider)
        for button in (self._as_a_foe, self._to_the_party):
            button.setEnabled(self.go.isEnabled())

    def _add_to(self, side: str) -> None:
        self._chosen, self._chosen_stance = side, None
        self.confirm()

    def confirm(self) -> None:
        discipline, character = self.discipline.amount or 0, self.card_type == "character"
        new_player = self._chosen == PARTY and discipline == sum(tie.discipline for tie in _STARTING_TIES)
        form: ItemForm = next((each for each in ITEM_FORMS if each == self._chosen and not character), "gear")
        card = Card(
            NEW,
            self.card_type,
            self.card_name.text(),
            discipline,
            side=self._chosen if character else PARTY if self.partys.isChecked() else "",
            hidden=self.hidden.isChecked(),
            stance=self._stance(),
            ties=_STARTING_TIES if new_player else (),
            form=form,
            category="" if form == "gear" else form,
            place=self.place,
        )
        if self._template:
            card = self._template.fitted_to(card)
        add, state = Add(cards=(card,)), self.table.state
        command: Command = Joining(add)
        if self.desk.staging and card.side != PARTY:
            command = casting(state, state.plans[self.desk.staging], [card], self.place)
        if outcome := self.table.do(command):
            self.desk.select(outcome.created)
            self.desk.focus_asked.emit("edit")
