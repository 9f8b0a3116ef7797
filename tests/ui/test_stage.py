"""The stage, presented handouts, and the cards that belong to other scenes."""

import io
import math
import threading
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.ui.canvas.stage_layout import seats
from covenant_desktop.ui.widgets import pictures
from rules_core.model.commands import DealDamage, End, Move, Present, ShowMap, StartScene, WithdrawHandout
from rules_core.model.writings import Handout
from rules_core.prepare.commands import NEW, Add, Edit
from tests.rules_core.test_loot import VAULT
from tests.support.pixels import staleness
from tests.ui.test_dropping_files import drop

PARTY = ["Ines", "Tobiah", "Kessa", "Oolu"]


def magenta():
    Image.new("RGB", (900, 600), "magenta").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def magenta_share(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    blue, green, red = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).T[:3].astype(int)
    return ((red - green > 120) & (blue - green > 120)).mean()


def faces(canvas):
    return [token.look.name for token in canvas.scene.tokens.values()] if canvas.scene.look.stage else None


def listed(fm):
    return [row.card.name if row.card else row.text for row in fm.window.cards.list.rows if not row.depth]


def heading(fm, start):
    cards = fm.window.cards.list
    index = cards.model().index(next(n for n, row in enumerate(cards.rows) if row.text.startswith(start)), 0)
    cards.scrollTo(index)
    return cards.viewport().mapToGlobal(cards.visualRect(index).center())


def bare_floor(fm):
    return fm.window.map.mapToGlobal(QPoint(30, fm.window.map.height() // 2))


@pytest.fixture
def screen(fm):
    fm.press("F2")
    fm.activate(fm.window)
    return fm.window.players.screen


@pytest.fixture
def parley(fm):
    fm.table.do(End("scene"))
    fm.press("Ctrl+Return")
    return fm


def test_one_button_goes_to_the_stage_and_back_and_nobody_loses_xir_place(fm, screen, qtbot):
    places = [card.place for card in fm.saved().cards.values()]
    fm.click("Play on the stage")
    assert faces(fm.window.map) == faces(screen.map) == ["Scavenger 1", "Scavenger 2", *PARTY]
    assert fm.token("Scavenger 1").y() < fm.token("Ines").y()
    fm.click("Play on the map")
    qtbot.waitUntil(lambda: faces(fm.window.map) is faces(screen.map) is None)
    assert [card.place for card in fm.saved().cards.values()] == places


@pytest.mark.parametrize("grip", ["handle", "token"])
def test_a_heal_is_dragged_between_faces_that_stand_far_apart_on_the_map(parley, grip):
    fm = parley
    fm.table.do(DealDamage((fm.card("Oolu").id,), 50))
    fm.start_drag(getattr(fm, grip)("Ines"), fm.token("Oolu"))
    assert fm.window.drags.outcome.label == "Heal Oolu"
    fm.let_go(fm.token("Oolu"))
    fm.type(20)
    fm.press("Return")
    assert fm.card("Oolu").free == 270
    fm.window.map.flashes.settle()
    fm.move_to(bare_floor(fm))
    assert staleness(fm.window, fm.window.map) <= 3


def test_an_attack_is_dragged_between_faces(parley):
    parley.start_drag(parley.handle("Tobiah"), parley.token("Captain Marrow"))
    assert parley.window.drags.outcome[:2] == ("Attack Captain Marrow with Arc welder", "accent")
    parley.press("Escape")
    parley.let_go(bare_floor(parley))


@pytest.mark.parametrize("size", [(720, 560), (1390, 760), (420, 300)])
@pytest.mark.parametrize(("outsiders", "party"), [(0, 1), (1, 4), (6, 6), (16, 5), (20, 0), (60, 8)])
def test_faces_keep_inside_the_stage_and_clear_of_each_other(size, outsiders, party):
    box = QRectF(0, 0, *size)
    placed = seats(outsiders, party, box, 13)
    assert len(placed) == outsiders + party
    assert all(box.contains(QRectF(s.x - s.radius, s.y - s.radius, 2 * s.radius, 2 * s.radius)) for s in placed)
    assert all(math.dist(a[:2], b[:2]) > a.radius + b.radius for a, b in combinations(placed, 2))
    assert all(above.y < below.y for above in placed[:outsiders] for below in placed[outsiders:])


def test_a_plans_backdrop_shows_to_players_only_once_the_scene_starts(fm, screen, qtbot, tmp_path):
    (path := tmp_path / "bridge.png").write_bytes(magenta())
    fm.table.do(End("scene"))
    fm.click("Play on the stage")
    fm.desk.select([fm.table.state.waiting_plans()[0].id])
    assert faces(fm.window.map) == ["Captain Marrow", *PARTY]
    drop(fm, path, bare_floor(fm))
    qtbot.waitUntil(lambda: magenta_share(fm.window.map) > 0.5, timeout=60_000)
    assert fm.saved().clock.backdrop is None and not magenta_share(screen)
    fm.table.do(StartScene(plan=fm.desk.staging))
    qtbot.waitUntil(lambda: magenta_share(screen) > 0.3)
    fm.table.undo()
    assert not magenta_share(screen)


def test_a_picture_dropped_on_the_stage_can_be_made_a_map_instead(parley, qtbot, tmp_path):
    (path := tmp_path / "cave.png").write_bytes(magenta())
    drop(parley, path, bare_floor(parley))
    qtbot.waitUntil(lambda: parley.table.state.clock.backdrop is not None, timeout=60_000)
    qtbot.waitUntil(lambda: parley.top is parley.window)
    parley.click(parley.window.map_pane.toast.waive)
    assert parley.saved().clock.backdrop is None and parley.saved().maps[parley.desk.map_id].picture


def add_handout(fm, **fields):
    content = magenta()
    return fm.table.do(
        Add(handouts=(Handout(NEW, "Sign", picture=asset_id(content), **fields),)), pictures=[content]
    ).created[0]


@pytest.mark.parametrize("way_down", ["button", "undo", "withdrawal", "blank"])
def test_a_picture_shows_only_while_it_is_presented(fm, screen, qtbot, way_down):
    handout = add_handout(fm, text="Keep out")
    assert not magenta_share(screen) and not fm.all_named("Take the handout down")
    fm.table.do(Present(handout))
    qtbot.waitUntil(lambda: magenta_share(screen) > 0.1)
    {
        "button": lambda: fm.click(fm.named("Take the handout down", fm.window.map_pane)),
        "undo": lambda: fm.press("Ctrl+Z"),
        "withdrawal": lambda: fm.table.do(WithdrawHandout(handout)),
        "blank": lambda: fm.press("F3"),
    }[way_down]()
    assert not magenta_share(screen)
    assert way_down == "blank" or len(screen.map.scene.rooms) == 7


def test_a_picture_is_decoded_off_the_windows_thread_and_does_not_arrive_after_an_undo(fm, screen, qtbot, monkeypatch):
    handout, go_on, threads, decoded = add_handout(fm), threading.Event(), [], pictures.decoded

    def slowly(content):
        threads.append(threading.current_thread())
        go_on.wait(5)
        return decoded(content)

    monkeypatch.setattr(pictures, "decoded", slowly)
    fm.table.do(Present(handout))
    qtbot.waitUntil(lambda: bool(threads))
    fm.table.undo()
    go_on.set()
    qtbot.waitUntil(lambda: not screen._pictures.is_decoding)
    assert threading.main_thread() not in threads and not magenta_share(screen)


def test_a_long_text_is_fitted_and_then_paged_to_its_last_word(fm, screen):
    handout = next(each for each in fm.table.state.handouts.values() if each.summary_of)
    fm.table.do(Present(handout.id))
    sizes = []
    for times in (1, 5, 30):
        fm.table.do(
            Edit(
                replace(
                    fm.table.state.handouts[handout.id], text="\n\n".join([handout.text] * times), fm_notes=str(times)
                )
            )
        )
        sizes.append((screen.handout.sheet.text_size, screen.handout.pages))
    assert sizes[0][0] > sizes[1][0] >= screen.height() / 50 and sizes[1][1] == 1 < sizes[2][1]

    def every_page():
        pages = []
        for _ in range(sizes[2][1]):
            pages.append(screen.handout.grab().toImage())
            fm.click("Turn the handout's page")
        return pages

    before, long = every_page(), fm.table.state.handouts[handout.id]
    fm.table.do(Edit(replace(long, text=f"{long.text[:-1]}!")))
    assert [a == b for a, b in zip(before, every_page(), strict=True)] == [True] * (len(before) - 1) + [False]


def test_the_list_folds_away_those_who_are_not_in_the_scene_and_a_search_finds_them(parley):
    fm = parley
    assert listed(fm) == ["PARTY", *PARTY, "ITEMS", "Mule", "SCAVENGERS", "Captain Marrow", "ELSEWHERE · 4"]
    fm.click(heading(fm, "ELSEWHERE"))
    unseen = [row.card.name for row in fm.window.cards.list.rows if row.unseen]
    assert unseen == listed(fm)[-4:] == ["Scavenger 1", "Scavenger 2", "Stowaway", "Core regulator"]
    fm.click(heading(fm, "ELSEWHERE"))
    assert "Stowaway" not in listed(fm)
    fm.fill("Search cards", "stow", then=None)
    assert listed(fm) == ["ELSEWHERE", "Stowaway"]


def test_a_card_dragged_from_the_list_to_the_stage_comes_into_the_scene(parley, screen):
    parley.click(heading(parley, "ELSEWHERE"))
    parley.drag(parley.listed("Scavenger 2"), bare_floor(parley))
    assert faces(screen.map) == ["Captain Marrow", "Scavenger 2", *PARTY]
    assert parley.saved().clock.in_order[-1] == parley.card("Scavenger 2").id


def test_a_stage_scenes_end_puts_its_outsiders_away_in_one_action(parley):
    fm = parley
    fm.press("Ctrl+.")
    assert fm.named("Put the outsiders away").isChecked()
    fm.press("Return")
    fm.press("Ctrl+Shift+Return")
    assert faces(fm.window.map) == PARTY and "Captain Marrow" not in listed(fm)
    fm.press("Ctrl+Z")
    fm.press("Ctrl+Z")
    assert fm.saved().whereabouts(fm.card("Captain Marrow").id) == "Bridge"


def test_on_a_map_they_stay_unless_asked_and_then_leave_the_tray_too(fm):
    fm.press("Ctrl+.")
    assert not fm.named("Put the outsiders away").isChecked()
    fm.click("Put the outsiders away")
    fm.press("Return")
    on_show = [token.look.name for token in fm.window.map.scene.tokens.values()]
    assert "Captain Marrow" in on_show and not {"Scavenger 1", "Scavenger 2"} & {*on_show, *listed(fm)}


def test_on_the_stage_the_list_and_the_turn_name_no_area(fm):
    def places():
        return {row.card.name: row.text for row in fm.window.cards.list.rows if row.card}

    fm.click("Play on the stage")
    fm.click(heading(fm, "ELSEWHERE"))
    assert places()["Ines"] == "Human · on the stage" and places()["Core regulator"].endswith("Reactor")
    assert "On the stage · then" in fm.words() and "Spine" not in fm.words()
    fm.click("Play on the map")
    assert places()["Ines"] == "Human · Spine" and "Spine · then" in fm.words()


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_a_folded_heading_opens_and_closes_by_key(parley, key):
    fm = parley
    for each in ("Ctrl+L", "End", key, "Down"):
        fm.press(each)
    assert fm.desk.selection == (fm.card("Scavenger 1").id,)
    fm.press("Up")
    fm.press(key)
    assert listed(fm)[-1] == "ELSEWHERE · 4" and not fm.desk.selection
    fm.press("Up")
    assert fm.desk.selected_cards()


def test_an_ending_names_the_loot_that_would_leave_the_list(sit_down):
    fm = sit_down(VAULT)
    fm.table.do(StartScene(plan=fm.table.live.waiting_plans()[0].id))
    fm.table.do(ShowMap(None))
    fm.table.do(DealDamage((fm.card("Guard").id,), 50))
    fm.run("End the scene")
    assert "will no longer be listed: Case, Key, Rifle and Flare." in fm.words()
    fm.click("Put the outsiders away")
    assert "will no longer be listed: Case, Key, Rifle and Flare." in fm.words()


def test_the_fallen_who_stay_on_the_map_are_looted_after_the_scene(sit_down):
    fm = sit_down(VAULT | {"scenes": []})
    guard = fm.card("Guard").id
    fm.table.do(Move(((guard, fm.card("Ada").place),)))
    fm.table.do(StartScene())
    fm.table.do(DealDamage((guard,), 50, "chapter"))
    fm.run("End the scene")
    fm.click("Put the outsiders away")
    assert "will no longer be listed: Rifle and Flare." in fm.words()
    fm.click("Put the outsiders away")
    assert "nobody was given" not in fm.words()
    fm.click("End the scene")
    fm.click("Notes tab")
    fm.click(fm.all_named("Give to…")[0])
    fm.choose("Ada")
    assert fm.saved().clock.phase == "interstitial" and fm.last_lines() == ["Ada gets Rifle from Guard."]
