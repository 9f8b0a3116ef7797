"""Turns the state into small JSON bodies, and back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields, replace
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from covenant_desktop.storage.changes import Changes
from rules_core.amending import MOST_BACK
from rules_core.model.cards import Card
from rules_core.model.outcome import Note, NoteKind, Receipt, Verdict
from rules_core.model.state import STORED_KINDS, State

Key = tuple[str, int]  # an entity's kind, and the id of its thing
Row = tuple[str, int, str | None]  # with its body

# These two entities are no part of the state: how to decide an action again, and how an amendment changed the log.
STORY = "story"
RECORD: Key = (f"{STORY}.record", 0)
RETOLD: Key = (f"{STORY}.retold", 0)

MAPPINGS: dict[str, type] = {stored.field: kind for kind, stored in STORED_KINDS.items()}
SINGLES: dict[str, Any] = {field.name: field.type for field in fields(State) if field.name not in MAPPINGS}

# A card is stored in parts, so that a change to one does not store the others again.
CARD_PARTS = {
    "cards.place": {"place"},
    "cards.harm": {"damage", "paid_for_bids", "last_blow", "out", "cooldown", "temporary_features", "jury_rigged"},
    "cards.conditions": {"conditions"},
    "cards.counters": {"counters"},
    "cards.traits": {"traits"},
    "cards.abilities": {"abilities"},
    "cards.habits": {"habits"},
    "cards.notes": {"notes"},
    "cards.fm_notes": {"fm_notes"},
}
CARD_PARTS["cards"] = {field.name for field in fields(Card)}.difference(*CARD_PARTS.values())


@cache
def adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter((SINGLES | MAPPINGS)[kind])


def _body(kind: str, thing: object, include: set[str] | None = None) -> str | None:
    if thing is None:
        return None
    return adapter(kind).dump_json(thing, include=include, exclude_defaults=True, warnings="error").decode()


def _card_bodies(key: int, old: Card | None, new: Card | None) -> Iterator[tuple[Key, str | None]]:
    for part, names in CARD_PARTS.items():
        if old is None or new is None or any(getattr(old, name) != getattr(new, name) for name in names):
            body = _body("cards", new, names)
            if old is not None or body != "{}":  # most parts of a new card have nothing to store
                yield (part, key), body


def changed_bodies(before: State | None, after: State, changes: Changes) -> Iterator[tuple[Key, str | None]]:
    """Gives what to store so that `after` follows `before`. None deletes."""
    for kind in SINGLES:
        if before is None or getattr(before, kind) != getattr(after, kind):
            yield (kind, 0), _body(kind, getattr(after, kind))
    for kind in MAPPINGS:
        old, new = getattr(before, kind, {}), getattr(after, kind)
        for key in sorted(key for key in changes.ids if key in old or key in new):
            if kind == "cards":
                yield from _card_bodies(key, old.get(key), new.get(key))
            else:
                yield (kind, key), _body(kind, new.get(key))


def _things(rows: Iterable[Row]) -> Iterator[tuple[str, int, Any]]:
    """Decodes each thing from its rows, and gives None for one that is deleted."""
    parts: dict[Key, list[str]] = {}
    for part, key, body in (row for row in rows if not row[0].startswith(STORY)):
        bodies = parts.setdefault((part.partition(".")[0], key), [])
        if body is not None:
            bodies.append(body)
    for (kind, key), bodies in parts.items():
        whole = bodies[0] if len(bodies) == 1 else "{" + ",".join(b[1:-1] for b in bodies if b != "{}") + "}"
        yield kind, key, adapter(kind).validate_json(whole, strict=True, extra="forbid") if bodies else None


def decode_state(rows: Iterable[Row], base: State | None = None) -> State:
    """Gives `base` with the things in `rows`, each in all its parts. Bad rows raise ValueError or KeyError.

    Whatever is as it was stays the same object, and so does a mapping.
    """
    base = base or State()
    values: dict[str, Any] = {}
    for kind, key, thing in _things(rows):
        if kind in SINGLES:
            if thing is not None and thing != getattr(base, kind):
                values[kind] = thing
        elif thing != getattr(base, kind).get(key):
            if kind not in values:
                values[kind] = dict(getattr(base, kind))
            if thing is None:
                del values[kind][key]
            else:
                values[kind][key] = thing
    for kind in values.keys() & MAPPINGS:
        if (keys := sorted(values[kind])) != list(values[kind]):
            values[kind] = {key: values[kind][key] for key in keys}
    return replace(base, **values)


def _stored(note: Note) -> tuple[object, ...]:
    if note.receipt or note.verdicts:
        own = note.receipt and astuple(note.receipt), *map(astuple, note.verdicts)
        return note.text, note.cards, note.public, note.reveals, note.conceals, note.kind, *own
    if note.kind != "event":
        return note.text, note.cards, note.public, note.reveals, note.conceals, note.kind
    keys = (note.reveals, note.conceals) if note.reveals or note.conceals else ()
    return note.text, note.cards, note.public, *keys


def encode_notes(notes: Iterable[Note]) -> str:
    return json.dumps(list(map(_stored, notes)), ensure_ascii=False, separators=(",", ":"))


def _note(
    words: str,
    cards: list[int],
    public: str | None,
    reveals: Iterable[str] = (),
    conceals: Iterable[str] = (),
    kind: NoteKind = "event",
    receipt: list[Any] | None = None,
    *verdicts: list[Any],
) -> Note:
    own = Receipt(*receipt) if receipt else None, tuple(Verdict(*verdict) for verdict in verdicts)
    return Note(words, tuple(cards), public, tuple(reveals), tuple(conceals), kind, *own)


@lru_cache(maxsize=MOST_BACK)  # the log reads them again after every action, and an amendment after every key
def decode_notes(text: str) -> tuple[Note, ...]:
    return tuple(_note(*stored) for stored in json.loads(text))
