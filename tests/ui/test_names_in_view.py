"""The names that the FM needs can be read on the map, however crowded it is."""

from dataclasses import replace

import pytest

from rules_core.model.areas import AreaMap, rectangle
from tests.support.fm import settle
from tests.support.pixels import largest_difference, staleness

THUGS = [f"Dock thug {n}" for n in range(1, 12)]
CROWDED = {
    "areas": [{"name": f"Hold {n}", "outline": rectangle(n % 3 * 10, n // 3 * 7, 10, 7)} for n in range(6)],
    "characters": [
        {"name": "Ada", "discipline": 100, "area": "Hold 0"},
        *({"name": name, "discipline": 100, "side": "foes", "area": "Hold 4"} for name in THUGS),
    ],
    "steps": [{"do": "start_scene", "order": ["Ada", *THUGS]}],
}


def named_on_plates(fm):
    return [fm.table.state.cards[key].name for key in fm.window.map.marks.labels]


def test_in_a_crowd_the_card_in_turn_and_the_selected_one_have_their_names(sit_down):
    fm = sit_down(CROWDED)
    assert named_on_plates(fm) == [], "Ada has room for a name"
    fm.desk.actions.run("time.next_turn")
    fm.click(fm.token("Dock thug 2"))
    assert named_on_plates(fm) == ["Dock thug 1", "Dock thug 2"]
    first, second = fm.window.map.marks.labels.values()
    assert (first & second).height() < 0.01
    faces = [fm.window.map.centre_of(token) for token in fm.window.map.scene.tokens.values()]
    assert not any(box.contains(face) for box in (first, second) for face in faces)
    named = fm.window.map.grab(second.toRect()).toImage()
    fm.click(fm.token("Ada"))
    assert named_on_plates(fm) == ["Dock thug 1"]
    assert largest_difference(named, fm.window.map.grab(second.toRect()).toImage()) > 100


def test_no_name_stays_on_the_screen_after_the_turn_or_the_selection_has_moved_on(sit_down):
    fm = sit_down(CROWDED)
    for name in THUGS[3:6]:
        fm.desk.actions.run("time.next_turn")
        fm.click(fm.token(name))
    fm.window.map.flashes.settle()
    settle()
    assert staleness(fm.window, fm.window.map) <= 8


@pytest.mark.parametrize(("key", "name"), [("V", "The Lantern"), ("E", "The lower decks of the Lantern")])
def test_the_hint_is_whole_and_clear_of_a_fitted_map(sit_down, key, name):
    fm = sit_down(CROWDED | {"areas": [{"name": f"Hold {n}", "outline": rectangle(0, n * 4, 22, 4)} for n in range(5)]})
    fm.table.edit(AreaMap, fm.desk.map_id, lambda old: replace(old, name=name))
    fm.click(fm.floor("Hold 1"))
    fm.press(key)
    hint, fm_map = fm.window.map_pane.hint, fm.window.map
    assert hint.isVisible() and hint.heightForWidth(hint.width()) <= hint.height()
    assert hint.parentWidget().geometry().bottom() < fm_map.room().top()
