"""What steps rewrite history with. It is all plain JSON, since the dataclasses move on and a step must not.

Text that is no longer JSON is passed over: damage to one past moment must not cost the whole campaign.
"""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from types import MappingProxyType
from typing import Any

from covenant_desktop.storage.codec import Key
from covenant_desktop.storage.database import Database

Json = Any
OldTable = Mapping[Key, Json]

_REVISIONS_OF_AN_ACTION = """
    SELECT entity_id, kind, key, body FROM revision JOIN entity ON entity.id = entity_id
    WHERE action_id = ? AND (body IS NULL OR json_valid(body))
"""


@dataclass(frozen=True)
class OldAction:
    id: int
    label: str
    notes: Json
    undone: bool


def as_text(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def rewrite_bodies(db: Database, kinds: Collection[str], rewrite: Callable[[Key, Json, OldTable], Json]) -> None:
    """Put `rewrite(key, body, table)` in place of every body of these kinds, oldest first, undone ones too.

    `body` is the function's own to change. `table` is everything as that body's action left it, before any rewriting
    by this call, and is only to be read. A card is there in its parts, and a field at its default is absent.
    """
    table: dict[Key, Json] = {}
    for (action,) in db.raw.execute("SELECT id FROM action ORDER BY id").fetchall():
        revisions = db.raw.execute(_REVISIONS_OF_AN_ACTION, [action]).fetchall()
        for _, kind, key, body in revisions:
            if body is None:
                table.pop((kind, key), None)
            else:
                table[kind, key] = json.loads(body)
        for entity, kind, key, body in revisions:
            if kind in kinds and body is not None:
                new = as_text(rewrite((kind, key), json.loads(body), MappingProxyType(table)))
                db.raw.execute(
                    "UPDATE revision SET body = ? WHERE entity_id = ? AND action_id = ?", [new, entity, action]
                )


def rewrite_notes(db: Database, rewrite: Callable[[OldAction, OldAction | None], Json]) -> None:
    """Put `rewrite(action, the next action or None)` in place of every action's notes, oldest first."""
    rows = db.raw.execute(
        "SELECT id, label, notes, id > (SELECT head FROM campaign) FROM action WHERE json_valid(notes) ORDER BY id"
    ).fetchall()
    actions = (OldAction(number, label, json.loads(notes), bool(undone)) for number, label, notes, undone in rows)
    for action, following in pairwise(chain(actions, [None])):
        if action is not None:
            new = rewrite(action, following if following and following.id == action.id + 1 else None)
            db.raw.execute("UPDATE action SET notes = ? WHERE id = ?", [as_text(new), action.id])
