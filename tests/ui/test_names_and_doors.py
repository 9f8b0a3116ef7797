"""Each name lies inside its area, and each door on the shared wall, whatever their shapes."""

import re

import pytest
from shapely import Point, Polygon, affinity, box

from covenant_desktop.formats.maps.geometry import shape_of
from covenant_desktop.presentation.places import between, foot, name_band
from covenant_desktop.ui.widgets.text import elided
from tests.support.pdfs import run
from tests.support.tables import covenant, write_campaign

CABIN = box(0, 0, 8, 7)
CORRIDOR = box(0, 0, 10, 10) - CABIN
SHAPES = {
    "L": CORRIDOR,
    "upturned L": affinity.rotate(CORRIDOR, 180),
    "U": box(0, 0, 12, 12) - box(1, 0, 11, 11),
    "ring": box(0, 0, 12, 12) - box(2, 0.5, 10, 10),
    "diamond": affinity.rotate(box(0, 0, 8, 8), 45),
    "slanting corridor": affinity.rotate(box(0, 0, 20, 2), 60),
    "round": Point(0, 0).buffer(5),
    "crescent": Point(0, 0).buffer(8) - Point(0, -3).buffer(7),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_name_lies_inside_its_area(name):
    left, top, width, depth = name_band(shape_of(SHAPES[name]))
    assert SHAPES[name].buffer(0.15).contains(box(left, top, left + width, top + min(depth, 1)))
    assert min(width, depth) >= 0.8


@pytest.mark.parametrize("name", SHAPES)
def test_a_way_to_another_map_is_on_the_wall(name):
    assert SHAPES[name].boundary.distance(Point(foot(shape_of(SHAPES[name]), 0.5))) < 0.01


@pytest.mark.parametrize(
    ("a", "b", "door"),
    [
        (CABIN, CORRIDOR, [(4, 7), (4, 7)]),
        (CABIN, box(0, 0, 10, 10) - box(0, 0, 8.5, 7.2), [(4, 7), (4, 7.2)]),
        (CABIN, box(11, 3, 15, 20), [(8, 5), (11, 5)]),
        (CABIN, box(10, 10, 12, 12), [(8, 7), (10, 10)]),
        (box(2, 2, 8, 4), Polygon(box(0, 0, 10, 10).exterior, [box(2, 2, 8, 4.5).exterior]), [(5, 2), (5, 2)]),
    ],
)
def test_a_door_is_on_the_wall_that_two_areas_share(a, b, door):
    assert [pytest.approx(end) for end in between(shape_of(a), shape_of(b), 0.5)] == door
    assert [pytest.approx(end) for end in between(shape_of(b), shape_of(a), 0.5)] == door[::-1]


L_SHAPED = {
    "areas": [{"name": name, "outline": shape_of(shape)[0]} for name, shape in (("Cabin", CABIN), ("Hall", CORRIDOR))],
    "links": [{"a": "Hall", "b": "Cabin", "kind": "door", "one_way": True}],
}


def test_the_map_has_them_there_and_a_one_way_door_points_through_its_wall(sit_down):
    fm = sit_down(L_SHAPED)
    scene = fm.window.map.scene
    [door] = scene.passages.values()
    assert scene.rooms[fm.area("Hall").id].name_band == (0, 7, 10, 3)
    assert (door.line.center().toTuple(), round(scene.heading(door).angle())) == ((4, 7), 90)


def test_the_printed_map_has_the_door_between_the_two_numbers(tmp_path):
    covenant("print", write_campaign(tmp_path / "l.covenant", L_SHAPED), tmp_path / "l.pdf", "--fm")
    words = re.findall(
        r'yMin="([0-9.]+)"[^>]*>(Cabin|D|2)<', run("pdftotext", "-bbox", tmp_path / "l.pdf", "-").decode()
    )
    top = {word: min(float(y) for y, each in words if each == word) for word in ("Cabin", "D", "2")}
    assert top["Cabin"] + 30 < top["D"] < top["2"] - 10


def test_a_long_name_keeps_the_number_of_its_copy(qapp):
    assert re.fullmatch(r"St.*….* 3", elided("Station security officer 3", 90))
    assert elided("Station security officer 3's turn", 140).endswith("3's turn")
    assert elided("Station security officer", 90).endswith("…")


@pytest.mark.parametrize(("rooms", "doors"), [(12, 11), (40, 0)])
def test_a_tall_printed_map_grows_to_keep_its_doors_and_a_cramped_one_leaves_them_out(tmp_path, rooms, doors):
    areas = [{"name": f"Deck {n}", "outline": shape_of(box(0, n * 2, 6, n * 2 + 2))[0]} for n in range(rooms)]
    links = [{"a": f"Deck {n}", "b": f"Deck {n + 1}", "kind": "door"} for n in range(rooms - 1)]
    path = write_campaign(tmp_path / "t.covenant", {"areas": areas, "links": links})
    covenant("print", path, tmp_path / "t.pdf", "--fm")
    assert run("pdftotext", "-bbox", tmp_path / "t.pdf", "-").decode().count(">D<") == doors + 1  # one is in the key
