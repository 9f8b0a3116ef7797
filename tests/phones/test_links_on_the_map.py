"""Tests that a phone draws a link between the walls of its areas, whatever their shapes."""

import pytest

from tests.support.phones import turn_on
from tests.support.tables import rectangle

WEDGE = [[0, 0], [20, 0], [0, 20]]
ELL = [[0, 0], [20, 0], [20, 8], [8, 8], [8, 20], [0, 20]]
DOOR = "document.querySelector('.mark.door')?.getAttribute('transform').match(/[\\d.]+/g).slice(0, 2)"


@pytest.mark.parametrize(
    ("hold", "dock", "door"),
    [
        (rectangle(0, 0, 8, 8), rectangle(12, 2, 8, 8), [10, 5]),
        (WEDGE, rectangle(12, 12, 6, 6), [11.75, 10.25]),
        (ELL, rectangle(8, 12, 6, 6), [8, 15]),
    ],
    ids=["facing", "apart from a slanted wall", "in the crook of another"],
)
def test_a_door_with_no_spot_stands_between_the_walls(sit_down, phone, hold, dock, door):
    script = {
        "areas": [{"name": "Hold", "outline": hold}, {"name": "Dock", "outline": dock}],
        "links": [{"a": "Hold", "b": "Dock", "kind": "door"}],
        "characters": [{"name": "Juno", "discipline": 9, "area": "Dock"}],
    }
    juno = phone(turn_on(sit_down(script)), "Juno")
    juno.tap("Map")
    assert [float(each) for each in juno.wait(DOOR)] == pytest.approx(door)


def _two_rooms(links):
    areas = [{"name": "Hold", "outline": rectangle(0, 0, 9, 9)}, {"name": "Dock", "outline": rectangle(9, 0, 9, 9)}]
    return {"areas": areas, "links": links, "characters": [{"name": "Juno", "discipline": 9, "area": "Dock"}]}


def test_two_doors_in_one_wall_stand_apart_and_where_the_window_has_them(sit_down, phone):
    fm = sit_down(
        _two_rooms([{"a": "Dock", "b": "Hold", "kind": "door"}, {"a": "Hold", "b": "Dock", "kind": "window"}])
    )
    juno = phone(turn_on(fm), "Juno")
    juno.tap("Map")
    doors = {passage.look.kind: passage.line.center().toTuple() for passage in fm.window.map.scene.passages.values()}
    assert sorted(down for _, down in doors.values()) == pytest.approx([3, 6])
    for kind, mark in (("door", DOOR), ("window", DOOR.replace(".door", ":has(.window)"))):
        assert [float(each) for each in juno.wait(mark)] == pytest.approx(doors[kind])


@pytest.mark.parametrize(("a", "b", "heading"), [("Hold", "Dock", 0), ("Dock", "Hold", 180)])
def test_an_open_link_between_touching_areas_is_marked_across_their_wall(sit_down, phone, a, b, heading):
    juno = phone(turn_on(sit_down(_two_rooms([{"a": a, "b": b}]))), "Juno")
    juno.tap("Map")
    turned = juno.wait("document.querySelector('.mark .open')?.getAttribute('transform').match(/\\d+/)")
    assert int(turned[0]) == heading
