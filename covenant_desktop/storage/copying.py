"""Makes and moves whole campaign files."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from covenant_desktop.files import check_replaceable
from covenant_desktop.storage.backups import backing_up, backup_list, salvage
from covenant_desktop.storage.database import DISK_ERRORS, Version, connect, copy_database, picture_in, stamp_of
from covenant_desktop.storage.dropped import Branch, go_back_to
from covenant_desktop.storage.errors import (
    BackupDamaged,
    CampaignError,
    CannotWrite,
    UnknownTable,
    VersionGone,
    cause_of,
    is_damage,
)
from covenant_desktop.storage.locks import Lock

_SHORT_WAIT = 10  # seconds, for a backup, since the window does nothing else meanwhile


@contextmanager
def making(target: Path) -> Iterator[None]:
    """Guards the making of a campaign file: it is never where one is or is open, and any failure is put in words."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        check_replaceable(target)
        with closing(Lock(target.resolve())):
            # SQLite would roll an earlier file's journal into the new one.
            if (journal := target.with_name(f"{target.name}-journal")).exists():
                check_replaceable(journal)
                journal.unlink()
            yield
    except BackupDamaged as error:
        raise CampaignError(f"It cannot be read: {error}. Try another.") from error
    except (UnknownTable, VersionGone) as error:
        raise CampaignError(f"The campaign cannot be copied: {error}.") from error
    except DISK_ERRORS as error:
        if is_damage(error):
            raise CampaignError("Too much of it is damaged for a copy. Restore a backup, or an older one.") from error
        raise CannotWrite(f"{target} cannot be written: {cause_of(error)}.") from error


def copy_campaign(source: Path | Version, target: Path, branch: Branch | None = None) -> str:
    """Copies it as it is, or as it was at the end of a dropped branch, and gives what the copy lacks.

    Any thread may call it; given a version, during play.
    """
    with making(target):
        return salvage.copy_version(source, target, partial(go_back_to, branch.id) if branch else None)


def restore_backup(backup: backup_list.Backup, target: Path, campaign: Path | None = None) -> str:
    """Restores a backup, and gives what the file lacks. A picture that the backups lost is sought in `campaign`."""

    def spare(sha256: str) -> bytes | None:
        if campaign is None or backup_list.origin_of(campaign) is None:
            return None
        with closing(connect(campaign)) as connection:
            return picture_in(connection, sha256)

    with making(target):
        if not backup.is_whole_file:
            return backing_up.restore(backup.path, target, spare)
        with closing(connect(backup.path)) as connection:
            copy_database(connection, target)
        return ""


def retire(path: Path) -> Path:
    """Moves a campaign, even a damaged one, in among its own backups, for good. Gives where it went."""
    path = path.resolve()
    try:
        # Windows will not move a file that a backup is reading.
        with backing_up.locking_backups(_SHORT_WAIT), closing(Lock(path)):
            stamp_of(path)  # rolls back a save that a crash cut short, whose journal would be left behind
            return Path(shutil.move(path, backup_list.new_backup_path(path, backup_list.AFRESH)))
    except DISK_ERRORS as error:
        raise CampaignError(f"{path.name} cannot be moved to its backups: {cause_of(error)}.") from error
