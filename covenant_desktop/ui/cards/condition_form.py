"""Adding a condition or a flaw, or changing one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from covenant_desktop.resources import pick_list
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task, labelled
from covenant_desktop.ui.widgets.buttons import Tick
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.fields import AmountField, Picker, TextField
from covenant_desktop.ui.widgets.layouts import column, row
from covenant_desktop.ui.widgets.text import Label, title
from rules_core.model.cards import CONDITION_KINDS, Condition, ConditionKind, Drain, Id, named_briefly
from rules_core.model.commands import AddCondition, EditCondition
from rules_core.model.damage import TIER_NAMES, TIERS
from rules_core.model.names import fold


def _suggestions(for_item: bool) -> dict[str, ConditionKind]:
    if for_item:
        return dict.fromkeys(pick_list("flaws"), "physical")
    return {name: kind for kind in CONDITION_KINDS for name in pick_list(f"{kind}_conditions")}


class ConditionForm(QWidget):
    edited = Signal()

    def __init__(self, start: Condition, for_item: bool, hard_as_the_bid: bool = False) -> None:
        super().__init__()
        self._start, self._suggested = start, _suggestions(for_item)
        self.name = TextField("Condition", hint="Pick one, or type any name", suggest=lambda: self._suggested)
        self.picks = ChipRow("Common conditions", size=11)
        self.kind = Picker("Kind")
        self.identify, self.remove = (
            AmountField("Difficulty to identify"),
            AmountField("Difficulty to remove", hint="same"),
        )
        self.disadvantages, self.drain = AmountField("Disadvantages", hint="0"), AmountField("Drain", hint="0")
        self.drain_tier = Picker("Tier of the drain")
        self.known = Tick("Known: it is obvious, or its cause was seen", checked=start.known)
        self.name.present(start.name)
        self.kind.present([(kind.capitalize(), kind) for kind in CONDITION_KINDS], start.kind)
        self.identify.present_amount(start.difficulty)
        self.remove.present_amount(None if start.remove_difficulty == start.difficulty else start.remove_difficulty)
        self.disadvantages.present_amount(start.disadvantages or None)
        self.drain.present_amount(start.drain.amount if start.drain else None)
        self.drain_tier.present([(TIER_NAMES[t].capitalize(), t) for t in TIERS], start.drain and start.drain.tier)
        difficulties = () if hard_as_the_bid else (("To identify", self.identify), ("To remove", self.remove))
        self.setLayout(
            column(
                self.name,
                self.picks,
                row((labelled("Kind", self.kind), 4), *((labelled(*pair), 3) for pair in difficulties)),
                row(
                    (labelled("Disadvantages", self.disadvantages), 4),
                    (labelled("Drain a turn", self.drain), 3),
                    (labelled("of damage", self.drain_tier), 4),
                ),
                self.known,
                gap=8,
            )
        )
        self.name.textChanged.connect(self._named)
        for field in (self.identify, self.remove, self.disadvantages, self.drain):
            field.textEdited.connect(self.edited)
        for chosen in (self.kind.activated, self.drain_tier.activated, self.known.clicked):
            chosen.connect(self.edited)
        self._show_picks()

    def _show_picks(self) -> None:
        typed = fold(self.name.text())
        self.picks.present([choice(name, fold(name) == typed, partial(self._pick, name)) for name in self._suggested])

    def _pick(self, name: str) -> None:
        self.name.setText(name)
        self.name.setFocus()

    def _named(self, text: str) -> None:
        if kind := {fold(name): kind for name, kind in self._suggested.items()}.get(fold(text)):
            self.kind.setCurrentIndex(CONDITION_KINDS.index(kind))
        self._show_picks()
        self.edited.emit()

    @property
    def condition(self) -> Condition | None:
        """None until the form is complete."""
        identify, removal, drain = self.identify.amount, self.remove.amount, self.drain.amount
        mistyped = any(field.stopped for field in (self.remove, self.disadvantages, self.drain))
        if not self.name.text().strip() or identify is None or mistyped:
            return None
        return replace(
            self._start,
            name=self.name.text(),
            kind=self.kind.value,
            difficulty=identify,
            remove_difficulty=identify if removal is None else removal,
            known=self.known.isChecked(),
            disadvantages=self.disadvantages.amount or 0,
            drain=Drain(drain, self.drain_tier.value) if drain else None,
        )


class ConditionTask(Task):
    def __init__(self, desk: Desk, targets: tuple[Id, ...], changing: Condition | None = None) -> None:
        super().__init__(desk)
        self.targets, self.changing = targets, changing
        cards = [desk.table.state.cards[target] for target in targets]
        noun = "condition" if cards[0].is_character else "flaw"
        self.form = ConditionForm(changing or Condition("", 10, 10), not cards[0].is_character)
        self.form.edited.connect(self.refresh)
        self.first = self.form.name
        top = [title(f"{'Change' if changing else 'Add'} a {noun}"), Label(f"On {named_briefly(cards)}", "muted")]
        self.lay_out([*top], [self.form], [self.buttons])

    def refresh(self) -> None:
        self.offer("Change it" if self.changing else "Add it", self.form.condition)

    def confirm(self) -> None:
        if condition := self.form.condition:
            change = EditCondition(self.targets[0], self.changing.name, condition) if self.changing else None
            if self.table.do(change or AddCondition(self.targets, condition)):
                self.desk.task_closed.emit()
