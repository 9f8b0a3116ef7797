import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Point, Polygon

from covenant_desktop.formats.maps.geometry import is_simple, merge, middle, nearest, split, touching
from rules_core.model.areas import rectangle


def box(*measures):
    return rectangle(*measures), ()


def sizes(shapes):
    return [round(Polygon(*shape).area, 1) for shape in shapes]


HALL = box(0, 0, 10, 6)
U = ((0, 0), (3, 0), (3, 7), (6, 7), (6, 0), (9, 0), (9, 10), (0, 10)), ()
CLOISTER = rectangle(0, 0, 10, 10), (rectangle(3, 3, 4, 4),)


@pytest.mark.parametrize(
    ("shape", "p", "q", "pieces"),
    [
        (HALL, (3, -1), (3, 7), [42, 18]),
        (HALL, (3, 0.8), (3, 5), [42, 18]),  # stops short at both ends
        (HALL, (3, 1), (3, 2), [60]),
        (HALL, (20, 0), (20, 6), [60]),
        (HALL, (0, -1), (0, 7), [60]),  # along a wall
        (HALL, (3, 3), (3, 3), [60]),
        (U, (-1, 2), (4, 2), [63, 6]),  # the other arm is on the line, but not under the stroke
        (U, (-1, 2), (10, 2), [57, 6, 6]),
        (U, (3, 6), (3, 11), [39, 30]),  # carrying on from a wall
        (CLOISTER, (5, -1), (5, 11), [42, 42]),
        (CLOISTER, (5, -1), (5, 4), [84]),
        (CLOISTER, (1, -1), (1, 11), [74, 10]),
    ],
)
def test_split(shape, p, q, pieces):
    assert sizes(split(shape, p, q)) == pieces


@given(st.floats(0.5, 9.5), st.floats(0.5, 9.5))
def test_the_pieces_of_a_split_touch_and_merge_back(top, bottom):
    pieces = split(HALL, (top, 0), (bottom, 6))
    assert [pair[:2] for pair in touching(pieces)] == [(0, 1)]
    assert sorted(merge(pieces)[0]) == sorted(HALL[0])


@pytest.mark.parametrize("gap", [0, 0.05, 0.4, 1, 1.5])
def test_merge_bridges_a_wall_or_a_doorway(gap):
    outline, holes = merge([HALL, box(10 + gap, 0, 4, 6)])
    assert sorted(outline) == sorted(rectangle(0, 0, 14 + gap, 6))
    assert holes == ()


def test_merge_keeps_a_niche():
    notched = ((0, 0), (4, 0), (4, 2), (5, 2), (5, 0), (10, 0), (10, 6), (0, 6)), ()
    assert sizes([merge([notched, box(11, 0, 4, 6)])]) == [88]


def test_merge_refuses_what_is_far_apart_or_meets_at_a_corner():
    assert merge([HALL, box(13, 0, 4, 6)]) is None
    assert merge([HALL, box(10, 6, 4, 6)]) is None


def test_touching_needs_a_stretch_of_wall():
    shapes = [HALL, box(10, 2, 4, 2), box(0, 6.4, 4, 3), box(-4, -4, 4, 4), box(30, 0, 2, 2)]
    assert touching(shapes) == [(0, 1, (10, 3)), (0, 2, (2, 6.2))]
    assert [pair[:2] for pair in touching([CLOISTER, box(3, 3, 4, 4)])] == [(0, 1)]
    assert touching([]) == []


def test_nearest_and_middle_know_of_holes():
    assert nearest([CLOISTER, box(4, 4, 2, 2)], (3.9, 5)) == 1
    assert Polygon(*CLOISTER).contains(Point(middle(CLOISTER)))


def test_is_simple():
    assert is_simple(U[0])
    assert not any(map(is_simple, [((0, 0), (2, 2), (2, 0), (0, 2)), ((0, 0), (1, 1), (2, 2)), ((0, 0), (1, 1))]))
