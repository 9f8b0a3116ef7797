"""A long campaign costs no more to use than a short one. Work is counted in SQLite's own steps, never timed."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from covenant_desktop.controller.campaign import Campaign, LogQuery
from covenant_desktop.storage import database
from rules_core.prepare.commands import Edit
from tests.storage.scout import hit, lengthen
from tests.support.cases import afflict, bid, damage
from tests.support.tables import campaign_from, worked_table


def test_the_work_of_each_everyday_operation_does_not_grow(path, monkeypatch):
    steps, connect = [], database.connect

    def counting_connect(target):
        connection = connect(target)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    def work():
        counts = {}

        def count(name, operation):
            steps.clear()
            result = operation()
            counts[name] = len(steps)
            return result

        with count("open", lambda: Campaign.open(path)) as campaign:
            count("act", lambda: hit(campaign))
            count("undo", campaign.undo)
            count("jump", lambda: campaign.state_at(campaign.head // 2))
            count("log", lambda: campaign.log(LogQuery(limit=30)))
            count("act after an undo", lambda: hit(campaign))
        return counts

    monkeypatch.setattr(database, "connect", counting_connect)
    lengthen(path, 200)
    short = work()
    lengthen(path, 20_000)
    assert min(short.values()) > 0
    assert {name: count for name, count in work().items() if count > short[name] * 1.05} == {}


def test_an_action_adds_less_than_1500_bytes(tmp_path):
    turn = [
        {"do": "opposed", "attacker": {"actor": "Raider", "amount": 4}, "defender": {"actor": "Scout", "amount": 3}},
        damage("Scout", 9, source="Raider"),
        afflict("Scout", "Cut", known=True, drain={"amount": 1}),
        bid("medicine", "Medic", ["Scout", "Envoy"], 9, traits=["Medicine"], stunts=["triage"]),
        {"do": "next_turn"},
    ]
    scene = [{"do": "start_scene", "order": ["Medic"]}, *turn * 4, {"do": "end_scene"}]
    sizes = []
    for scenes in (0, 10):
        script = worked_table(steps=scene * scenes)
        for card in script["characters"]:
            card["notes"] = "A long life story. " * 200
        with campaign_from(script) as campaign:
            campaign.copy_to(tmp_path / f"{scenes}.covenant")
        sizes.append((tmp_path / f"{scenes}.covenant").stat().st_size)
    assert 0 < (sizes[1] - sizes[0]) / (10 * len(scene)) < 1500


def test_long_notes_are_stored_once_whatever_else_is_edited(campaign, path):
    for change in ({"notes": "n" * 20_000}, {"fm_notes": "f" * 20_000}, {"species": "Elf"}, {"hidden": True}):
        campaign.do(Edit(replace(campaign.state.card_named("Scout"), **change)))
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT count(*) FROM revision WHERE length(body) > 20000").fetchone() == (2,)


def test_a_step_through_time_keeps_the_very_objects_that_it_does_not_change(campaign):
    hit(campaign, 3)
    live = campaign.state
    for state in (campaign.state_at(2), campaign.state_at(1), campaign.undo().state, campaign.redo().state):
        assert [card.name for card in state.cards.values() if card is not live.cards[card.id]] == ["Scout"]
        assert all(getattr(state, name) is getattr(live, name) for name in ("areas", "links", "maps", "clock"))
