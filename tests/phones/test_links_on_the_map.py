"""Tests that a phone draws a link between the walls of its areas, whatever their shapes."""

import pytest

from tests.support.phones import turn_on
from tests.support.tables import rectangle

WEDGE = [[0, 0], [20, 0], [0, 20]]
ELL = [[0, 0], [20, 0], [20, 8], [8, 8], [8, 20], [0, 20]]
DOOR = "document.querySelector('.mark:has(rect.door)')?.getAttribute('transform').match(/[\\d.]+/g).slice(0, 2)"


@pytest.mark.parametrize(
    ("hold", "dock", "door"),
    [
        (rectangle(0, 0, 8, 8), rectangle(12, 2, 8, 8), [10, 5]),
        (WEDGE, rectangle(12, 12, 6, 6), [11, 11]),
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
