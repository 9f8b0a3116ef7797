"""Takes the party's awards: tokens, goals met, and long-term damage restored."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.card_words import dotted
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task
from covenant_desktop.ui.widgets.amount_field import AmountField
from covenant_desktop.ui.widgets.buttons import Tick
from covenant_desktop.ui.widgets.layouts import STRETCH, column, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, LineLabel, elided, heading, literal, tip, title
from rules_core.model.cards import TOKENS, Card, Id
from rules_core.model.commands import Award
from rules_core.model.names import counted
from rules_core.model.state import State
from rules_core.play.awards import awardable
from rules_core.prepare.commands import Batch

_COLUMN = 58
_GOAL_WIDTH = 270


def _field(name: str, edited: Callable[[], object]) -> AmountField:
    field = AmountField(name, hint="0")
    field.setFixedWidth(_COLUMN)
    field.textEdited.connect(edited)
    return field


def _column_name(text: str) -> LineLabel:
    label = LineLabel(text, "muted", 11)
    label.setFixedWidth(_COLUMN)
    return label


class _AwardRow(QWidget):
    def __init__(self, typed: Award, edited: Callable[[], object]) -> None:
        super().__init__()
        self.who, self.is_benched = typed.who, False
        self._met = set(typed.goals)
        self._goals: list[str] = []
        self.name, self.has = LineLabel(bold=True), LineLabel(tone="muted", size=11)
        self.tokens, self.restores = _field("", edited), _field("", edited)
        self.tokens.present_amount(typed.tokens or None)
        self.restores.present_amount(typed.restores or None)
        keeping_room = self.restores.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        self.restores.setSizePolicy(keeping_room)
        self.ticks = Repeater(lambda index: Tick("", lambda met: self._meet(index, met, edited)), gap=0)
        top = row((column(self.name, self.has, gap=0), 1), self.tokens, self.restores)
        self.setLayout(column(top, self.ticks, gap=3))

    def _meet(self, index: int, met: bool, edited: Callable[[], object]) -> None:
        (self._met.add if met else self._met.discard)(self._goals[index])
        edited()

    def present(self, card: Card) -> None:
        tokens, hurt = card.counter(TOKENS), card.damage.long_term
        self._goals = [goal.name for goal in card.goals]
        self.is_benched = card.benched
        has = counted(tokens.count if tokens else 0, "token"), f"{hurt} long-term" if hurt else ""
        self.name.setText(card.name)
        self.has.setText(dotted(("benched" if card.benched else "", *has)))
        self.tokens.setAccessibleName(f"Tokens for {card.name}")
        self.restores.setAccessibleName(f"Long-term damage restored to {card.name}")
        self.restores.setVisible(bool(hurt))
        if not hurt:
            self.restores.present_amount(None)
        self.ticks.setVisible(bool(card.goals))
        for tick, goal in zip(self.ticks.sized(len(card.goals)), card.goals, strict=True):
            tick.setText(literal(elided(f"Met the {goal.due}'s goal: {goal.name}", _GOAL_WIDTH)))
            tick.setToolTip(tip(goal.name))
            tick.setAccessibleName(f"{card.name} met the goal {goal.name}")
            tick.setChecked(goal.name in self._met)

    @property
    def award(self) -> Award:
        met = tuple(name for name in self._goals if name in self._met)
        return Award(self.who, self.tokens.amount or 0, met, self.restores.amount or 0)


class Awards(QWidget):
    """This has a row for each of the party. A row keeps what was typed in it while its character drops out."""

    def __init__(self, desk: Desk, edited: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._edited = desk, edited
        self._rows: dict[Id, _AwardRow] = {}
        self._shown: list[_AwardRow] = []
        self.everyone, self._column = _field("Tokens for everyone", self._give_everyone), column(gap=10)
        self._restoring = _column_name("")
        self.setLayout(
            column(
                row(heading("Awards"), STRETCH, _column_name("Tokens"), self._restoring),
                row((LineLabel("Everyone", "muted"), 1), self.everyone, _column_name("")),
                self._column,
                gap=6,
            )
        )
        desk.task_closed.connect(self._forget)

    def _forget(self) -> None:
        if self._shown:
            self._desk.typed_awards = ()

    def _give_everyone(self) -> None:
        for award_row in self._shown:
            if not award_row.is_benched:
                award_row.tokens.present_amount(self.everyone.amount)
        self._edited()

    def _follow_the_bench(self, award_row: _AwardRow, benched: bool) -> None:
        """Takes everyone's tokens from one who is now benched, and gives them to one who is back, unless retyped."""
        had, has = (None, self.everyone.amount) if award_row.is_benched else (self.everyone.amount, None)
        if benched != award_row.is_benched and award_row.tokens.amount == had:
            award_row.tokens.present_amount(has)

    def present(self, state: State) -> None:
        party, typed = awardable(state), {award.who: award for award in self._desk.typed_awards}
        for card in party:
            if card.id not in self._rows:
                self._rows[card.id] = _AwardRow(typed.get(card.id, Award(card.id)), self._edited)
                self._column.addWidget(self._rows[card.id])
            self._follow_the_bench(self._rows[card.id], card.benched)
            self._rows[card.id].present(card)
        self._shown = [self._rows[card.id] for card in party]
        for award_row in self._rows.values():
            award_row.setVisible(award_row in self._shown)
        self._restoring.setText("Restore" if any(card.damage.long_term for card in party) else "")
        self.setVisible(bool(party))
        self._desk.typed_awards = self.commands

    @property
    def is_mistyped(self) -> bool:
        fields = self.everyone, *(field for each in self._shown for field in (each.tokens, each.restores))
        return any(field.stopped or (field.text() and field.amount is None) for field in fields)

    @property
    def commands(self) -> tuple[Award, ...]:
        return tuple(each.award for each in self._shown if each.award != Award(each.who))


class GivingAwards(Task):
    """This gives awards at any other time than a chapter's end."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.awards = Awards(desk, self.refresh)
        self.first = self.awards.everyone
        about = Label("A goal that is met leaves its card. One undo takes it all back.", "muted")
        self.lay_out([title("Give awards"), about], [self.awards], [self.buttons])

    def refresh(self) -> None:
        self.awards.present(self.table.state)
        self.outlasts_selection = bool(self.awards.commands)
        self.offer("Give them", self.awards.commands and not self.awards.is_mistyped)

    def confirm(self) -> None:
        if self.table.do(Batch("Give awards", self.awards.commands)):
            self.desk.task_closed.emit()
