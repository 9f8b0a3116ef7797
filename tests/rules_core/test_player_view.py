from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.bids.bidder import Bidder
from rules_core.bids.kinds import KINDS
from rules_core.bids.proposals import propose
from rules_core.decide import decide
from rules_core.players.view import view_for
from tests.support.cases import afflict, damage, id_of, table_after
from tests.support.tables import state_from, worked_table

NEXT = {"do": "next_turn"}
AREAS = [area["name"] for area in worked_table()["areas"]]
PEOPLE = [card["name"] for card in worked_table()["characters"]]
TEXT = st.text("abc ", max_size=5)
NUMBER = st.integers(1, 40)


@st.composite
def secrets_added(draw, order, turns):
    """The worked table after `turns` visible turns, with any amount of what players may not know."""
    script = worked_table()

    def slip_in(things, secret):
        # Anywhere in the list, so that everything after it gets another id.
        things.insert(draw(st.integers(0, len(things))), secret)

    for index, area in enumerate(script["areas"]):
        area |= {"outline": [[index, 0], [index + 1, 0], [index, 1]], "fm_notes": draw(TEXT)}
    for card in script["characters"] + script["items"]:
        card |= {"fm_notes": draw(TEXT), "conditions": []}
    script["characters"][0]["conditions"] += [{"name": "Cut", "difficulty": draw(NUMBER), "known": True}]
    for card in draw(st.lists(st.sampled_from(script["characters"] + script["items"]), max_size=3, unique_by=id)):
        slip_in(card["conditions"], {"name": "Venom", "difficulty": draw(NUMBER), "disadvantages": draw(NUMBER)})
    script["characters"][-1] |= {
        "discipline": 100 + draw(NUMBER),
        "damage": {draw(st.sampled_from(["scene", "chapter"])): draw(NUMBER)},
        "traits": ["Fighting", "Tactics"][: draw(st.integers(0, 2))],
        "tech_level": draw(NUMBER),
    }
    drone, order = script["items"][-1], [[name] for name in order]
    for name in draw(st.lists(st.sampled_from(["Ghost", "Shade", "Wisp"]), unique=True)):
        where = {"area": draw(st.sampled_from(AREAS)), "hidden": True}
        if draw(st.booleans()):
            lair = f"{name}'s lair"
            slip_in(script["areas"], {"name": lair, "hidden": True, "outline": [[0, 0], [draw(NUMBER), 0], [0, 90]]})
            slip_in(script["links"], {"a": lair, "b": where["area"]})
            where = {"area": lair}
        slip_in(script["characters"], {"name": name, "discipline": 50, "side": "foes", **where})
        slip_in(script["items"], {"name": f"{name}'s knife", "discipline": 5, "holder": name})
        slip_in(drone["familiar_to"], name)
        slip_in(*((draw(st.sampled_from(order)), name) if draw(st.booleans()) else (order, [name])))
    if draw(st.booleans()):
        slip_in(script["items"], {"name": "Bug", "discipline": 1, "holder": "Scout", "hidden": True})
        slip_in(script["links"], {"a": "Roof", "b": "Yard", "hidden": True})
        script["scenes"] = [{"title": "Betrayal", "cast": ["Envoy"]}]
    # Stop on the last visible turn, or on any hidden one that follows it.
    visible = [n for n in range(len(order) * (turns + 2)) if set(order[n % len(order)]) & set(PEOPLE)]
    stop = draw(st.integers(visible[turns] if turns else 0, visible[turns + 1] - 1))
    return script | {"steps": [{"do": "start_scene", "order": order}, *[NEXT] * stop]}


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PEOPLE), min_size=1, max_size=3, unique=True), st.integers(0, 4), st.data())
def test_campaigns_that_differ_only_in_secrets_look_the_same(order, turns, data):
    one, other = (state_from(data.draw(secrets_added(order, turns))) for _ in range(2))
    assert view_for(one) == view_for(other)


def marker(*steps):
    view = view_for(table_after({"do": "hide", "what": "Raider"}, *steps))
    return view.round, [turn.name for turn in view.order if turn.active]


@pytest.mark.parametrize(
    ("order", "seen"),
    [
        (["Medic", "Raider", "Scout"], [(1, "Medic"), (1, "Medic"), (1, "Scout"), (2, "Medic")]),
        (["Raider", "Medic", "Scout"], [(1, "Medic"), (1, "Medic"), (1, "Scout"), (1, "Scout"), (2, "Medic")]),
    ],
)
def test_on_a_hidden_turn_the_marker_and_round_stay(order, seen):
    start = {"do": "start_scene", "order": order}
    assert [marker(start, *[NEXT] * turns) for turns in range(len(seen))] == [(r, [name]) for r, name in seen]


def test_rounds_that_only_the_hidden_play_are_not_counted():
    assert marker({"do": "start_scene", "order": ["Raider"]}, NEXT, NEXT) == (1, [])


def seen_card(name, *steps):
    return next(card for card in view_for(table_after(*steps)).cards if card.name == name)


@pytest.mark.parametrize(("amount", "rough"), [(49, "hurt"), (50, "badly hurt"), (100, "disabled")])
def test_an_outsider_shows_only_a_rough_state(amount, rough):
    raider = seen_card("Raider", damage("Raider", amount), afflict("Raider", "Cut", known=True, drain={"amount": 7}))
    assert (raider.rough, raider.sheet, raider.conditions[0].drain) == (rough, None, None)


def test_numbers_show_for_the_party_its_gear_and_whoever_the_fm_opens():
    assert seen_card("Scout", damage("Scout", 25)).sheet.free == 275
    assert seen_card("Rifle").sheet.free == 40
    assert seen_card("Rifle", {"do": "move", "who": "Rifle", "to": "Raider"}).sheet is None
    assert seen_card("Raider", {"do": "show_numbers", "who": "Raider"}).sheet.free == 100


def test_a_map_with_nothing_revealed_is_no_map():
    state = table_after()
    assert len(view_for(state).map.links) == 7
    dark = replace(state, areas={key: replace(area, hidden=True) for key, area in state.areas.items()})
    assert view_for(dark).map is None and all(card.in_party and not card.area for card in view_for(dark).cards)


def test_hiding_the_one_whose_turn_it_is_does_not_take_the_round_back():
    steps = {"do": "start_scene", "order": ["Raider", "Medic", "Scout"]}, NEXT, NEXT, NEXT
    assert view_for(table_after(*steps)).round == 2
    assert view_for(table_after(*steps, {"do": "hide", "what": "Raider"})).round == 2


def test_a_party_member_in_a_hidden_area_stays_with_no_place_shown():
    away = {"do": "hide", "what": "Vault"}, {"do": "move", "who": "Scout", "to": "Vault"}
    view = view_for(table_after(*away, {"do": "start_scene", "order": ["Medic", "Scout"]}, NEXT))
    scout = next(card for card in view.party if card.name == "Scout")
    assert (scout.area, scout.spot, [card.name for card in view.held_by(scout)]) == (None, None, ["Rifle"])
    assert [(turn.name, turn.active) for turn in view.order] == [("Medic", False), ("Scout", True)]


def with_next_weeks_map(*steps, **more):
    script = worked_table(maps=["Ship", "Moon"], steps=list(steps), **more)
    script["areas"].append({"name": "Crater", "map": "Moon"})
    script["characters"].append({"name": "Warden", "discipline": 80, "area": "Crater", "side": "foes"})
    script["items"][-1]["familiar_to"].append("Warden")
    script["items"][-1]["side"] = "party"
    return state_from(script)


@pytest.mark.parametrize("steps", [[], [{"do": "move", "who": "Warden", "to": None}, damage("Warden", 5)]])
def test_an_outsider_off_the_stage_is_named_nowhere(steps):
    told = repr(view_for(with_next_weeks_map(*steps)))
    assert "familiar_to=('Tinker',)" in told and "Warden" not in told


def test_a_plan_with_no_cast_takes_the_party_and_those_on_its_map():
    state = with_next_weeks_map({"do": "start_scene", "plan": "Ambush"}, scenes=[{"title": "Ambush", "map": "Ship"}])
    assert [turn.name for turn in view_for(state).order] == PEOPLE


def test_a_failed_diagnosis_costs_what_that_of_a_healthy_patient_does():
    """Through the window's own proposal, since a script ticks every line."""
    views = []
    for state in (table_after(), table_after(afflict("Scout", "Venom", 50))):
        proposal = propose(state, Bidder(id_of(state, "Medic"), 1), KINDS["diagnosis"], (id_of(state, "Scout"),))
        views.append(view_for(decide(state, proposal).state))
    assert views[0] == views[1] != view_for(table_after())
