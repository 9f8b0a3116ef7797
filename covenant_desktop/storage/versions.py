"""Reading one version of a campaign while play goes on in its file, and making a whole file from what was read.

No saved row is ever changed or deleted: an action that loses its place moves to the `dropped_` tables, marked with
the write that moved it. So an earlier version can be read in short steps, between saves, and never has to start again.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from covenant_desktop.files import replacing
from covenant_desktop.storage.database import Version, check_copy, connect, mark_as_campaign
from covenant_desktop.storage.errors import VersionGone

STRETCH = 256  # actions, or writes, in one step
ENTITIES = 2048  # likewise

Rows = tuple[str, bytes]  # a table's name, and some of its rows as JSON

# Each action that has been dropped since the version, with the first write to drop one of that number.
_MOVED = """
    SELECT id, min(branch) FROM dropped_action WHERE branch > :serial AND id BETWEEN :first AND :last GROUP BY id
"""


class Reader:
    """Any thread may make one. With only a path, it reads the file as it is, and no one may save meanwhile."""

    def __init__(self, connection: sqlite3.Connection, source: Path | Version) -> None:
        self.connection = connection
        if isinstance(source, Path):
            (row,) = connection.execute("SELECT head, (SELECT max(id) FROM action), serial, stamp FROM campaign")
            source = Version(source, *row)
        self.version = source
        self.format: int = self._read("PRAGMA user_version")[0][0]
        layout = self._read("SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid")
        self.schema: list[str] = [sql for _, sql in layout]
        self._drops = any(name == "dropped_action" for name, _ in layout)  # format 1 does not

    @contextmanager
    def _step(self) -> Iterator[None]:
        """A save waits for it. It first makes sure that the file is the version or follows from it."""
        version = self.version
        self.connection.execute("BEGIN")
        try:
            stamps = self.connection.execute("SELECT serial, stamp FROM campaign").fetchall()
            if len(stamps) != 1 or not version.leads_to(stamps[0]):
                raise VersionGone(f"{version.path.name} was changed by another program meanwhile")
            yield
        finally:
            self.connection.rollback()

    def _read(self, sql: str, **values: object) -> list[Any]:
        with self._step():
            return self.connection.execute(sql, {"serial": self.version.serial, **values}).fetchall()

    def _columns(self, table: str) -> list[str]:
        return [f'"{name}"' for (name,) in self._read("SELECT name FROM pragma_table_info(:of)", of=table)]

    def _as_it_was(self, table: str, action: str) -> str:
        """The query for a stretch of `action` or `revision`, in which the column `action` numbers the action."""
        columns = ", ".join(self._columns(table))
        present = f"SELECT {columns} FROM {table} WHERE {action} BETWEEN :first AND :last"
        if not self._drops:
            return present
        return f"""
            WITH moved (number, dropped_by) AS ({_MOVED})
            {present} AND {action} NOT IN (SELECT number FROM moved) UNION ALL
            SELECT {columns} FROM moved CROSS JOIN dropped_{table} ON branch = dropped_by AND {action} = number
        """

    def _in_steps(self, table: str, query: str, end: int, step: int) -> Iterator[Rows]:
        """SQLite writes the JSON, since Python at work on this thread would slow the window's."""
        columns = self._columns(table)
        as_json = f"""
            SELECT CAST(json_group_array(json_array({", ".join(columns)})) AS BLOB)
            FROM (SELECT * FROM ({query}) ORDER BY {", ".join(columns[:3])})
        """
        for first in range(1, end + 1, step):
            if (rows := self._read(as_json, first=first, last=min(first + step - 1, end))[0][0]) != b"[]":
                yield table, rows

    def rows(self) -> Iterator[Rows]:
        """Of every table but `asset`. A stretch that has not changed reads the same every time."""
        version = self.version
        yield "campaign", json.dumps([[1, version.head, version.serial, version.stamp]]).encode()
        entities = self._read("SELECT max(id) FROM entity")[0][0] or 0
        yield from self._in_steps(
            "entity", "SELECT * FROM entity WHERE id BETWEEN :first AND :last", entities, ENTITIES
        )
        for table, action in (("action", "id"), ("revision", "action_id")):
            yield from self._in_steps(table, self._as_it_was(table, action), version.tip, STRETCH)
            if self._drops:
                dropped = f"SELECT * FROM dropped_{table} WHERE branch BETWEEN :first AND :last"
                yield from self._in_steps(f"dropped_{table}", dropped, version.serial, STRETCH)

    def chapter(self) -> int | None:
        head = self.version.head
        found = self._read(f"SELECT chapter FROM ({self._as_it_was('action', 'id')})", first=head, last=head)
        return found[0][0] if found else None

    def pictures(self) -> list[str]:
        return [name for (name,) in self._read("SELECT sha256 FROM asset ORDER BY sha256")]

    def picture(self, name: str) -> bytes:
        with self._step():
            for (row,) in self.connection.execute("SELECT rowid FROM asset WHERE sha256 = ?", [name]).fetchall():
                # In half the time of a query, which copies it twice.
                with self.connection.blobopen("asset", "content", row, readonly=True) as blob:
                    return blob.read()
        raise sqlite3.DatabaseError("the file is damaged")


@contextmanager
def reading(source: Path | Version) -> Iterator[Reader]:
    with closing(connect(source if isinstance(source, Path) else source.path)) as connection:
        yield Reader(connection, source)


def assemble(
    target: Path,
    layout: tuple[int, Iterable[str]],
    rows: Iterable[Rows],
    pictures: Iterable[tuple[str, bytes]],
    finish: Callable[[Path], None] | None = None,
) -> None:
    """Make `target` one complete campaign, or nothing. `layout` is its format and its schema."""
    with replacing(target) as scratch:
        scratch.touch()
        with closing(connect(scratch)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")  # it is synced as a whole
            mark_as_campaign(copy, layout[0])
            for sql in layout[1]:
                copy.execute(sql)
            for table, text in rows:
                values = json.loads(text.decode(errors="replace"))
                copy.executemany(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(values[0]))})', values)
            copy.executemany("INSERT INTO asset VALUES (?, ?)", pictures)
            copy.execute("COMMIT")
            check_copy(copy)
        if finish:
            finish(scratch)


def copy_version(source: Path | Version, target: Path, finish: Callable[[Path], None] | None = None) -> None:
    with reading(source) as reader:
        pictures = ((name, reader.picture(name)) for name in reader.pictures())
        assemble(target, (reader.format, reader.schema), reader.rows(), pictures, finish)
