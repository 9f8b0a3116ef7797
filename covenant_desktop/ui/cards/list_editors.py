"""The parts of a card that are lists: Ties, abilities and uses."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.fields import AmountField, Picker, TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.repeater import Repeater
from rules_core.model.cards import COOLDOWN_OF, Ability, Tie, Use
from rules_core.model.names import unique_name

T = TypeVar("T", Tie, Use, Ability)
Change = Callable[..., object]


class EntryRow(QWidget, Generic[T]):
    def __init__(self, change: Change, remove: Callable[[], object], noun: str) -> None:
        super().__init__()
        self.name = TextField(
            f"{noun}'s name", lambda text: change(name=text), "Who or what xi cares for" if noun == "Tie" else ""
        )
        self.remove = Button("", remove, icon="x", look="icon", name=f"Remove this {noun}")

    def present(self, entry: T) -> None:
        self.name.present(entry.name)


class ListEditor(QWidget, Generic[T]):
    def __init__(
        self,
        add_text: str,
        make_row: Callable[[Change, Callable[[], object]], EntryRow[T]],
        fresh: Callable[[list[str]], T],
        save: Callable[[tuple[T, ...]], object],
    ) -> None:
        super().__init__()
        self.entries: tuple[Any, ...] = ()
        self._fresh: Callable[[list[str]], T] = fresh
        self._save: Callable[[tuple[T, ...]], object] = save
        self.rows: Repeater[EntryRow[T]] = Repeater(
            lambda index: make_row(lambda **fields: self._change(index, fields), lambda: self._remove(index))
        )
        self.setLayout(column(self.rows, row(Button(add_text, self.add, icon="plus", look="link"), STRETCH), gap=2))

    def _change(self, index: int, fields: dict[str, Any]) -> object:
        return self._save(
            tuple(replace(entry, **fields) if n == index else entry for n, entry in enumerate(self.entries))
        )

    def _remove(self, index: int) -> None:
        self._save(self.entries[:index] + self.entries[index + 1 :])

    def add(self) -> None:
        if self._save((*self.entries, self._fresh([entry.name for entry in self.entries]))):
            self.rows.rows[-1].name.setFocus()
            self.rows.rows[-1].name.selectAll()

    def present(self, entries: tuple[T, ...]) -> None:
        self.entries = entries
        for entry_row, entry in zip(self.rows.sized(len(entries)), entries, strict=True):
            entry_row.present(entry)


class _TieRow(EntryRow[Tie]):
    def __init__(self, change: Change, remove: Callable[[], object]) -> None:
        super().__init__(change, remove, "Tie")
        self.discipline = AmountField(
            "Tie's Discipline", lambda amount: amount is not None and change(discipline=amount)
        )
        self.setLayout(row((self.name, 1), self.discipline, self.remove, gap=3))

    def present(self, entry: Tie) -> None:
        super().present(entry)
        self.discipline.present_amount(entry.discipline)


class _UseRow(EntryRow[Use]):
    def __init__(self, change: Change, remove: Callable[[], object]) -> None:
        super().__init__(lambda name: name and change(name=name), remove, "Use")
        self.way = Picker("Way of spending", lambda way: change(way=way))
        self.text = TextField("What the use does", lambda text: change(text=text), "What it does")
        self.text.setMaxLength(30_000)
        self.setLayout(column(row((self.name, 3), (self.way, 2), self.remove, gap=3), self.text, gap=3))

    def present(self, entry: Use) -> None:
        super().present(entry)
        self.way.present([(way.capitalize(), way) for way in COOLDOWN_OF], entry.way)
        self.text.present(entry.text)


def uses_editor(save: Callable[[tuple[Use, ...]], object]) -> ListEditor[Use]:
    return ListEditor("Add a use", _UseRow, lambda taken: Use(unique_name("New use", taken), "tap"), save)


class _AbilityRow(EntryRow[Ability]):
    def __init__(self, change: Change, remove: Callable[[], object]) -> None:
        super().__init__(change, remove, "Ability")
        self.uses = uses_editor(lambda uses: change(uses=uses))
        self.setLayout(column(framed(column(row((self.name, 1), self.remove, gap=3), self.uses, margin=7), "box")))

    def present(self, entry: Ability) -> None:
        super().present(entry)
        self.uses.present(entry.uses)


def ties_editor(save: Callable[[tuple[Tie, ...]], object]) -> ListEditor[Tie]:
    return ListEditor("Add a Tie", _TieRow, lambda _: Tie(), save)


def abilities_editor(save: Callable[[tuple[Ability, ...]], object]) -> ListEditor[Ability]:
    return ListEditor("Add an ability", _AbilityRow, lambda taken: Ability(unique_name("New ability", taken)), save)
