"""The side of a card that the FM writes. Each field saves itself, as an action that can be undone."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from covenant_desktop.presentation.chips import FM_ONLY, ChipLook
from covenant_desktop.resources import pick_list
from covenant_desktop.ui.cards.list_editors import abilities_editor, ties_editor, uses_editor
from covenant_desktop.ui.cards.new_card import NewCard
from covenant_desktop.ui.desk import menus
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import delete_button, hidden_tick, labelled
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, Tick, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, Offer
from covenant_desktop.ui.widgets.fields import AmountField, NotesField, Picker, TextField, comma_list
from covenant_desktop.ui.widgets.layouts import STRETCH, Part, column, row
from covenant_desktop.ui.widgets.text import heading
from rules_core.model.cards import ITEM_FORMS, Card, Id, Place, Trait
from rules_core.model.commands import Move


def _written(trait: Trait) -> str:
    return trait.name if trait.rating == 1 else f"{trait.name} ({trait.rating})"


def traits_from(text: str, before: tuple[Trait, ...] = ()) -> tuple[Trait, ...]:
    """'Medicine (3), Stealth', where a number in brackets is a rating."""
    unchanged, traits = {_written(trait): trait for trait in before}, []
    for entry in comma_list(text):
        rated = re.fullmatch(r"(.+?)\s*\(([0-9]{1,6})\)", entry)
        traits.append(unchanged.get(entry) or (Trait(rated[1], int(rated[2])) if rated else Trait(entry)))
    return tuple(traits)


class CardEditor(QWidget):
    def __init__(self, desk: Desk, card: Card) -> None:
        super().__init__()
        self.desk, self.card_id = desk, card.id
        self._shows: list[Callable[[Card], object]] = []
        self.abilities = abilities_editor(lambda abilities: self._edit(abilities=abilities))
        hidden = hidden_tick(desk, card.id)
        self._shows.append(lambda card: hidden.setChecked(card.hidden))
        self.setLayout(
            column(
                *(self._character_parts() if card.is_character else self._item_parts()),
                heading("Holds"),
                self._holdings(),
                heading("Notes, which players may read"),
                self._notes("notes", "Public notes"),
                heading(f"Notes · {FM_ONLY}", "secret"),
                self._notes("fm_notes", "FM notes"),
                heading("What players see"),
                hidden,
                self._tick("numbers_shown", "Show its numbers even if not in the party"),
                heading(""),
                row(
                    menu_button("Copy…", lambda: menus.copies(desk, card.id), "copy"),
                    desk.actions.button("cards.export", "Export…"),
                    STRETCH,
                    delete_button(desk, "Delete"),
                ),
            )
        )

    @property
    def card(self) -> Card:
        return self.desk.table.state.cards[self.card_id]

    def _edit(self, **fields: Any) -> object:
        return self.desk.table.edit(Card, self.card_id, lambda card: replace(card, **fields))

    def _saver(self, key: str) -> Callable[[Any], object]:
        return lambda value: self._edit(**{key: value})

    def _text(self, key: str, label: str, picks: str = "") -> tuple[QBoxLayout, int]:
        def suggest() -> Iterable[str]:
            return *pick_list(picks), *(getattr(card, key) for card in self.desk.table.state.cards.values())

        field = TextField(label, self._saver(key), suggest=suggest if picks else None)
        self._shows.append(lambda card: field.present(getattr(card, key)))
        return labelled(label, field), 1

    def _amount(self, key: str, label: str, required: bool = False) -> tuple[QBoxLayout, int]:
        field = AmountField(label, lambda amount: (amount is not None or not required) and self._saver(key)(amount))
        self._shows.append(lambda card: field.present_amount(getattr(card, key)))
        return labelled(label, field), 1

    def _tick(self, key: str, label: str) -> Tick:
        tick = Tick(label, self._saver(key))
        self._shows.append(lambda card: tick.setChecked(getattr(card, key)))
        return tick

    def _notes(self, key: str, label: str) -> NotesField:
        field = NotesField(label, self._saver(key), secret=key == "fm_notes")
        self._shows.append(lambda card: field.present(getattr(card, key)))
        return field

    def _save_traits(self, text: str) -> None:
        if card := self.desk.table.state.cards.get(self.card_id):
            self._edit(traits=traits_from(text, card.traits))

    def _character_parts(self) -> list[Part]:
        traits = TextField(
            "Traits", self._save_traits, "Medicine, Stealth (2), …", lambda: pick_list("traits"), listing=True
        )
        ties = ties_editor(self._saver("ties"))
        self._shows += [
            lambda card: traits.present(", ".join(map(_written, card.traits))),
            lambda card: ties.present(card.ties),
            lambda card: self.abilities.present(card.abilities),
        ]
        return [
            row(self._text("player", "Player"), self._text("pronouns", "Pronouns", "pronouns")),
            row(self._text("species", "Species", "species"), self._text("side", "Side", "sides")),
            row(
                self._amount("discipline", "Discipline, Ties included", True), self._amount("tech_level", "Tech level")
            ),
            row(self._tick("sapient", "Sapient"), self._tick("benched", "Benched (absent)"), STRETCH, gap=16),
            labelled("Traits, parted by commas", traits),
            heading("Ties: each adds its Discipline"),
            ties,
            heading("Abilities"),
            self.abilities,
        ]

    def _item_parts(self) -> list[Part]:
        form, uses = Picker("Kind of item", self._saver("form")), uses_editor(self._saver("uses"))
        features = TextField("Features", lambda text: self._edit(features=tuple(comma_list(text))), listing=True)
        familiar, holder = (
            ChipRow("Who knows it well"),
            menu_button("", lambda: menus.destinations(self.desk, (self.card_id,))),
        )
        holder.setAccessibleName("Where it is")
        self._shows += [
            lambda card: form.present([(each.capitalize(), each) for each in ITEM_FORMS], card.form),
            lambda card: uses.present(card.uses),
            lambda card: features.present(", ".join(card.features)),
            lambda card: familiar.present(self._familiar_offers(card)),
            lambda card: holder.label(self.desk.table.state.whereabouts(card.id) or "Off the map", 110),
        ]
        return [
            row((labelled("Kind", form), 1), self._text("category", "Category (for facilities)", "categories")),
            row(self._amount("discipline", "Discipline", True), self._amount("tech_level", "Tech level")),
            row(
                self._text("species", "Designer's species", "species"),
                self._text("side", "Side (else its holder's)", "sides"),
            ),
            row((labelled("Features, parted by commas", features), 3), (labelled("Holder or area", holder), 2)),
            heading("Who knows it well"),
            familiar,
            heading("Uses"),
            uses,
        ]

    def _familiar_offers(self, item: Card) -> list[Offer]:
        state = self.desk.table.state

        def others() -> list[MenuEntry]:
            strangers = (card for card in state.characters() if card.id not in item.familiar_to)
            return menus.card_entries(strangers, lambda who: self._edit(familiar_to=(*item.familiar_to, who)))

        def forget(who: Id) -> None:
            self._edit(familiar_to=tuple(each for each in item.familiar_to if each != who))

        known = (
            Offer(ChipLook(f"{state.cards[who].name}  ×", hint="Remove"), partial(forget, who))
            for who in item.familiar_to
        )
        return [*known, Offer(ChipLook("+ Add", "link"), menu=others)]

    def _holdings(self) -> QBoxLayout:
        desk, held = self.desk, ChipRow("Gear and occupants")

        def candidates() -> list[MenuEntry]:
            cards = menus.nearest_first(desk.table.state, self.card_id)
            return menus.card_entries(
                (card for card in cards if self.card_id not in (card.id, card.place.holder)),
                lambda other: desk.table.do(Move(((other, Place(holder=self.card_id)),))),
            )

        def show(card: Card) -> None:
            others = desk.table.state.held_by(card.id)
            held.present([Offer(ChipLook(other.name), partial(desk.select, [other.id])) for other in others])

        self._shows.append(show)
        new = Button(
            "New gear", lambda: desk.task_opened.emit(NewCard(desk, "item", self.card_id)), icon="plus", look="link"
        )
        return column(held, row(new, menu_button("An existing card…", candidates, look="link"), STRETCH), gap=2)

    def present(self, card: Card) -> None:
        for show in self._shows:
            show(card)
