"""Any map or picture ends in a result that can be saved, or in a refusal in words that changes nothing."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from shapely import Polygon

from covenant_desktop.cli.import_map import run_import_map
from covenant_desktop.formats.maps.geometry import middle
from covenant_desktop.formats.maps.maps import read_map
from covenant_desktop.formats.maps.review import divided
from covenant_desktop.formats.pictures import shrink
from covenant_desktop.formats.reading import BadFile
from tests.support.found_maps import ground, islands
from tests.support.map_files import cabins, foundry, picture, saved, two_rooms, universal_vtt, watabou
from tests.support.tables import write_campaign

# Whole squares make walls that meet and overlap, and a hair off them makes slivers.
numbers = st.one_of(
    st.integers(-1, 12),
    st.builds(lambda whole, hair: whole + hair, st.integers(0, 6), st.sampled_from([1e-200, 4e-4, 1e-3, 0.01, 0.3])),
    st.floats(-2, 22),
    st.sampled_from([-50_000, 50_000]),
)
points = st.tuples(numbers, numbers)
lengths = st.one_of(st.integers(1, 20), st.floats(0.1, 20), st.just(50_000))
portals = st.lists(st.tuples(points, points), max_size=4)
vtt_files = st.builds(
    universal_vtt,
    st.lists(st.lists(points, max_size=8), max_size=8),
    portals,
    portals,
    st.tuples(lengths, lengths),
    st.just((0, 0)) | points,
)
wall_keys = st.fixed_dictionaries(
    {
        "door": st.integers(0, 2),
        "ds": st.integers(0, 2),
        "move": st.sampled_from([0, 20]),
        "sight": st.sampled_from([0, 10, 20, 30]),
    }
)
tiles = st.fixed_dictionaries(
    {key: numbers.map(lambda squares: 100 * squares) for key in ("x", "y", "width", "height", "rotation")}
    | {"img": st.sampled_from(["art.png", "other.png"])}
)
foundry_files = st.builds(
    foundry,
    st.lists(st.tuples(points, points) | st.tuples(points, points, wall_keys), max_size=20),
    st.tuples(st.integers(1, 12), st.integers(1, 12)),
    st.sampled_from([7, 9, 11, 14]),
    tiles=st.lists(tiles, max_size=1),
)
facings = st.tuples(st.integers(-1, 1), st.integers(-1, 1))
watabou_files = st.builds(
    lambda title, **parts: watabou(**parts) | {"title": title},
    st.text(st.characters(), max_size=150),
    rects=st.lists(st.tuples(numbers, numbers, lengths, lengths, st.booleans()), min_size=1, max_size=6),
    doors=st.lists(st.tuples(numbers, numbers, facings, st.integers(0, 9)), max_size=6),
    notes=st.lists(st.tuples(st.text(st.characters()), points), max_size=2),
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xywh"), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def with_a_wrong_value(draw, content):
    content = part = json.loads(json.dumps(content))
    while True:
        key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (part[key] and isinstance(part[key], dict | list) and draw(st.booleans())):
            part[key] = draw(anything)
            return content
        part = part[key]


@st.composite
def with_wrong_bytes(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        at, new = draw(st.integers(0, len(content))), draw(st.binary(max_size=4))
        content = content[:at] + new + content[at + draw(st.sampled_from([len(new), len(new), 0, 9999])) :]
    return content


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


@given(vtt_files)
def test_any_walls_give_sound_areas(folder, content):
    check_sound(read_map(saved(folder / "map.uvtt", content)))


@given(watabou_files)
def test_any_rectangles_give_sound_areas(folder, content):
    try:
        check_sound(read_map(saved(folder / "map.json", content)))
    except BadFile as refusal:
        assert "no rooms" in str(refusal)


@given(foundry_files)
def test_any_scene_gives_sound_areas(folder, content):
    saved(folder / "art.png", picture())
    try:
        check_sound(read_map(saved(folder / "scene.json", content)))
    except BadFile as refusal:
        assert "squares from end to end" in str(refusal)


@settings(max_examples=60)
@given(vtt_files.filter(lambda file: max(file["resolution"]["map_size"].values()) <= 20), st.sampled_from([150, 400]))
def test_any_areas_divide_into_the_same_ground(folder, content, square_cm):
    whole = replace(read_map(saved(folder / "map.uvtt", content)), square_cm=square_cm)
    pieces = divided(whole)
    check_sound(pieces)
    assert ground(pieces) == pytest.approx(ground(whole), rel=0.01, abs=0.1)
    assert islands(pieces) == islands(whole)


def check_sound(found):
    assert found.areas_on()
    for area in found.areas.values():
        assert Polygon(area.outline).is_valid
        assert len(middle((area.outline, area.holes))) == 2, "the review finds a place for its name"


@pytest.mark.parametrize(
    "sound",
    [
        two_rooms(image=picture()),
        watabou([(0, 0, 3, 3), (4, 0, 3, 3)], [(3, 1, (1, 0), 1)], [("A key.", (1, 1))]),
        cabins({"door": 1}, tiles=[{"img": "art.png", "x": 0, "width": 900, "height": 900}]),
    ],
    ids=["Universal VTT", "Watabou", "Foundry"],
)
def test_a_damaged_map_is_imported_or_changes_nothing(tmp_path, sound):
    campaign, statuses = write_campaign(tmp_path / "game.covenant", {}), set()

    @given(with_a_wrong_value(sound) | with_wrong_bytes(json.dumps(sound).encode()))
    def check(content):
        before = campaign.read_bytes()
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as said:
            status = run_import_map(saved(tmp_path / "map.json", content), campaign)
        statuses.add(status)
        if status == 0:
            assert json.loads(printed.getvalue())["areas"]
        else:
            assert "map.json: Th" in said.getvalue() and campaign.read_bytes() == before

    check()
    assert statuses == {0, 2}


def samples():
    exif = Image.Exif()
    exif[0x0112] = 6
    return [
        *(picture((9, 5), "PNG", mode, 1, exif=exif) for mode in ("1", "P", "LA", "I;16", "RGBA")),
        *(picture((9, 5), "PNG", mode, 1, transparency=1) for mode in ("L", "P", "I;16")),
        *(picture((9, 5), "JPEG", mode, 1, exif=exif, progressive=mode == "L") for mode in ("L", "RGB", "CMYK")),
        *(picture((9, 5), "WEBP", "RGBA", 1, exif=exif, lossless=lossless) for lossless in (False, True)),
        *(
            picture((9, 5), kind, save_all=True, append_images=[Image.new("RGB", (9, 5))])
            for kind in ("PNG", "WEBP", "MPO")
        ),
    ]


@pytest.mark.parametrize("content", samples(), ids=lambda _: "")
def test_each_kind_of_picture_is_read(content):
    assert sorted(shrink(io.BytesIO(content), 64)[1:]) == [5, 9]


@settings(max_examples=600)
@given(st.sampled_from(samples()).flatmap(with_wrong_bytes))
def test_a_damaged_picture_is_read_or_refused(content):
    try:
        result = shrink(io.BytesIO(content), 64)
    except BadFile as refusal:
        assert str(refusal).startswith("The picture ")
    else:
        image = Image.open(io.BytesIO(result.content), formats=("PNG", "JPEG"))
        assert image.size == result[1:] and max(image.size) <= 64
