"""The storage tests count actions by the damage on one card."""

import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from covenant_desktop.controller.campaign import Backup, Campaign, restore_backup
from covenant_desktop.folders import BACKUP_SUFFIX
from rules_core.model.commands import DealDamage


def hit(campaign, times=1, pictures=()):
    for _ in range(times):
        campaign.do(DealDamage((campaign.state.card_named("Scout").id,), 1), pictures=pictures)


def hits(campaign):
    return campaign.state.card_named("Scout").damage.scene


def lengthen(path, actions):
    """Repeat the newest action until there are so many. Every fortieth starts a scene."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(f"""
            CREATE TEMP TABLE more AS WITH RECURSIVE n(id) AS
                (SELECT head + 1 FROM campaign UNION ALL SELECT id + 1 FROM n WHERE id < {actions}) SELECT id FROM n;
            INSERT INTO action SELECT more.id, at, label, story, chapter, phase, more.id / 40, round,
                CASE more.id % 40 WHEN 0 THEN '' END, cards, notes
                FROM more, action WHERE action.id = (SELECT head FROM campaign);
            INSERT INTO revision SELECT entity_id, more.id, body
                FROM more, revision WHERE action_id = (SELECT head FROM campaign);
            UPDATE campaign SET head = {actions};
        """)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def dump(path):
    """Every table, index and row, in no order."""
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def restored(backup, folder):
    """From the backup alone, which must have every picture."""
    target = Path(tempfile.mkdtemp(dir=folder), "Restored.covenant")
    assert restore_backup(Backup(backup, datetime.now(), ""), target) == 0
    return target


def hits_in(path):
    """Of a campaign or a backup."""
    if path.suffix == BACKUP_SUFFIX:
        with tempfile.TemporaryDirectory() as folder:
            return hits_in(restored(path, folder))
    with Campaign.snapshot(path) as campaign:
        return hits(campaign)
