"""A planned scene's starting places are set on its map, and nothing moves until it starts."""

import pytest

from covenant_desktop.controller.players.audience import Audience
from rules_core.model.cards import Place
from rules_core.prepare.threat import threat_of
from tests.support.crowd import ORDER, crowd_script


def open_plan(fm):
    fm.click("Notes tab")
    fm.click(fm.named("The last stand", fm.window.notes))
    fm.click("Cards tab")
    return fm


@pytest.fixture
def fm(sit_down):
    return open_plan(sit_down(crowd_script()))


def on_the_map(fm):
    return {token.name: area.name for area in fm.window.map.scene.look.areas for token in area.tokens}


def starts(state):
    (plan,) = state.plans.values()
    return {state.cards[m.who].name: m.start and state.areas[m.start.area].name for m in plan.cast}


def test_dragging_sets_the_plan_and_neither_the_table_nor_the_players_see_it(fm):
    audience, before = Audience(fm.table.campaign), fm.saved()
    seen = audience.view(), audience.log(most=50)
    assert on_the_map(fm) == {"Captain Marrow": "Cargo bay", "Mara": "Spine", "Marek": "Spine"}
    fm.start_drag(fm.token("Mara"), fm.floor("Bridge"))
    assert fm.window.drags.outcome.label == "Start Mara in Bridge"
    fm.let_go(fm.floor("Bridge"))
    fm.click(fm.token("Marek"))
    fm.drag(fm.listed("Sniper"), fm.floor("Reactor"))
    planned = {"Captain Marrow": "Cargo bay", "Mara": "Bridge", "Marek": None, "Sniper": "Reactor"}
    assert starts(fm.saved()) == planned and on_the_map(fm) == planned | {"Marek": "Spine"}
    assert fm.saved().cards == before.cards and (audience.view(), audience.log(most=50)) == seen
    fm.press("Ctrl+Z")
    assert "Sniper" not in on_the_map(fm)
    fm.press("Escape")
    fm.press("Escape")
    assert len(on_the_map(fm)) == 14 and on_the_map(fm)["Mara"] == "Spine"
    fm.press("Ctrl+.")
    fm.press("Return")
    open_plan(fm).click("Start this scene")
    assert on_the_map(fm)["Mara"] == "Bridge" and len(on_the_map(fm)) == 14


def test_the_live_tokens_come_back_where_they_stood(sit_down):
    fm = sit_down(crowd_script())
    stood = [fm.token(name) for name in ORDER]
    open_plan(fm).drag(fm.token("Mara"), fm.floor("Bridge"))
    fm.press("Escape")
    assert [fm.token(name) for name in ORDER] == stood


def test_a_start_that_could_not_be_is_refused(fm):
    fm.drag(fm.token("Mara"), fm.listed("Captain Marrow"))
    fm.start_drag(fm.listed("Captain Marrow"), fm.listed("Mara"))
    assert "nothing can hold itself" in fm.window.drags.outcome.label
    fm.let_go(fm.listed("Mara"))
    (plan,) = fm.saved().plans.values()
    assert [member.start for member in plan.cast[:2]] == [
        Place(fm.area("Cargo bay").id),
        Place(holder=plan.cast[0].who),
    ]


def test_a_plan_on_another_map_shows_that_map_until_it_is_put_down(sit_down):
    script = crowd_script()
    script["maps"].append("The moon")
    script["areas"] = [area | {"map": "The Lantern"} for area in script["areas"]]
    script["areas"].append({"name": "Crater", "map": "The moon", "outline": [[0, 0], [20, 0], [20, 12], [0, 12]]})
    script["scenes"][0] |= {"map": "The moon", "cast": ["Mara"]}
    fm = open_plan(sit_down(script))
    assert on_the_map(fm) == {"Mara": "Off the map"}
    fm.drag(fm.token("Mara"), fm.floor("Crater"))
    assert starts(fm.saved()) == {"Mara": "Crater"}
    fm.press("Escape")
    assert on_the_map(fm)["Mara"] == "Spine"


def test_a_bid_puts_the_live_table_back_and_deleting_the_plan_does_too(fm):
    fm.press("B")
    assert len(on_the_map(fm)) == 14
    fm.press("Escape")
    assert len(on_the_map(fm)) == 3
    fm.press("Del")
    assert not fm.saved().plans and len(on_the_map(fm)) == 14


def ship_and_shore(*cast, brin="Hold"):
    room = {"outline": [[0, 0], [8, 0], [8, 8], [0, 8]]}
    return {
        "maps": [{"name": "Ship"}, {"name": "Shore"}],
        "areas": [{"name": "Hold", "map": "Ship", **room}, {"name": "Cove", "map": "Shore", **room}],
        "characters": [
            {"name": "Ada", "discipline": 300, "area": "Hold"},
            {"name": "Brin", "discipline": 300, "area": brin},
            {"name": "Crab", "discipline": 50, "side": "foes"},
        ],
        "scenes": [
            {"title": "Landing", "map": "Shore", "cast": [*cast, {"name": "Crab", "at": "Cove"}]},
            {"title": "Debrief"},
        ],
    }


def test_a_party_with_no_starting_places_comes_to_the_edge_of_the_plans_map(sit_down):
    fm = sit_down(ship_and_shore("Ada", "Brin"))
    fm.click("Landing")
    assert [each.currentText() for each in fm.all_named("Starting place")] == ["At the edge", "At the edge", "Cove"]
    planned = on_the_map(fm)
    fm.click("Start this scene")
    assert on_the_map(fm) == planned == {"Ada": "Off the map", "Brin": "Off the map", "Crab": "Cove"}
    assert "The party waits at the edge" in fm.words(fm.window)
    fm.drag(fm.token("Ada"), fm.floor("Cove"))
    assert (fm.saved().whereabouts(fm.card("Ada").id), fm.card("Ada").free) == ("Cove", 300)


@pytest.mark.parametrize(
    ("cast", "brin", "stays"),
    [
        (["Ada", {"name": "Brin", "at": "Cove"}], "Hold", False),
        (["Brin"], "Hold", True),
        (["Ada", "Brin"], "Cove", True),
    ],
)
def test_one_stays_on_the_old_map_only_if_left_out_or_the_party_was_split(sit_down, cast, brin, stays):
    fm = sit_down(ship_and_shore(*cast, brin=brin))
    fm.press("Ctrl+Return")
    assert fm.card("Ada").place.area == (fm.area("Hold").id if stays else None)


def test_a_plan_that_casts_none_of_the_party_gives_turns_to_all_whom_its_threat_counts(sit_down):
    fm = sit_down(ship_and_shore())
    threat = threat_of(fm.saved(), fm.saved().waiting_plans()[0])
    counted = [card.id for force in (threat.party, threat.foes) for alike in force.fighters for card in alike]
    fm.press("Ctrl+Return")
    assert list(fm.saved().clock.in_order) == counted == [fm.card(name).id for name in ("Ada", "Brin", "Crab")]
    assert on_the_map(fm).keys() == {"Ada", "Brin", "Crab"}


@pytest.mark.parametrize("keys", ["Ctrl+Return", "Ctrl+Shift+Return"])
def test_starting_a_scene_shows_it_though_another_plan_was_open(sit_down, keys):
    script = ship_and_shore()
    script["scenes"][0] |= {"map": "Ship", "cast": ["Ada"]}
    fm = sit_down(script)
    fm.click("Debrief")
    fm.press(keys)
    assert (fm.desk.staging, fm.desk.selection, fm.desk.map_id) == (None, (), fm.area("Hold").map)


def test_starting_a_plan_offers_to_bring_in_whoever_of_the_party_it_leaves_out(sit_down):
    fm = sit_down(ship_and_shore({"name": "Ada", "at": "Cove"}))
    fm.press("Ctrl+Return")
    assert "The plan's cast leaves out Brin." in fm.words(fm.window)
    fm.click(fm.window.map_pane.toast.waive)
    assert fm.card("Brin").id in fm.saved().clock.in_order and on_the_map(fm)["Brin"] == "Off the map"
    assert "Brin comes to the edge of the map." in Audience(fm.table.campaign).log()


def test_one_whom_a_plan_left_out_can_be_brought_in_after_the_offer_has_gone(sit_down):
    script = ship_and_shore("Ada")
    script["scenes"][0]["map"], script["scenes"][0]["cast"] = "Ship", ["Ada"]
    fm = sit_down(script)
    fm.press("Ctrl+Return")
    assert fm.card("Brin").id not in fm.saved().clock.in_order
    fm.click(fm.listed("Brin"))
    fm.press("Shift+M")
    assert fm.card("Brin").id in fm.saved().clock.in_order


@pytest.mark.parametrize("cast", [(), ("Ada",), ("Ada", "Brin")])
def test_a_plan_says_beforehand_whom_it_leaves_out(sit_down, cast):
    fm = sit_down(ship_and_shore(*cast))
    fm.desk.select([fm.table.state.waiting_plans()[0].id])
    warned = "Left out of this scene: Brin." in fm.words(fm.page)
    fm.click("Start this scene")
    assert warned == (cast == ("Ada",)) == (fm.card("Brin").id not in fm.saved().clock.in_order)


def test_a_plan_with_no_map_says_who_of_the_party_joins_uncast(sit_down):
    script = ship_and_shore()
    script["scenes"][1]["cast"] = ["Brin"]
    fm = sit_down(script)
    fm.click("Debrief")
    assert "without being cast: Ada." in fm.words(fm.page)
    fm.click("Start this scene")
    assert fm.saved().clock.in_order == (fm.card("Ada").id, fm.card("Brin").id)


def test_a_plan_shows_whoever_waits_uncast_on_a_map_that_is_not_in_play(sit_down):
    script = ship_and_shore({"name": "Ada", "at": "Cove"})
    script["characters"].append({"name": "Guide", "discipline": 50, "side": "allies", "area": "Cove"})
    fm = sit_down(script)
    fm.click("Landing")
    planned = on_the_map(fm)
    fm.click("Start this scene")
    assert on_the_map(fm) == planned == {"Ada": "Cove", "Crab": "Cove", "Guide": "Cove"}


def test_opening_a_plan_puts_down_a_drawing_tool_so_that_the_cast_shows(sit_down):
    fm = sit_down(ship_and_shore({"name": "Ada", "at": "Cove"}))
    fm.press("R")
    fm.click("Landing")
    assert fm.window.map.tool == "play" and on_the_map(fm)["Ada"] == "Cove"


def test_a_plan_says_who_of_its_cast_is_benched_or_hidden(sit_down):
    script = ship_and_shore("Ada", "Brin")
    script["characters"][1]["benched"] = script["characters"][2]["hidden"] = True
    fm = sit_down(script)
    fm.click("Landing")
    assert "Benched, so not in this scene: Brin.\nHidden from the players: Crab." in fm.words(fm.page)
    fm.click("Start this scene")
    assert fm.saved().clock.in_order == (fm.card("Ada").id, fm.card("Crab").id)


def test_one_who_stands_nowhere_is_said_to_start_at_the_edge(sit_down):
    script = ship_and_shore("Ada", "Brin")
    script["characters"][0]["area"] = "Cove"
    del script["characters"][1]["area"]
    fm = sit_down(script)
    fm.click("Landing")
    assert [each.currentText() for each in fm.all_named("Starting place")] == ["No move", "At the edge", "Cove"]
    fm.click("Start this scene")
    assert on_the_map(fm) == {"Ada": "Cove", "Brin": "Off the map", "Crab": "Cove"}


@pytest.mark.parametrize(
    ("ada", "links", "warned"),
    [("Cliff", [], True), ("Cliff", [{"a": "Cove", "b": "Cliff"}], False), ("Cove", [], False)],
)
def test_a_plan_says_when_no_link_joins_the_areas_that_its_cast_starts_in(sit_down, ada, links, warned):
    script = ship_and_shore({"name": "Ada", "at": ada}) | {"links": links}
    script["areas"].append({"name": "Cliff", "map": "Shore"})
    fm = sit_down(script)
    fm.click("Landing")
    assert ("No link leads out of Cove and Cliff." in fm.words(fm.page)) == ("No link" in fm.words(fm.page)) == warned
