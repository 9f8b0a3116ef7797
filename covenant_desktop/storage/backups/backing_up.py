"""Makes, thins and restores backups. Any thread may do each."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from covenant_desktop.folders import BACKUP_SUFFIX
from covenant_desktop.storage.backups import backup_list, blobs, manifests
from covenant_desktop.storage.backups.backup_list import CHAPTER_END, DURING_PLAY, KEPT_FOR_GOOD, Backup
from covenant_desktop.storage.backups.losses import describe_losses
from covenant_desktop.storage.backups.manifests import Contents, Heading
from covenant_desktop.storage.backups.salvage import SalvagedReader, read_around_damage
from covenant_desktop.storage.backups.versions import Reader, assemble, campaign_row
from covenant_desktop.storage.database import DISK_ERRORS, Version, new_stamp

PATIENCE = 120  # seconds, for another process's backup
CHAPTERS_MADE_UP_FOR = 10  # the latest; else each new copy of a long campaign would get hundreds of backups


@contextmanager
def locking_backups(patience: float = PATIENCE) -> Iterator[None]:
    """Locks the backups. Blobs reach the disk before their backup does, so no other process may clear them away."""
    blobs.folder().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(backup_list.all_backups_folder() / ".lock", timeout=patience):
            yield
    except Timeout as error:
        raise OSError("another Covenant window has been making a backup for too long") from error


def _keep_blobs(reader: Reader) -> Contents:
    rows: dict[str, list[str]] = {}
    for table, text in reader.rows():
        rows.setdefault(table, []).append(blobs.keep_rows(text))
    names = reader.pictures()
    for name in names:
        if blobs.picture(name) is None and (content := reader.picture(name)) is not None:
            blobs.keep_picture(content)
    return Contents(reader.format, reader.schema, rows, {name: name for name in names})


def _holds(backup: Backup, contents: Contents) -> bool:
    with suppress(OSError):
        return not backup.is_whole_file and manifests.read(backup.path)[1] == contents
    return False


def _lasts_as_long(old: Backup, reason: str) -> bool:
    """Says whether an old backup may stand for a new one of the same contents: not if it will be thinned sooner."""
    return old.reason == reason or not (reason.startswith(KEPT_FOR_GOOD) or old.reason == DURING_PLAY)


def _make_up_for_chapters(version: Version, ends: list[tuple[int, int, int]], origin: str, contents: Contents) -> None:
    """Gives a backup to each chapter's end that a full disk or a crash left without one.

    It is the present campaign undone as far as that end, so it shares every other blob, and it bears the end's date.
    """
    kept = backup_list.backups_of(version.path) if ends else []
    for action, chapter, at in ends[-CHAPTERS_MADE_UP_FOR:]:
        reason, ended = f"{CHAPTER_END} {chapter}", datetime.fromtimestamp(at)
        if ended <= datetime.now() and not any(old.reason == reason and old.made >= ended for old in kept):
            then = version._replace(head=action, stamp=new_stamp())
            manifests.write(
                backup_list.new_backup_path(version.path, reason, origin, ended),
                Heading(str(version.path.resolve()), then.serial, then.stamp, chapter),
                contents._replace(rows=contents.rows | {"campaign": [blobs.keep_rows(campaign_row(then))]}),
            )


def _record(reason: str, on_damage: Callable[[], object], reader: Reader) -> Path:
    if isinstance(reader, SalvagedReader):
        on_damage()
    version, origin = reader.version, backup_list.origin_in(reader.connection)
    heading = Heading(str(version.path.resolve()), version.serial, version.stamp, reader.chapter())
    contents = _keep_blobs(reader)
    if not reason.startswith(KEPT_FOR_GOOD):
        _make_up_for_chapters(version, reader.chapter_ends(), origin, contents)
    earlier = backup_list.backups_in(backup_list.backups_folder(version.path))
    newest = next((old for old in earlier if _lasts_as_long(old, reason)), None)
    if newest and _holds(newest, contents):
        return newest.path
    target = backup_list.new_backup_path(version.path, reason, origin)
    manifests.write(target, heading, contents)
    return target


def make_backup(source: Path | Version, reason: str, on_damage: Callable[[], object] = lambda: None) -> Path:
    """Makes a backup. An unchanged campaign gives the one that it has, with any missing or damaged blob put right."""
    with locking_backups():
        try:
            made = read_around_damage(source, partial(_record, reason, on_damage))
        except DISK_ERRORS:
            _delete_unneeded_blobs()  # they may have filled the disk that the campaign needs too
            raise
        if not reason.startswith(KEPT_FOR_GOOD):  # which takes no other's place
            with suppress(OSError):
                _thin(made)
            _delete_unneeded_blobs()
        return made


def _thin(new: Path) -> None:
    """Deletes surplus backups, but none of an earlier campaign at this path, which may live on under another name."""
    origins = {backup: backup.origin() for backup in backup_list.backups_in(new.parent)}
    own = [None, *(origin for backup, origin in origins.items() if backup.path == new)]
    ours = [backup for backup, origin in origins.items() if origin in own]
    abandoned = [part for part in new.parent.glob(".*.part") if part.stat().st_mtime < time.time() - 3600]
    for path in (*abandoned, *(old.path for old in backup_list.surplus(ours, datetime.now()))):
        # One with backups of its own has been opened and perhaps played in: it is a campaign now.
        if path != new and not backup_list.backups_folder(path).exists():
            with suppress(OSError):
                path.unlink()


def _manifests_under(folder: Path) -> Iterator[Path]:
    """Finds every manifest in a folder, at any depth. Unlike a glob, this raises if a folder cannot be listed."""
    for path in folder.iterdir():
        if path.suffix == BACKUP_SUFFIX:
            yield path
        elif path != blobs.folder() and path.is_dir():
            yield from _manifests_under(path)


def _delete_unneeded_blobs() -> None:
    """Deletes the blobs that no backup needs, or nothing if any backup cannot be asked what it needs."""
    needed: set[str] = set()
    with suppress(OSError):
        for manifest in _manifests_under(backup_list.all_backups_folder()):
            needed |= manifests.blobs_named(manifest)
        blobs.keep_only(needed)


def restore(
    backup: Path, target: Path, spare: Callable[[str], bytes | None], finish: Callable[[Path], None] | None = None
) -> str:
    """Restores a backup, and gives what the file lacks. A picture that the backups have lost is asked of `spare`."""
    _, contents = manifests.read(backup)

    def pictures() -> Iterator[tuple[str, bytes | None]]:
        for name, blob in contents.pictures.items():
            if (content := blobs.picture(blob)) is None:
                with suppress(*DISK_ERRORS):
                    found = spare(name)
                    content = found if found is not None and blobs.name_of(found) == name else None
            yield name, content

    layout = contents.format, contents.schema
    return describe_losses(target, assemble(target, layout, blobs.rows_of(contents.rows), pictures(), finish))
