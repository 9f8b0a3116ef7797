"""Dated copies of a campaign. They are kept with the app's data, so they outlive the campaign's own drive."""

import hashlib
import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from covenant_desktop.folders import SUFFIX, data_folder, file_stem
from covenant_desktop.storage.database import connect, copy_database, stamp_of

UNDONE = "undone actions"  # release 1.0.0 kept those in backups
MIGRATION = "before migration"
AFRESH = "before starting afresh"
KEPT_FOR_GOOD = (UNDONE, MIGRATION, AFRESH)
NEWEST_KEPT = 10
DAILY_FOR = timedelta(days=30)

_WHEN = "%Y-%m-%d %H.%M.%S.%f"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    reason: str

    def chapter(self) -> int | None:
        """Where it opens; None if it cannot be read. Every format answers this query."""
        with suppress(sqlite3.Error), closing(connect(self.path)) as connection:
            for (chapter,) in connection.execute("SELECT chapter FROM action JOIN campaign ON head = action.id"):
                return int(chapter)
        return None


def backups_folder(campaign: Path) -> Path:
    """Found by the campaign's path alone, since a damaged file cannot be asked what it is."""
    where = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:10]
    return data_folder() / "backups" / f"{file_stem(campaign.stem)} {where}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backups_folder(campaign).glob(f"*{SUFFIX}"):
        with suppress(ValueError):
            day, time, reason = path.stem.split(" ", 2)
            found.append(Backup(path, datetime.fromisoformat(f"{day} {time.replace('.', ':', 2)}"), reason))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the newest ten, the last of each day for a month, and the last of each month before that."""
    seen: set[tuple[int, ...]] = set()
    extra = []
    for rank, backup in enumerate(b for b in backups if b.reason not in KEPT_FOR_GOOD):
        slot = backup.made.timetuple()[: 3 if now - backup.made < DAILY_FOR else 2]
        if rank >= NEWEST_KEPT and slot in seen:
            extra.append(backup)
        seen.add(slot)
    return extra


def new_backup_path(campaign: Path, reason: str) -> Path:
    folder = backups_folder(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now().strftime(_WHEN)} {reason}{SUFFIX}"


def make_backup(campaign: Path, reason: str) -> Path:
    """On a connection of its own, so any thread may call it. An unchanged campaign gives its newest backup."""
    newest = [backup for backup in backups_of(campaign) if reason != MIGRATION or backup.reason == reason][:1]
    if newest and (stamp := stamp_of(campaign)) and stamp == stamp_of(newest[0].path):
        return newest[0].path
    target, now = new_backup_path(campaign, reason), datetime.now()
    with closing(connect(campaign)) as source:
        copy_database(source, target)
    abandoned = [part for part in target.parent.glob(".*.part") if part.stat().st_mtime < now.timestamp() - 3600]
    for path in (*abandoned, *(old.path for old in surplus(backups_of(campaign), now))):
        # One with backups of its own has been opened and perhaps played in: it is a campaign now.
        if path != target and not backups_folder(path).exists():
            path.unlink(missing_ok=True)
    return target
