"""Files that are refused."""

import pytest

from covenant_desktop.cli.main import main
from covenant_desktop.controller.campaign import Campaign, FileTrouble, LogQuery, UnusableFile, back_up
from tests.storage.scout import hit, hits, sql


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
    sql(path, "INSERT OR REPLACE INTO revision SELECT entity_id, 1, '?' FROM revision WHERE action_id = 2")
    with Campaign.open(path) as campaign:
        for read in (campaign.undo, lambda: campaign.log(LogQuery())):
            with pytest.raises(FileTrouble, match="damaged"):
                read()
        hit(campaign)
        assert hits(campaign) == 2


@pytest.mark.parametrize(
    ("kind", "body"), [("cards.place", """'{"place":{"holder":999}}'"""), ("areas", "NULL")], ids=["changed", "gone"]
)
def test_a_step_to_a_moment_that_refers_to_what_it_lacks_is_refused(campaign, path, kind, body):
    scout = campaign.state.card_named("Scout")
    key = scout.place.area if kind == "areas" else scout.id
    campaign.undo()
    sql(path, f"INSERT INTO revision SELECT id, 2, {body} FROM entity WHERE kind = '{kind}' AND key = {key}")
    with pytest.raises(FileTrouble, match="damaged"):
        campaign.redo()
    assert (campaign.head, hits(campaign)) == (1, 0)
