"""Tests that a player can find things on a phone: on a large map, on a long sheet, and among the party."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from rules_core.model.cards import Card, Place
from rules_core.model.commands import Move, Spend
from rules_core.model.names import spelled_out
from tests.support.big_tables import veteran, warren
from tests.support.browser import in_both_browsers
from tests.support.phones import turn_on, until
from tests.support.tables import dungeon

BOXES = """(found) => [...document.querySelectorAll(found)].map((each) => (
    { ...each.getBoundingClientRect().toJSON(), text: each.getAttribute("aria-label") ?? each.textContent }))"""
# Lists the titles of which a corner is outside the area that their middle is in.
STRAY_TITLES = """[...document.querySelectorAll(".map .title")].filter((title) => {
    const { left, top, right, bottom } = title.getBoundingClientRect();
    const toMap = document.querySelector(".map").getScreenCTM().inverse();
    const corners = [left + 2, right - 2].flatMap((x) => [top + 3, bottom - 3].map((y) => new DOMPoint(x, y)));
    const holds = (floor) => corners.every((corner) => floor.isPointInFill(corner.matrixTransform(toMap)));
    return ![...document.querySelectorAll(".floor")].some(holds);
}).map((title) => title.textContent)"""
SCROLLED = "document.querySelector('main').scrollTop"


def fixture(name):
    return json.loads((Path(__file__).parents[1] / "fixtures" / name).read_bytes())


def overlap(a, b):
    """A text's box has some room around its letters."""
    across, down = (min(a[to], b[to]) - max(a[at], b[at]) for at, to in (("left", "right"), ("top", "bottom")))
    return across > 3 and down > 4


def is_in_view(phone, found):
    (view,), (box,) = phone.run(BOXES, ".map"), phone.run(BOXES, found)
    return (
        view["left"] < box["x"] + box["width"] / 2 < view["right"]
        and view["top"] < box["y"] + box["height"] / 2 < view["bottom"]
    )


@in_both_browsers
@pytest.mark.parametrize("script", [warren(unexplored=(9, 21)), fixture("phone-labels.json")], ids=["warren", "two"])
def test_the_maps_words_can_be_read_at_any_zoom_and_stay_in_their_rooms(sit_down, phone, script):
    player = phone(turn_on(sit_down(script)), script["characters"][0]["name"], width=320)
    player.run("document.fonts.ready.then(() => 0)")
    for name in ("Map", "The whole map", "Zoom in", "Find me"):
        player.tap(name)
        words, discs = player.run(BOXES, ".lettering text"), player.run(BOXES, ".disc")
        assert "You" in [word["text"] for word in words]
        titles = [title["text"] for title in player.run(BOXES, ".title")]
        assert len(titles) >= max(1, len(script["areas"]) // 6)
        assert [title for title in titles if "…" in title and len(title) < 8] == []
        assert min(word["height"] for word in words) >= 11
        assert [(a["text"], b["text"]) for a, b in combinations(words, 2) if overlap(a, b)] == []
        assert [word["text"] for word in words for disc in discs if overlap(word, disc)] == []
        assert player.run(STRAY_TITLES) == []
        assert min(box["width"] for box in player.run(BOXES, ".finger")) >= 43.5


def test_from_afar_doors_are_left_out_before_locks(sit_down, phone):
    mara = phone(turn_on(sit_down(warren())), "Mara", width=320)
    marks = "['.mark.door', '.mark.locked'].map((each) => Boolean(document.querySelector(each)))"
    mara.tap("Map", "Find me")
    mara.wait(marks, holds=lambda found: found == [True, True])
    mara.tap("The whole map")
    mara.wait(marks, holds=lambda found: found == [False, True])


def test_where_tokens_are_closer_than_a_finger_a_tap_means_the_nearest(sit_down, phone):
    mara = phone(turn_on(sit_down(warren())), "Mara", width=320)
    mara.tap("Map", "The whole map")
    for box in (box for box in mara.run(BOXES, ".finger") if box["text"].startswith("Skeleton")):
        mara.wait("!document.querySelector('.shielded, [data-unsettled], .offers')")
        mara.tap_at(box["x"] + 22, box["y"] + 22)
        name = box["text"].partition(",")[0]
        assert mara.wait("document.querySelector('.offers b')?.innerText") == name
        mara.tap("Close")


def test_locked_doors_show_on_the_map_whatever_lies_behind_them(sit_down, phone):
    mara = phone(turn_on(sit_down(warren(unexplored=(15,)))), "Mara")
    mara.tap("Map", "A locked door out of Cistern 14")
    mara.sees("Unexplored")
    assert mara.run(BOXES, "[aria-label='A locked door between Cistern 14 and Cistern 20']")
    assert mara.run(BOXES, ".way-out.locked use")


def test_the_map_follows_ones_token_and_a_ping_or_oneself_can_be_found(sit_down, phone):
    fm = sit_down(warren())
    mara, own = phone(turn_on(fm), "Mara", width=320), "[aria-label^='Mara,']"
    mara.tap("Map")
    fm.table.do(Move(((fm.card("Mara").id, Place(fm.area("Vault 35").id)),)))
    mara.wait("document.querySelector('header').innerText.includes('Vault 35')")
    assert is_in_view(mara, own)
    fm.double_click(fm.floor("Armoury 0"))
    mara.sees("The FM pings the map")
    assert not is_in_view(mara, ".ping circle + circle")
    mara.tap("Show me")
    assert is_in_view(mara, ".ping circle + circle") and not is_in_view(mara, own)
    fm.table.do(Move(((fm.card("Ghoul").id, Place(fm.area("Vault 5").id)),)))
    mara.tap("Party", "Map")
    assert not is_in_view(mara, own)  # nothing but one's own move takes the map away
    mara.tap("Find me")
    assert is_in_view(mara, own)


@in_both_browsers
def test_a_long_sheet_is_searched_folds_and_keeps_its_place(sit_down, phone):
    mara = phone(turn_on(sit_down(veteran())), "Mara", width=320)
    mara.type("Search the sheet", "CAFE")
    mara.no_longer_sees("Trait 3")
    mara.sees("Café lore")
    mara.keys("x")
    mara.sees("Nothing on the sheet")
    mara.tap("Clear the search", "TRAITS*")
    mara.no_longer_sees("Café lore")
    mara.run(f"{SCROLLED} = 900")
    mara.tap("Map", "Sheet")
    assert mara.run(SCROLLED) == 900
    mara.tap("Other bid", "Cancel the bid")
    mara.wait(SCROLLED, holds=lambda scrolled: scrolled == 900)
    mara.reload()
    mara.sees("Item 3")
    assert mara.run(SCROLLED) == 900 and "Café lore" not in mara.text
    mara.type("Search the sheet", "lore")
    mara.sees("Café lore")


def test_a_sheet_has_the_gear_inside_gear_but_for_what_is_hidden(sit_down, bare):
    fm = sit_down(veteran())
    mara = bare(turn_on(fm), "Mara")

    def last_things():
        return [(each["name"], each["where"], each["spendable"]) for each in mara.parts["sheets"][0]["things"][-3:]]

    assert last_things() == [("Pack", "", True), ("Tin", "in Pack", False), ("Match", "in Tin", False)]
    fm.table.edit(Card, fm.card("Tin").id, lambda card: replace(card, hidden=True))
    until(lambda: last_things()[-1][0] == "Pack")


@pytest.mark.parametrize(
    ("rider", "truck", "gun"), [("Ada", "Our truck", "Our gun"), ("Bo", "Found truck", "Found gun")]
)
def test_a_rider_has_the_gun_of_a_vehicle_of_the_party_or_of_no_side(sit_down, bare, rider, truck, gun):
    player = bare(turn_on(sit_down(fixture("found-vehicle.json"))), rider)
    things = player.parts["sheets"][0]["things"]
    assert [(each["name"], each["where"]) for each in things] == [(truck, "you are aboard"), (gun, f"in {truck}")]
    assert "40" in things[1]["facts"]
    assert player.open("Guard", f"Attack Guard with {gun}")


@pytest.mark.parametrize("change", [{"side": "foes"}, {"rider": "hidden"}, {"rider": "outside"}])
def test_a_vehicle_keeps_its_numbers_if_it_has_another_side_or_nobody_is_seen_aboard(sit_down, bare, change):
    script = fixture("found-vehicle.json")
    script["items"][2]["side"] = change.get("side", "")
    script["items"].append({"name": "Crate", "discipline": 9, "holder": "Found truck"})
    if rider := change.get("rider"):
        bo = {"name": "Bo", "discipline": 300}
        script["characters"][1] = bo | ({"holder": "Found truck", "hidden": True} if rider == "hidden" else {})
    ada = bare(turn_on(sit_down(script)), "Ada")
    assert [ada.parts[f"card:{ada.public_id(name)}"]["most"] for name in ("Found truck", "Found gun")] == [None, None]


def test_the_party_shows_what_a_friend_has_spent_and_which_group_has_the_turn(sit_down, phone):
    script = dungeon()
    script["characters"][1]["traits"] = ["Lockpicking"]
    script["characters"] += [
        {"name": f"Rat {n}", "discipline": 9, "area": "Porch", "side": "foes"} for n in range(1, 5)
    ]
    script["steps"][0]["order"] = [["Rat 3", "Rat 4"], "Mara", ["Rat 1", "Rat 2"], "Marek"]
    fm = sit_down(script)
    mara = phone(turn_on(fm), "Mara")
    fm.table.do(Spend(fm.card("Marek").id, "Lockpicking", "exhaust"))
    mara.tap("Party")
    mara.sees("Lockpicking · exhausted", "Rat 3 and 4 have the turn", "Rat 1 and 2")
    assert [box["text"] for box in mara.run(BOXES, ".tag.now")] == ["Rat 3 and 4 · now"]
    mara.tap("Log")
    mara.sees("Round 1: Rat 3 and 4 have the turn.")


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Rat 2"], "Rat 2"),
        (["Rat 10", "Rat 9", "Rat 11"], "Rat 9, 10 and 11"),
        (["Rat 10", "Rat 9", "Rat 12", "Rat 11"], "Rat 9 to 12"),
        (["Rat 1", "Rat 2", "Rat 4"], "Rat 1, 2 and 4"),
        (["Rat", "Rat 2"], "Rat and Rat 2"),
        (["Rat 1", "Bat 2"], "Rat 1 and Bat 2"),
    ],
)
def test_a_group_is_named_by_its_members(names, words):
    assert spelled_out(names) == words


def test_a_wrong_link_gets_a_page_that_can_be_read_and_tells_nothing(host, phone):
    ines = phone(host, "Ines", width=320)
    ines.go("http://anywhere/no-such-key/")
    ines.sees("This link does not lead to a seat")
    assert ines.run("[innerWidth, parseFloat(getComputedStyle(document.querySelector('p')).fontSize) > 17]") == [
        320,
        True,
    ]
    assert "Lantern" not in ines.text and ines.faults() == []
