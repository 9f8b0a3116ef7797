import json
import random
from dataclasses import replace

import pytest
import shapely
from shapely import LineString, Point, Polygon, affinity, box

from covenant_desktop.formats.maps import review
from covenant_desktop.formats.maps.dividing import Divider, TooBig
from covenant_desktop.formats.maps.geometry import shape_of
from covenant_desktop.formats.maps.groups import connected
from covenant_desktop.formats.maps.maps import read_map
from tests.support.found_maps import area_at, floor, ground, islands
from tests.support.map_files import ring, saved, universal_vtt, watabou
from tests.support.tables import covenant


def pieces_of(polygon, square_cm=150, doors=()):
    division = Divider(square_cm, doors).divide(shape_of(polygon))
    return [Polygon(*shape) for shape in division.pieces], division.borders


def boxes(polygon, **options):
    return sorted(piece.bounds for piece in pieces_of(polygon, **options)[0])


def hall():
    """30 by 12 squares, with a cell behind a door at its east end."""
    return universal_vtt([ring(0, 0, 30, 12), ring(30, 8, 4, 4)], [[(30, 9), (30, 10)]], size=(34, 12))


def test_a_room_of_up_to_15_m_stays_whole():
    assert Divider(150).divide(shape_of(box(0, 0, 10, 10))) is None


def test_a_hall_is_cut_evenly_on_the_grid_and_only_neighbours_are_linked():
    pieces, borders = pieces_of(box(0, 0, 21, 14))
    assert [piece.bounds for piece in pieces] == [(x, y, x + 7, y + 7) for y in (0, 7) for x in (0, 7, 14)]
    assert [border[:2] for border in borders] == [(0, 1), (0, 3), (1, 2), (1, 4), (2, 5), (3, 4), (4, 5)]
    assert borders[0][2] == (7, 3.5)


def test_the_size_of_a_square_decides_the_size_of_the_pieces():
    assert len(boxes(box(0, 0, 20, 10), square_cm=100)) == 2
    assert len(boxes(box(0, 0, 20, 10), square_cm=500)) == 50


def test_a_cave_is_cut_at_its_neck_though_that_is_not_its_middle():
    _, [(_, _, at)] = pieces_of(Point(0, 0).buffer(4.8) | Point(7.5, 0).buffer(3))
    assert at == pytest.approx((4.7, 0), abs=0.2)


def test_a_corridor_is_cut_at_its_corner_and_where_it_enters_a_room():
    bend = box(0, 0, 9, 2) | box(7, 0, 9, 9) | box(4, 9, 12, 17)
    assert boxes(bend) in ([(0, 0, 7, 2), (4, 9, 12, 17), (7, 0, 9, 9)], [(0, 0, 9, 2), (4, 9, 12, 17), (7, 2, 9, 9)])


def test_a_corridor_round_a_block_is_cut_at_its_four_corners():
    pieces, borders = pieces_of(box(0, 0, 11, 11) - box(2, 2, 9, 9))
    assert all(piece.equals(piece.envelope) for piece in pieces)
    assert len(connected(len(pieces), (border[:2] for border in borders))) == 1


def test_a_slanting_hall_is_cut_square_to_its_walls():
    pieces, _ = pieces_of(affinity.rotate(box(0, 0, 21, 6), 35))
    assert [shapely.oriented_envelope(piece).area for piece in pieces] == pytest.approx([42] * 3, abs=3)


def test_a_cut_keeps_clear_of_a_door():
    assert boxes(box(0, 0, 14, 6), doors=[(7, 0)])[0][2] in (6, 8)


def test_a_crack_between_two_rooms_is_shared_out_and_makes_no_area():
    pieces, _ = pieces_of(box(0, 0, 4, 6) | box(4, 0, 19, 0.3) | box(19, 0, 23, 6))
    assert all(piece.area > 24 for piece in pieces)


def test_no_link_goes_through_a_thin_wall():
    wall = box(0, 4.9, 17, 5.1)
    _, borders = pieces_of(box(0, 0, 20, 10) - wall)
    assert not any(wall.buffer(0.1).contains(Point(at)) for _, _, at in borders)


@pytest.mark.parametrize("seed", range(8))
def test_a_cave_keeps_its_ground_in_joined_pieces_of_a_fair_size(seed):
    draw = random.Random(seed).uniform
    centres = [(draw(0, 45), draw(0, 45)) for _ in range(7)]
    cave = shapely.union_all([LineString(centres).buffer(1), *(Point(at).buffer(draw(2, 9), 5) for at in centres)])
    pieces, borders = pieces_of(cave)
    assert sum(piece.area for piece in pieces) == pytest.approx(cave.area, rel=0.001)
    assert all(piece.is_valid and piece.area >= 4 for piece in pieces)
    assert all(max(piece.bounds[2] - piece.bounds[0], piece.bounds[3] - piece.bounds[1]) <= 14 for piece in pieces)
    assert len(connected(len(pieces), (border[:2] for border in borders))) == 1


def test_too_many_pieces_are_refused():
    with pytest.raises(TooBig, match="limit of 1,000"):
        pieces_of(box(0, 0, 5000, 5000))


def test_a_door_stays_with_its_piece_and_undividing_keeps_corrections(tmp_path):
    whole = read_map(saved(tmp_path / "hall.uvtt", hall()))
    whole = review.switched(whole, [area.id for area in whole.areas.values() if floor(area).area == 32], False)
    found = review.divided(whole)
    [door] = [link for link in found.links_on() if link.kind == "door"]
    assert {door.a, door.b} == {area_at(found, 29, 9.5).id, area_at(found, 32, 10).id}
    again = review.undivided(review.retyped(found, door.id, "locked", False))
    assert {key: floor(area).area for key, area in again.areas.items()} == {
        key: floor(area).area for key, area in whole.areas.items()
    }
    assert [link.kind for link in again.links_on()] == ["locked"]
    coarse = review.rescaled(found, 100, ())
    assert len(coarse.areas_on()) < len(found.areas_on())
    assert (ground(coarse), islands(coarse)) == (ground(whole), 1)


def test_the_pieces_of_a_secret_room_are_hidden_and_keep_its_ground(tmp_path):
    rooms = [(-4, 0, 3, 3), (0, 0, 3, 3), (4, 0, 21, 5)]
    found = read_map(saved(tmp_path / "vault.json", watabou(rooms, [(-1, 1, (1, 0), 1), (3, 1, (1, 0), 6)])))
    vault = replace(area_at(found, 9, 2), terrain="rugged", height=3, unexplored=True)
    found = review.divided(replace(found, areas=found.areas | {vault.id: vault}))
    kept = [(area.terrain, area.height, area.unexplored) for area in found.areas_on() if area.hidden]
    assert kept == [("rugged", 3, True)] * 3


def test_import_map_divides_only_when_asked(tmp_path):
    path = saved(tmp_path / "hall.uvtt", hall())
    whole, usual, fine = (
        json.loads(covenant("import-map", path, *flags).stdout)["areas"]
        for flags in ((), ("--divide",), ("--divide", "--square", "3"))
    )
    assert len(whole) == 2 < len(usual) < len(fine)
    assert [area["name"] for area in usual] == [f"Area {n + 1}" for n in range(len(usual))]
    for square, cause in (("0", "from 0.1 to 1000"), ("1000", "limit of 1,000")):
        refused = covenant("import-map", path, "--divide", "--square", square)
        assert refused.returncode == 2 and cause in refused.stderr
