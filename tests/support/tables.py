"""Tables for tests, set up by scripts."""

import json
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

from covenant_desktop.formats.scripts.play import play, play_in_memory
from covenant_desktop.formats.scripts.reading import read_script
from rules_core.model.areas import rectangle

FIXTURES = Path(__file__).parent.parent / "fixtures"
COVENANT = [sys.executable, "-m", "covenant_desktop"]


def worked_table(**more):
    """The table that the worked cases start from, as a script."""
    return tomllib.loads((FIXTURES / "cases/table.toml").read_text("utf-8")) | more


def fight_table(**more):
    return tomllib.loads((FIXTURES / "cases/fight-table.toml").read_text("utf-8")) | more


def as_script(script):
    return read_script(json.dumps(script).encode())


def campaign_from(script):
    campaign, results = play_in_memory(as_script(script))
    assert all(result["ok"] for result in results), results
    return campaign


def state_from(script):
    with campaign_from(script) as campaign:
        return campaign.state


def write_campaign(path, script):
    results = play(as_script(script), path)
    assert all(result["ok"] for result in results), results
    return path


def covenant(*arguments, stdin=None):
    return subprocess.run([*COVENANT, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8")


def nest_in_format_1(path, first, last):
    """Adds cards with these ids, each holding the next, as release 1.0.0 allowed."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE revision SET body = ? WHERE entity_id IN (SELECT id FROM entity WHERE kind = 'next_id')", [last + 1]
        )
        for card in range(first, last + 1):
            parts = {
                "cards": {
                    "id": card,
                    "type": "item" if card > first else "character",
                    "name": f"C{card}",
                    "discipline": 9,
                },
                "cards.place": {"place": {"holder": card - 1}} if card > first else {},
            }
            for kind, body in parts.items():
                entity = db.execute("INSERT INTO entity (kind, key) VALUES (?, ?)", [kind, card]).lastrowid
                db.execute("INSERT INTO revision VALUES (?, 1, ?)", [entity, json.dumps(body)])


def dungeon():
    """The party in its porch, and the rest unexplored."""
    return {
        "areas": [
            {"name": "Porch", "outline": rectangle(0, 0, 10, 8)},
            {"name": "Nave", "outline": rectangle(10, 0, 14, 8), "unexplored": True},
            {"name": "Crypt", "outline": rectangle(24, 0, 10, 8), "unexplored": True},
            {"name": "Vestry", "outline": rectangle(10, 10, 14, 7), "unexplored": True},
            {"name": "Hoard", "outline": rectangle(0, 10, 8, 7), "hidden": True, "unexplored": True},
        ],
        "links": [
            {"a": "Porch", "b": "Nave", "kind": "door"},
            {"a": "Nave", "b": "Crypt"},
            {"a": "Vestry", "b": "Nave", "kind": "locked", "one_way": True},
            {"a": "Porch", "b": "Hoard", "kind": "door", "hidden": True},
        ],
        "characters": [
            {"name": "Mara", "discipline": 300, "area": "Porch"},
            {"name": "Marek", "discipline": 300, "area": "Porch"},
            {"name": "Ghoul", "discipline": 80, "area": "Crypt", "side": "foes"},
        ],
        "steps": [{"do": "start_scene", "order": ["Mara", "Ghoul", "Marek"]}],
    }
