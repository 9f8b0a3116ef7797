"""Files that are refused, and files that are migrated."""

import sqlite3
from contextlib import closing

import pytest

from covenant_desktop.cli.main import main
from covenant_desktop.controller.campaign import Campaign, FileTrouble, LogQuery, UnusableFile, back_up, backups_of
from covenant_desktop.storage import database, opening
from covenant_desktop.storage.backups import MIGRATION
from tests.storage.scout import hit, hits


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def by_sql(statement):
    return lambda path: sql(path, statement)


def by_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def body_of(kind, body):
    return by_sql(
        f"UPDATE revision SET body = '{body}' WHERE entity_id IN (SELECT id FROM entity WHERE kind = '{kind}')"
    )


SPOILED = {
    "empty": (by_bytes(lambda _: b""), "is empty"),
    "cut in the header": (by_bytes(lambda content: content[:50]), "is cut short"),
    "cut in half": (by_bytes(lambda content: content[: len(content) // 2]), "is cut short"),
    "one byte short": (by_bytes(lambda content: content[:-1]), "is cut short"),
    "text": (by_bytes(lambda _: b"Dear diary"), "is not a Covenant campaign"),
    "another program's database": (by_sql("PRAGMA application_id = 7"), "is not a Covenant campaign"),
    "newer": (by_sql("PRAGMA user_version = 99"), "was saved by a newer"),
    "zeroed": (by_bytes(lambda content: content[:4096].ljust(len(content), b"\0")), "is damaged"),
    "a table gone": (by_sql("DROP TABLE revision"), "is damaged"),
    "no head": (by_sql("DELETE FROM campaign"), "is damaged"),
    "a head past the end": (by_sql("UPDATE campaign SET head = 99"), "is damaged"),
    "a head that is no number": (by_sql("UPDATE campaign SET head = 'x'"), "is damaged"),
    "a body that is no JSON": (body_of("clock", "{oh"), "is damaged"),
    "an unknown field": (body_of("clock", '{"moon":1}'), "is damaged"),
    "a holder that is not there": (body_of("cards.place", '{"place":{"holder":999}}'), "is damaged"),
}


@pytest.mark.parametrize(("spoil", "words"), SPOILED.values(), ids=SPOILED)
def test_an_unusable_file_is_refused_in_words_and_left_as_it_was(path, tmp_path, capsys, spoil, words):
    backup = back_up(path, "opened")
    spoil(path)
    content = path.read_bytes()
    with pytest.raises(UnusableFile, match=words):
        Campaign.open(path)
    (tmp_path / "script.json").write_text("{}")
    assert main(["play", str(tmp_path / "script.json"), "--campaign", str(path)]) == 2
    message = capsys.readouterr().err
    assert words in message
    assert message.endswith(f"Its backups are in {backup.parent}\n")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_a_missing_file_is_not_made_and_no_backups_are_promised(tmp_path):
    with pytest.raises(UnusableFile, match=r"no such file or directory\.$"):
        Campaign.open(tmp_path / "Gone.covenant")
    assert not list(tmp_path.iterdir())


def test_damage_to_the_past_is_trouble_in_words_and_play_goes_on(path):
    sql(path, "UPDATE action SET notes = '[' WHERE id = 1")
    changed_since = "SELECT entity_id FROM revision WHERE action_id = 2"
    sql(path, f"UPDATE revision SET body = '?' WHERE action_id = 1 AND entity_id IN ({changed_since})")
    with Campaign.open(path) as campaign:
        for read in (campaign.undo, lambda: campaign.log(LogQuery())):
            with pytest.raises(FileTrouble, match="damaged"):
                read()
        hit(campaign)
        assert hits(campaign) == 2


@pytest.fixture
def format_3(path, monkeypatch):
    """A release two formats on, whose second step needs its first."""
    monkeypatch.setattr(database, "FORMAT", 4)
    monkeypatch.setitem(opening.MIGRATIONS, 2, lambda db: db.raw.execute("CREATE TABLE moons (name)"))
    monkeypatch.setitem(opening.MIGRATIONS, 3, lambda db: db.raw.execute("INSERT INTO moons VALUES ('Io')"))


def test_an_old_file_climbs_the_ladder_once_after_a_backup(path, format_3):
    for _ in range(2):
        with Campaign.open(path) as campaign:
            assert hits(campaign) == 1
    assert (sql(path, "PRAGMA user_version"), sql(path, "SELECT * FROM moons")) == ([(4,)], [("Io",)])
    (backup,) = backups_of(path)
    assert (backup.reason, sql(backup.path, "PRAGMA user_version")) == (MIGRATION, [(2,)])


def test_a_failed_step_undoes_the_earlier_ones(path, format_3, monkeypatch):
    monkeypatch.setitem(opening.MIGRATIONS, 3, lambda db: db.raw.execute("INSERT INTO suns VALUES (1)"))
    content = path.read_bytes()
    with pytest.raises(UnusableFile):
        Campaign.open(path)
    assert path.read_bytes() == content


def test_neither_a_snapshot_nor_an_unusable_script_migrates_the_file(path, format_3, tmp_path):
    content = path.read_bytes()
    with Campaign.snapshot(path) as snapshot:
        hit(snapshot)
    (tmp_path / "script.json").write_text('{"steps": [{"do": "bench", "who": "Nobody"}]}')
    assert main(["play", str(tmp_path / "script.json"), "--campaign", str(path)]) == 2
    assert (path.read_bytes(), backups_of(path)) == (content, [])


def test_every_older_format_has_its_step():
    assert sorted(opening.MIGRATIONS) == list(range(1, database.FORMAT))
