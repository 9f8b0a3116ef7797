"""The public log."""

from collections.abc import Iterable
from dataclasses import replace

from rules_core.model.cards import Id
from rules_core.model.names import fold
from rules_core.model.outcome import Note


def secret_key(card: Id, condition: str = "") -> str:
    """Names a card, or a condition of it, in a note's `reveals` and `conceals`."""
    return f"{card}:{fold(condition)}"


def standing(notes: Iterable[Note], next_notes: Iterable[Note]) -> tuple[Note, ...]:
    """An action's notes, given those of the next: hiding something at once takes its reveal back."""
    hidden = {key for note in next_notes for key in note.conceals}
    return tuple(replace(note, public=None) if hidden.intersection(note.reveals) else note for note in notes)


def account(notes: Iterable[Note]) -> list[str]:
    """The public lines that tell the story."""
    return public_lines(note for note in notes if note.kind != "bookkeeping")


def public_lines(notes: Iterable[Note]) -> list[str]:
    """Only words: the number of an action or of a card would count secret ones too."""
    return [note.public for note in notes if note.public]
