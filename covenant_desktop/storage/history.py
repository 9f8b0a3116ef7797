"""Reading a campaign's past: states, periods and the log."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam
from sqlmodel import col, func, select

from covenant_desktop.storage.codec import decode_notes
from covenant_desktop.storage.database import Database
from covenant_desktop.storage.tables import ActionRow, EntityRow, RevisionRow
from rules_core.model.cards import Id
from rules_core.model.game_time import Phase, period_name
from rules_core.model.outcome import Note, NoteKind
from rules_core.players.log import standing


class Period(NamedTuple):
    """A scene, an interstitial or an intermission. It lasts until the next one's first action."""

    first: int
    story: int
    chapter: int
    phase: Phase
    scene: int
    title: str

    @property
    def name(self) -> str:
        return period_name(self.phase, self.scene, self.title)


@dataclass(frozen=True)
class Entry:
    """One action in the log, with the clock as it left it."""

    action: int
    label: str
    story: int
    chapter: int
    phase: Phase
    scene: int
    round: int
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class LogQuery:
    first: int = 1
    last: int | None = None  # None: the head
    text: str = ""
    card: Id | None = None
    public: bool = False  # only the lines that have a public wording
    limit: int | None = None  # of actions, counted from the newest
    kind: NoteKind | None = None

    def matches(self, note: Note) -> bool:
        about = (self.card is None or self.card in note.cards) and self.kind in (None, note.kind)
        return about and bool(note.public or not self.public) and self.text.casefold() in note.text.casefold()


@cache
def _newest_bodies() -> Any:
    # One indexed look-up for each entity, so the time does not grow with the number of actions.
    body = (
        select(RevisionRow.body)
        .where(RevisionRow.entity_id == EntityRow.id, col(RevisionRow.action_id) <= bindparam("action", type_=Integer))
        .order_by(col(RevisionRow.action_id).desc())
        .limit(1)
    )
    return select(EntityRow.kind, EntityRow.key, body.scalar_subquery()).order_by(col(EntityRow.key), EntityRow.kind)


def bodies_at(db: Database, action: int, card: Id | None = None) -> list[Any]:
    query = _newest_bodies() if card is None else _newest_bodies().where(EntityRow.key == card)
    return list(db.sql.execute(query, {"action": action}))


def revisions_of(db: Database, card: Id, first: int, last: int) -> list[Any]:
    """(action, kind, body) for the parts of a card that hold its Discipline."""
    query = (
        select(RevisionRow.action_id, EntityRow.kind, RevisionRow.body)
        .join(EntityRow)
        .where(col(EntityRow.kind).in_(("cards", "cards.harm")), EntityRow.key == card)
        .where(col(RevisionRow.action_id).between(first, last))
        .order_by(col(RevisionRow.action_id))
    )
    return list(db.sql.execute(query))


def period_marks(db: Database) -> list[Period]:
    """Every action that starts or renames a period, undone ones included."""
    rows = db.raw.execute(
        "SELECT id, story, chapter, phase, scene, opens FROM action WHERE opens IS NOT NULL ORDER BY id"
    )
    return list(map(Period._make, rows))


def _matching(db: Database, query: LogQuery, head: int) -> Generator[Entry, None, None]:
    needle, last = query.text.casefold(), min(head, query.last or head)
    rows = select(ActionRow).where(col(ActionRow.id).between(query.first, last)).order_by(col(ActionRow.id).desc())
    if query.card is not None:
        rows = rows.where(func.instr(ActionRow.cards, f",{query.card},") > 0)
    if query.kind not in (None, "event"):  # which is not written out
        rows = rows.where(func.instr(ActionRow.notes, f'"{query.kind}"]') > 0)
    # Stored notes have these two escaped, so only other text can be looked for without decoding.
    plain = not set(needle) & set('"\\')
    with closing(db.sql.execute(rows)) as result:
        for row in result:
            if plain and needle not in row.notes.casefold():
                continue
            notes = decode_notes(row.notes)
            if row.id < head and any(note.reveals for note in notes):
                following = db.sql.scalar(select(ActionRow.notes).where(ActionRow.id == row.id + 1))
                notes = standing(notes, decode_notes(following or "[]"))
            if notes := tuple(note for note in notes if query.matches(note)):
                yield Entry(row.id, row.label, row.story, row.chapter, row.phase, row.scene, row.round, notes)


def log(db: Database, query: LogQuery, head: int) -> list[Entry]:
    """Newest first. An entry keeps only the notes that match."""
    with closing(_matching(db, query, head)) as entries:
        return list(islice(entries, query.limit))
