"""Telling a campaign from any other file before SQLite touches it, and migrating it."""

from collections.abc import Callable
from pathlib import Path

from covenant_desktop.storage import database
from covenant_desktop.storage.database import APPLICATION_ID, Database
from covenant_desktop.storage.errors import UnusableFile, cause_of

# Step N turns format N into format N + 1.
MIGRATIONS: dict[int, Callable[[Database], None]] = {1: lambda db: None}

_MAGIC = b"SQLite format 3\0"


def check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(100)
        size = path.stat().st_size
    except OSError as error:
        raise UnusableFile(f"{path} cannot be opened: {cause_of(error)}.") from error

    def number(start: int, length: int = 4) -> int:
        return int.from_bytes(header[start : start + length])

    if not header:
        raise UnusableFile(f"{path.name} is empty.")
    if not _MAGIC.startswith(header[:16]) or (len(header) == 100 and number(68) != APPLICATION_ID):
        raise UnusableFile(f"{path.name} is not a Covenant campaign.")
    if len(header) == 100 and number(60) > database.FORMAT:
        raise UnusableFile(
            f"{path.name} was saved by a newer Covenant Companion (format {number(60)}; this one reads up to "
            f"{database.FORMAT}). Update the app to open it."
        )
    # A crash in mid-save can leave the header ahead of the file. SQLite then rolls back from the journal.
    crashed = path.with_name(f"{path.name}-journal").exists()
    if len(header) < 100 or (size < number(16, 2) * number(28) and not crashed):
        raise UnusableFile(f"{path.name} is cut short: part of the file is missing.")


def format_of(db: Database) -> int:
    version: int = db.raw.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(db: Database) -> None:
    """All the steps or none. Foreign keys are off meanwhile, so that a step can rebuild a table."""
    db.raw.execute("PRAGMA foreign_keys = OFF")
    with db.transaction():
        for version in range(format_of(db), database.FORMAT):
            MIGRATIONS[version](db)
        db.raw.execute(f"PRAGMA user_version = {database.FORMAT}")
    db.raw.execute("PRAGMA foreign_keys = ON")
