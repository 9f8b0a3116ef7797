"""Gets back undone actions that a new one replaced. They stay in the campaign's file, a branch for each time."""

from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from covenant_desktop.storage.database import Database, new_stamp
from covenant_desktop.storage.errors import CampaignError


class Branch(NamedTuple):
    id: int
    labels: tuple[str, ...]  # oldest first
    done: datetime  # when its last action was
    chapter: int


def branches(db: Database) -> list[Branch]:
    """Lists the dropped branches, the last to be dropped first."""
    rows = db.raw.execute("SELECT branch, label, at, chapter FROM dropped_action ORDER BY branch DESC, id")
    found = []
    for branch, actions in groupby(rows, key=lambda row: row[0]):
        _, labels, times, chapters = zip(*actions, strict=True)
        found.append(Branch(branch, labels, datetime.fromtimestamp(times[-1]), chapters[-1]))
    return found


def go_back_to(branch: int, copy: Path) -> None:
    """Makes a copy of a campaign what it was before that branch's actions were undone.

    The actions that led up to a branch may have been dropped since, so each later drop is reversed too.
    """
    with closing(Database(copy)) as db, db.transaction() as sql:
        drops = db.raw.execute(
            "SELECT branch, min(id) FROM dropped_action WHERE branch >= ? GROUP BY branch ORDER BY branch", [branch]
        ).fetchall()
        if not drops or drops[0][0] != branch:
            raise CampaignError("Those actions are no longer in the campaign's file: another program has replaced it.")
        needed = drops[:1]
        for later, first in drops:
            if first < needed[-1][1]:
                needed.append((later, first))
        sql.reverse_drops(branch, needed[::-1], new_stamp())
