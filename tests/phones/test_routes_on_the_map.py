"""While a player's move waits for the FM, the FM's map shows where it leads."""

import pytest

from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.areas import rectangle
from tests.support.phones import look_again, turn_on, until


def corridor(steps):
    return {
        "areas": [{"name": f"Area {n + 1}", "outline": rectangle(n * 10, 0, 10, 7)} for n in range(7)],
        "links": [{"a": "Area 1", "b": "Area 2"}],
        "characters": [{"name": "Ada", "discipline": 100, "area": "Area 1"}],
        "steps": steps,
    }


def ask_to_move(fm, ada):
    [way] = ada.parts[next(key for key in ada.parts if key.startswith("links:"))]
    assert ada.act("tap", actor=ada.me, target=way["b"]) is None
    assert ada.act("offer", text=ada.part("tapped")["offers"][0]["text"]) is None
    if fm.table.state.clock.phase == "scene":
        assert ada.send(ada.part("openBid")["amount"]) is None
    until(lambda: fm.all_named("Decline"))


def outlined(fm):
    fm_map = fm.window.map
    picture, feet = fm_map.grab().toImage(), {}
    for room in fm_map.scene.rooms.values():
        box = fm_map.view.mapRect(room.box)
        feet[room.look.name] = picture.pixelColor(int(box.center().x()), int(box.bottom()))
    return [name for name, colour in feet.items() if colour == ink("warn")]


@pytest.mark.parametrize("steps", [[], [{"do": "start_scene"}]], ids=["between scenes", "in a scene"])
@pytest.mark.parametrize("ending", ["Accept (Y)", "Decline", "phones off"])
def test_the_destination_is_outlined_and_named_for_as_long_as_the_request_waits(sit_down, bare, steps, ending):
    fm = sit_down(corridor(steps))
    marks, there = fm.window.map.marks, fm.area("Area 2").id
    ada = bare(turn_on(fm), "Ada")
    assert outlined(fm) == []
    view = fm.window.map.view
    ask_to_move(fm, ada)
    assert outlined(fm) == ["Area 2"] and there in marks.labels and len(marks.arrows) == 1
    assert fm.window.map.view == view and not fm.desk.selection
    look_again(fm)
    if ending == "phones off":
        fm.window.phones.turn_off()
    else:
        fm.click(ending)
    assert outlined(fm) == [] and there not in marks.labels and not marks.arrows
