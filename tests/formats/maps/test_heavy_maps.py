"""A heavy map is imported or refused by its cause, in bounded memory."""

import json
import random
import subprocess
import sys

import pytest
from shapely import Polygon

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.formats.maps.maps import map_in, read_map
from covenant_desktop.formats.reading import BadFile
from rules_core.model.limits import MAX_NOTES
from tests.support.map_files import cave, picture, ring, saved, two_rooms, universal_vtt, warren, watabou


def crossing(walls):
    draw = random.Random(1).uniform
    return universal_vtt([[(draw(0, 99), draw(0, 99)) for _ in range(2)] for _ in range(walls)], size=(99, 99))


def squares(across):
    lines = [[(0, n), (across, n)] for n in range(across + 1)] + [[(n, 0), (n, across)] for n in range(across + 1)]
    return universal_vtt(lines, size=(across, across))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_smooth_cave_of_100_000_pieces_is_imported_and_saved_in_limited_memory(tmp_path):
    content, path = cave(100_000), tmp_path / "cave.covenant"
    command = [sys.executable, "-m", "covenant_desktop", "import-map", saved(tmp_path / "cave.uvtt", content)]
    limited = ["sh", "-c", 'ulimit -v 1500000; OPENBLAS_NUM_THREADS=1 exec "$@"', "sh"]
    subprocess.run([*limited, *command, "--campaign", path], check=True, capture_output=True)
    drawn = Polygon([(spot["x"], spot["y"]) for spot in content["line_of_sight"][0]])
    with Campaign.open(path) as campaign:
        [inside] = [area for area in campaign.state.areas.values() if not area.holes]
    assert len(inside.outline) < 1000
    assert drawn.exterior.within(Polygon(inside.outline).exterior.buffer(0.015))


def test_walls_and_doors_drawn_many_times_over_count_once(tmp_path):
    once = two_rooms()
    stacked = once | {key: once[key] * 3000 for key in ("line_of_sight", "portals")}
    assert read_map(saved(tmp_path / "map.uvtt", stacked)) == read_map(saved(tmp_path / "map.uvtt", once))


HEAVY = {
    "places where walls cross": lambda: crossing(800),
    "too crowded: over 2,000,000 pairs": lambda: two_rooms(doors=[[(10, 4 + n / 9999), (10, 6)] for n in range(2000)]),
    "on, in or beside": lambda: universal_vtt(
        [ring(n / 3, n / 3, 1010 - n / 1.5, 1010 - n / 1.5) for n in range(1500)], size=(1010, 1010)
    ),
    "length of wall": lambda: universal_vtt([[(0, n), (50_000, n)] for n in range(101)], size=(50_000, 200)),
    "5,041 enclosed spaces": lambda: squares(71),
    "50,001 pieces of wall even when smoothed": lambda: universal_vtt(
        [[(n / 2, n % 2) for n in range(50_002)]], size=(26_000, 9)
    ),
    "10,001 doors and windows": lambda: universal_vtt(doors=[[(1, 1), (1, 2)]] * 10_001),
    "more values than the limit of 2,000,000": lambda: b'{"rects": [' + b"{}," * 1_000_000 + b"{}]}",
    "15,001 rectangles": lambda: watabou([(0, 0, 3, 3)] * 15_001),
    "rectangles and doors meet": lambda: watabou([(0, 0, 3, 3)] * 400),
    "10,001 notes": lambda: watabou([(0, 0, 3, 3)], notes=[("Dust.", (1, 1))] * 10_001),
    "5,001 rooms and corridors": lambda: watabou([(4 * n, 0, 3, 3) for n in range(5001)]),
    "corners, over the limit of 120,000": lambda: watabou([(6 * n, 0, 5, 5, True) for n in range(4000)]),
    "FM notes of Room 1": lambda: watabou([(0, 0, 3, 3)], notes=[("x" * MAX_NOTES, (1, 1))] * 2),
}


@pytest.mark.parametrize("cause", HEAVY)
def test_past_a_limit_the_cause_is_named(tmp_path, cause):
    with pytest.raises(BadFile, match=cause):
        read_map(saved(tmp_path / "heavy.json", HEAVY[cause]()))


@pytest.mark.parametrize(
    "content", [warren(3, 3, image=picture((3000, 2000))), watabou([(0, 0, 3, 3)])], ids=["VTT", "Watabou"]
)
def test_progress_only_goes_forwards(tmp_path, content):
    shares = []
    map_in(json.loads(json.dumps(content)), tmp_path / "map.json", lambda stage, done: shares.append(round(done, 6)))
    assert shares == sorted(shares) and len(set(shares)) > 3 and 0 <= shares[0] < 0.2 and 0.8 < shares[-1] <= 1


def test_an_area_of_more_corners_than_a_script_takes_is_printed_so_that_it_plays(tmp_path):
    teeth = [(2 + n / 8, 2 + n % 2 * (0.08 if n > 200 else 0.4)) for n in range(6000)]
    wall = [*teeth, (teeth[-1][0], 12), (2, 12), teeth[0]]
    covenant = [sys.executable, "-m", "covenant_desktop"]
    path = saved(tmp_path / "saw.uvtt", universal_vtt([wall], size=(756, 14)))
    printed = subprocess.run([*covenant, "import-map", path], check=True, capture_output=True)
    assert b"is printed smoothed" in printed.stderr
    [room] = [area for area in json.loads(printed.stdout)["areas"] if "holes" not in area]
    assert len(room["outline"]) > 200 and Polygon(room["outline"]).area == pytest.approx(Polygon(wall).area, rel=0.01)
    subprocess.run([*covenant, "play", "-"], input=printed.stdout, check=True, capture_output=True)
