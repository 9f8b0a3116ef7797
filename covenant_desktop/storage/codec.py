"""The state as small JSON bodies, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules_core.model.areas import Area, AreaMap, Link
from rules_core.model.cards import Card
from rules_core.model.game_time import Clock, PlannedScene
from rules_core.model.outcome import Note, NoteKind
from rules_core.model.state import Settings, State

Key = tuple[str, int]  # an entity's kind, and the id of its thing

SINGLES: dict[str, type] = {"settings": Settings, "clock": Clock, "next_id": int}
SHELVES: dict[str, type] = {"cards": Card, "maps": AreaMap, "areas": Area, "links": Link, "plans": PlannedScene}

# A card is stored in parts, so that a hit or a move does not store its notes again.
CARD_PARTS = {
    "cards.place": {"place"},
    "cards.harm": {"damage", "last_blow", "out", "cooldown", "temporary_features", "jury_rigged"},
    "cards.conditions": {"conditions"},
    "cards.traits": {"traits"},
    "cards.abilities": {"abilities"},
    "cards.habits": {"habits"},
}
CARD_PARTS["cards"] = {field.name for field in fields(Card)}.difference(*CARD_PARTS.values())


@cache
def adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter((SINGLES | SHELVES)[kind])


def _body(kind: str, thing: object, include: set[str] | None = None) -> str | None:
    if thing is None:
        return None
    return adapter(kind).dump_json(thing, include=include, exclude_defaults=True, warnings="error").decode()


def changed_bodies(before: State | None, after: State) -> Iterator[tuple[Key, str | None]]:
    """What to store so that `after` follows `before`. None deletes."""
    for kind in SINGLES:
        if before is None or getattr(before, kind) != getattr(after, kind):
            yield (kind, 0), _body(kind, getattr(after, kind))
    for kind in SHELVES:
        olds, news = getattr(before, kind) if before else {}, getattr(after, kind)
        for key in () if olds is news else sorted(olds.keys() | news.keys()):
            old, new = olds.get(key), news.get(key)
            if old is new or old == new:
                continue
            if kind != "cards":
                yield (kind, key), _body(kind, new)
                continue
            for part, names in CARD_PARTS.items():
                if old is None or new is None or any(getattr(old, n) != getattr(new, n) for n in names):
                    yield (part, key), _body(kind, new, names)


class Decoder:
    """Remembers what it last decoded, so that a step through time parses only what differs."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, str], Any] = {}

    def state(self, rows: Iterable[tuple[str, int, str | None]]) -> State:
        """`rows` are in the order of their keys. Raises ValueError or KeyError if they are not a state."""
        parts: dict[Key, list[str]] = {}
        for part, key, body in rows:
            if body is not None:
                parts.setdefault((part.partition(".")[0], key), []).append(body)
        decoded: dict[tuple[str, str], Any] = {}
        values: dict[str, Any] = {kind: {} for kind in SHELVES}
        for (kind, key), bodies in parts.items():
            whole = bodies[0] if len(bodies) == 1 else "{" + ",".join(b[1:-1] for b in bodies if b != "{}") + "}"
            thing = self._last.get((kind, whole)) or adapter(kind).validate_json(whole, strict=True, extra="forbid")
            decoded[kind, whole] = thing
            if kind in SINGLES:
                values[kind] = thing
            else:
                values[kind][key] = thing
        self._last = decoded
        return State(**values)


def _stored(note: Note) -> tuple[object, ...]:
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
) -> Note:
    return Note(words, tuple(cards), public, tuple(reveals), tuple(conceals), kind)


def decode_notes(text: str) -> tuple[Note, ...]:
    return tuple(_note(*stored) for stored in json.loads(text))


def json_schemas() -> Mapping[str, Any]:
    """The shape of every body, defaults included, since a value at its default is not stored."""
    return {kind: adapter(kind).json_schema() for kind in SINGLES | SHELVES}
