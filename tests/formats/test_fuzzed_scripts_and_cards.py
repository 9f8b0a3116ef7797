"""Any script, card file or spreadsheet ends in a result or a refusal in words, and a refusal changes nothing."""

import copy
import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from covenant_desktop.formats.cards.arrivals import ExchangeError
from covenant_desktop.formats.cards.card_file import read_cards, write_cards
from covenant_desktop.formats.cards.spreadsheet import best_sheet, columns_of, npcs_in
from covenant_desktop.formats.cards.workbook import read_workbook
from covenant_desktop.formats.scripts.play import play
from covenant_desktop.formats.scripts.reading import read_script
from covenant_desktop.formats.scripts.shapes import ScriptError
from covenant_desktop.formats.scripts.steps import STEPS
from rules_core.model.outcome import Outcome
from rules_core.prepare.commands import Add
from rules_core.prepare.references import is_sound
from tests.support.cases import afflict, bid, damage
from tests.support.full_cards import full_cards
from tests.support.sheets import WORKBOOKS, read_npcs, zipped
from tests.support.tables import campaign_from, worked_table, write_campaign

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)

with campaign_from({}) as _source:
    _state = _source.do(Add(cards=full_cards("a picture that is not there"))).state
    CARDS = json.loads(write_cards(_state, [*_state.cards.values()], _source.picture))
ADDED = CARDS | {
    "maps": ["Moon"],
    "areas": [{"name": "Pit", "outline": [[0, 0], [9, 0], [9, 9]], "holes": [[[6, 1], [8, 1], [8, 3]]], "height": -1}],
    "links": [{"a": "Pit", "b": "Hall", "at": [1, 2]}],
    "scenes": [{"title": "Later", "cast": [{"name": "Scout", "at": "Pit"}]}],
}
SCRIPT = ADDED | {
    "house_rules": {"stunt_price": 5},
    "steps": [
        {"do": "start_scene", "plan": "Later", "order": [["Scout", "Medic"]]},
        damage("Scout", 30),
        afflict("Scout", "Cut", drain={"amount": 2}),
        bid("medicine", "Medic", ["Scout"], 5, stunts=["mobile"]),
        {"do": "move", "who": "Rifle", "to": "Pit", "spot": [1, 1]},
        {"do": "edit_card", "who": "Rifle", "weapon": {"damage": 5}, "familiar_to": ["Medic"]},
        {"do": "edit_area", "area": "Pit", "terrain": "rugged"},
        {"do": "copy", "who": "Scout", "count": 2},
        {"do": "delete", "what": "Pit"},
        {"do": "restore", "back": 1},
        {"do": "end_scene"},
        {"do": "show"},
    ],
}
SHEET = [
    ["Name", "Discipline", "Size", "Traits", "Weapon", "Armour", "Hidden", "Area", "Notes"],
    ["Rex", "80", "5", '"Aim (3), Run"', '"Rifle (40, chapter, range 2)"', "light", "yes", "Hall", "Tall"],
    ["Max", "70", "", "", "Knife 30", "Vest (30 kinetic)", "", "", '"Two\nlines"'],
]

KEYS = sorted({key for step in STEPS.values() for key in step.model_fields} | {"holder", "spot", "picture"})
WORDS = [*STEPS, "Scout", "Medic", "Rifle", "Hall", "Pit", "", " ", "\u202e", "a\nb", "\ud800", "\0", "x" * 121]
NUMBERS = st.sampled_from([0, 1, 2, -1, 5.0, 0.5, 999_999, 10**6, 10**400, 1e308, float("nan")])
LEAVES = st.none() | st.booleans() | NUMBERS | st.sampled_from(WORDS) | st.text(max_size=5)
VALUES = LEAVES | st.lists(LEAVES, max_size=3) | st.dictionaries(st.sampled_from(KEYS), LEAVES, max_size=2)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@st.composite
def mangled(draw, sound):
    """Mostly with a value of the right type, which gets past the shapes and as far as the rules."""
    raw = copy.deepcopy(sound)
    for _ in range(draw(st.integers(1, 2))):
        places = [*places_in(raw)]
        holder, key = places[draw(st.integers(0, 10**6)) % len(places)]
        how = draw(st.sampled_from(["alike", "alike", "alike", "any", "drop", "add"]))
        if how == "drop":
            del holder[key]
        elif how == "add":
            holder.append(holder[key]) if isinstance(holder, list) else holder.update(
                {draw(st.sampled_from(KEYS)): draw(VALUES)}
            )
        else:
            alike = {str: st.sampled_from(WORDS), int: NUMBERS} if how == "alike" else {}
            holder[key] = draw(alike.get(type(holder[key]), VALUES))
    return json.dumps(raw).encode()


@st.composite
def sheets(draw):
    rows = copy.deepcopy(SHEET)
    bits = st.sampled_from(
        [*'",;\t\n\r()[]:/ -\0\u202e', "40", "9" * 30, "range", "cover", "heavy", "Aim", "Total", "²"]
    )
    for _ in range(draw(st.integers(1, 3))):
        row, column = draw(st.sampled_from(rows)), draw(st.integers(0, len(SHEET[0]) - 1))
        row[column] = draw(st.sampled_from(["{}", '"{}"', row[column] + "{}"])).format(
            "".join(draw(st.lists(bits, max_size=6)))
        )
    separator = draw(st.sampled_from(",;\t"))
    return "\n".join(separator.join(row) for row in rows).encode()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = write_campaign(tmp_path_factory.mktemp("fuzz") / "Saga.covenant", worked_table())
    return path, path.read_bytes()


@pytest.fixture(scope="module")
def table():
    with campaign_from(worked_table()) as campaign:
        yield campaign


def test_what_is_mangled_starts_sound(saved):
    path, before = saved
    path.write_bytes(before)
    assert all(result["ok"] for result in play(read_script(json.dumps(SCRIPT).encode()), path))
    assert len(read_cards(CARDS).cards) == 2
    assert len(read_npcs("\n".join(map(",".join, SHEET)).encode()).cards) == 6


@SEEDED
@given(content=mangled(SCRIPT))
def test_any_script(saved, content):
    path, before = saved
    path.write_bytes(before)
    try:
        outcome = play(read_script(content), path)
    except ScriptError as refusal:
        outcome = str(refusal)
    if isinstance(outcome, str):
        assert outcome
        assert path.read_bytes() == before
    else:
        assert all(result["ok"] or result["messages"] for result in outcome)
        json.dumps(outcome, ensure_ascii=False).encode()


def check_arrival(campaign, read):
    before = campaign.state
    with suppress(ExchangeError):
        outcome = campaign.do(read().entering(before)[0])
        if isinstance(outcome, Outcome):
            assert is_sound(outcome.state)
            assert campaign.state_at(campaign.head) == outcome.state
            campaign.undo()
        else:
            assert outcome.message
    assert (campaign.head, campaign.state) == (1, before)


@SEEDED
@given(content=mangled(CARDS))
def test_any_card_file(table, content):
    check_arrival(table, lambda: read_cards(json.loads(content)))


@SEEDED
@given(content=sheets() | st.binary(max_size=20))
def test_any_spreadsheet(table, content):
    check_arrival(table, lambda: read_npcs(content))


@st.composite
def workbooks(draw):
    """With a wrong value or a cut in one of its parts, or with wrong bytes once it is packed."""
    parts = WORKBOOKS[draw(st.sampled_from(list(WORKBOOKS)))]({"Foes": [*SHEET, ["Rex", 50]]})
    name = draw(st.sampled_from(sorted(parts, key=lambda name: -len(parts[name]))[:4]))
    words = re.split('([<>"])', parts[name])
    odd = ["", "0", "-1", "999999999", "XFD1048576", "A0", "1e999", "s", "date", "<", "&#0;"]
    words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from(odd) | st.sampled_from(words))
    content = zipped(parts | {name: "".join(words)})
    at = draw(st.integers(0, len(content)))
    return draw(st.sampled_from([content, content, content[:at], content[:at] + b"\xff" + content[at + 1 :]]))


@SEEDED
@given(content=workbooks())
def test_any_workbook(table, content):
    def read():
        sheet = best_sheet(read_workbook(io.BytesIO(content)))
        return npcs_in(sheet, columns_of(sheet))

    check_arrival(table, read)
