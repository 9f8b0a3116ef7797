"""A script that is past a limit, or holds what the window would not take, is refused in words."""

import json
import math
import subprocess
import sys

import pytest

from covenant_desktop.formats.scripts import allowance
from covenant_desktop.formats.scripts.allowance import Allowance
from covenant_desktop.formats.scripts.play import play
from covenant_desktop.formats.scripts.reading import read_script
from covenant_desktop.formats.scripts.shapes import ScriptError
from rules_core.model.areas import bounds
from tests.support.cases import damage
from tests.support.portraits import bomb, in_base64
from tests.support.tables import as_script, state_from

ADA = {"name": "Ada", "discipline": 10}


def nest(depth):
    held = [{"name": f"C{n}", "discipline": 9, "holder": f"C{n - 1}"} for n in range(1, depth + 1)]
    return [{"name": "C0", "discipline": 9}, *held]


def area(outline, **more):
    return {"areas": [{"name": "A", "outline": outline, **more}]}


def star(points, stride=1):
    return [
        [9 * math.cos(math.tau * n * stride / points), 9 * math.sin(math.tau * n * stride / points)]
        for n in range(points)
    ]


BOWTIE = [[0, 0], [10, 10], [10, 0], [0, 10]]
REFUSED = [
    (lambda: b'{"characters": [' + b"{}," * 3_000_000 + b"{}]}", "over the limit of 500,000 values"),
    (lambda: {"steps": [0] * 500_000}, "over the limit of 500,000 values"),
    (lambda: {"characters": [{}] * 5001}, "characters: this may have up to 5,000 entries"),
    (lambda: b'{"steps": ' + b"[" * 100_000, "nested over the limit of 20 deep"),
    (lambda: b'{"steps": ' + b"[" * 21 + b"]" * 21 + b"}", "steps[0][0]: this is nested over the limit of 20 deep"),
    (lambda: {"characters": [ADA | {"notes": "x" * 10**6}] * 21}, "over the limit of 20 million letters"),
    (lambda: {"characters": [ADA | {"species": "x" * 30_001}]}, "characters[0].species: this may have up to 30,000"),
    (lambda: {"characters": [ADA | {"size": 31}]}, "characters[0].size: "),
    (lambda: {"items": [ADA | {"weapon": {}}]}, "items[0].weapon.damage: this key is required"),
    (lambda: {"items": [ADA | {"uses": [{"name": "Jolt", "way": "x"}]}]}, "items[0].uses[0].way: "),
    (lambda: {"characters": nest(21)}, "holders go at most 20 deep"),
    (lambda: {"characters": nest(1200)}, "holders go at most 20 deep"),
    (lambda: area(BOWTIE), "areas[0].outline: this must enclose some space, and not cross"),
    (lambda: area([[30, 0], [35, 5], [40, 10]]), "areas[0].outline: this must enclose some space"),
    (lambda: area(star(5, stride=2)), "areas[0].outline: this must enclose some space, and not cross"),
    (lambda: area(star(4), holes=[BOWTIE]), "areas[0].holes[0]: "),
    (lambda: area([[0, 0], [1e308, 0], [1e308, 1e308]]), "areas[0].outline: this must lie within 100,000"),
    (lambda: area(star(5001)), "up to 5,000 corners"),
    (lambda: {"steps": [{"do": "add", **area(BOWTIE)}]}, "steps[0].areas[0].outline: "),
    (lambda: {"characters": [ADA | {"picture": "aGVsbG8="}]}, "characters[0].picture: The picture is not a PNG"),
    (lambda: {"items": [ADA | {"picture": in_base64(bomb())}]}, "items[0].picture: The picture is 60,000 × 60,000"),
    (lambda: {"steps": [{"do": "add", "items": [ADA | {"picture": "aGVsbG8="}]}]}, "steps[0].items[0].picture: "),
]


@pytest.mark.parametrize(("make", "words"), REFUSED, ids=[words for _, words in REFUSED])
def test_it_is_refused_with_its_cause_and_makes_no_file(make, words, tmp_path):
    script = make()
    with pytest.raises(ScriptError) as refusal:
        play(read_script(script if isinstance(script, bytes) else json.dumps(script).encode()), tmp_path / "a.covenant")
    assert words in str(refusal.value)
    assert list(tmp_path.iterdir()) == []


def test_what_is_just_inside_the_limits_is_taken():
    horseshoe = [[0, 0], [9, 0], [9, 9], [8, 9], [8, 1], [1, 1], [1, 9], [0, 9]]
    characters = [*nest(20), ADA | {"ties": [{"name": "x" * 143}]}]
    state = state_from(area(horseshoe) | {"characters": characters})
    assert len([*state.with_holders(state.card_named("C20").id)]) == 21
    assert (len(state.area_named("A").outline), len(state.card_named("Ada").ties[0].name)) == (8, 143)


def test_an_item_with_no_form_takes_that_of_its_category_or_else_of_its_numbers():
    keys = [
        {"weapon": {"damage": 0}},
        {"armour": {}},
        {"armour": {}, "category": "Vehicle"},
        {"armour": {}, "form": "gear"},
        {},
    ]
    items = [{"name": str(number), "discipline": 1, **more} for number, more in enumerate(keys)]
    state = state_from({"items": items, "steps": [{"do": "edit_card", "who": "4", "weapon": {"damage": 5}}]})
    assert [item.form for item in state.cards.values()] == ["weapon", "armour", "vehicle", "gear", "weapon"]


def test_thousands_of_linked_areas_are_laid_out_apart():
    areas, links = [{"name": str(n)} for n in range(2000)], [{"a": "0", "b": str(n)} for n in range(1, 2000)]
    state = state_from({"areas": areas, "links": links})
    assert len({bounds(area.outline) for area in state.areas.values()}) == 2000


@pytest.mark.parametrize("step", [{"do": "show"}, damage("Ada", 1)])
def test_steps_that_make_too_much_are_refused(step, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_MADE", 1000)
    with pytest.raises(ScriptError, match=r"steps\[\d\]: the steps up to here change and print over the limit"):
        play(as_script({"characters": [ADA], "steps": [step] * 10}))


def test_a_script_that_is_out_of_time_is_refused_and_saves_nothing(tmp_path):
    script = as_script({"characters": [ADA], "steps": [damage("Ada", 1)]})._replace(seconds_left=0)
    with pytest.raises(ScriptError, match="over the limit of 17 seconds"):
        play(script, tmp_path / "a.covenant")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
def test_even_a_step_that_never_ends_is_stopped():
    def endless():
        while True:
            pass

    with pytest.raises(ScriptError, match="over the limit"), Allowance(0).enforced():
        endless()


def test_the_sample_needs_neither_pillow_nor_shapely():
    code = (
        "import sys; from covenant_desktop.formats.sample import fresh_sample; fresh_sample();"
        "print(sorted({'PIL', 'shapely'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
