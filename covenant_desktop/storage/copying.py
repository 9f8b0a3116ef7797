"""Making and moving whole campaign files."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from covenant_desktop.files import check_replaceable
from covenant_desktop.storage import backups, database
from covenant_desktop.storage.database import DISK_ERRORS, copy_database, stamp_of
from covenant_desktop.storage.dropped import Branch, go_back_to
from covenant_desktop.storage.errors import CampaignError, cause_of
from covenant_desktop.storage.locks import Lock


@contextmanager
def making(target: Path) -> Iterator[None]:
    """Around the making of a campaign file: never where one is or is open, and any failure in words."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        check_replaceable(target)
        with closing(Lock(target.resolve())):
            # SQLite would roll an earlier file's journal into the new one.
            if (journal := target.with_name(f"{target.name}-journal")).exists():
                check_replaceable(journal)
                journal.unlink()
            yield
    except DISK_ERRORS as error:
        raise CampaignError(f"{target} cannot be written: {cause_of(error)}.") from error


def copy_campaign(source: Path, target: Path, branch: Branch | None = None) -> None:
    """As it is, or as it was at the end of a dropped branch. On a connection of its own, so any thread may call it."""
    with making(target), closing(database.connect(source)) as connection:
        copy_database(connection, target, partial(go_back_to, branch.id) if branch else None)


def retire(path: Path) -> Path:
    """Move a campaign, even a damaged one, in among its own backups, for good. Gives where it went."""
    path = path.resolve()
    try:
        with closing(Lock(path)):
            stamp_of(path)  # rolls back a save that a crash cut short, whose journal would be left behind
            return Path(shutil.move(path, backups.new_backup_path(path, backups.AFRESH)))
    except DISK_ERRORS as error:
        raise CampaignError(f"{path.name} cannot be moved to its backups: {cause_of(error)}.") from error
