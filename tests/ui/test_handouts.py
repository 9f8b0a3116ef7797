"""The FM's side of handouts."""

import threading
from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QLabel

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.stored_pictures import decoded
from covenant_desktop.ui.widgets import pictures
from rules_core.model.cards import Card
from rules_core.model.commands import GiveHandout, SetSceneNotes
from rules_core.model.writings import Handout
from rules_core.prepare.commands import NEW, Add
from tests.support.dropping import drop


@pytest.fixture
def letter(fm):
    made = fm.table.do(Add(handouts=(Handout(NEW, "A note", "Come *alone*.", fm_notes="A trap"),))).created[0]
    fm.table.do(SetSceneNotes("He hands over [[A note]]."))
    fm.click("Notes tab")
    fm.gestures = 0
    return made


@pytest.fixture
def teal(tmp_path):
    Image.new("RGB", (5000, 100), "teal").save(tmp_path / "the traitor.png")
    return tmp_path / "the traitor.png"


def holders(fm, handout):
    state = fm.saved()
    return sorted(state.cards[who].name for who in state.handouts[handout].holders)


def newest(fm):
    return list(fm.table.state.handouts.values())[-1]


def copy_a_picture():
    image = QImage(60, 40, QImage.Format.Format_RGB32)
    image.fill(0x008080)
    QGuiApplication.clipboard().setImage(image)


def test_one_click_presents_and_take_down_stays_in_sight(fm, letter):
    fm.click("Present A note")
    assert fm.gestures == 1 and fm.saved().clock.presented == letter
    assert "the party has it" in fm.words(fm.window.notes)
    assert "No player can see it yet" in fm.window.map_pane.toast.text.text()
    fm.click("Cards tab")
    fm.click("Take the handout down")
    assert fm.saved().clock.presented is None and not fm.all_named("Take the handout down")


def test_with_the_players_screen_open_presenting_needs_no_advice(fm, letter):
    fm.window.players.open()
    fm.click("Present A note")
    assert fm.saved().clock.presented == letter and not fm.window.map_pane.toast.isVisible()


@pytest.mark.parametrize("keys_first", [(), ("F2",)])
def test_the_offer_to_open_the_screen_leaves_it_open(fm, letter, keys_first):
    fm.click("Present A note")
    for key in keys_first:
        fm.press(key)
    fm.click("Open the screen")
    assert fm.window.players.screen is not None


@pytest.mark.parametrize("keys_first", [(), ("F3",)])
def test_the_offer_to_bring_the_screen_back_never_blanks_it(fm, letter, keys_first):
    fm.window.players.open()
    fm.window.players.set_blank(True)
    fm.click("Present A note")
    for key in keys_first:
        fm.press(key)
    fm.click("Bring it back")
    assert not fm.window.players.blank


def test_two_clicks_give_it_to_one_player(fm, letter):
    assert "nobody has it" in fm.words(fm.window.notes)
    fm.click("Give A note to…")
    fm.choose("Oolu")
    assert fm.gestures == 2 and holders(fm, letter) == ["Oolu"] and "Oolu has it" in fm.words(fm.window.notes)
    fm.click("Give A note to…")
    fm.choose("Withdraw from", "Oolu")
    assert holders(fm, letter) == []


def test_an_open_handout_is_given_to_several_copied_and_deleted(fm, letter):
    fm.click("A note")
    for name in ("Kessa", "Oolu", "Ines", "Oolu"):
        fm.click(fm.named(name, fm.window.notes))
    assert holders(fm, letter) == ["Ines", "Kessa"]
    fm.click("More for this handout")
    fm.choose("Copy as Markdown")
    assert QGuiApplication.clipboard().text() == "# A note\n\nCome *alone*.\n"
    fm.click("More for this handout")
    fm.choose("Delete")
    assert letter not in fm.saved().handouts


def test_a_handout_is_typed(fm):
    fm.click("Notes tab")
    fm.click("+ Text")
    fm.type("Orders")
    fm.press("Return")
    fm.type("Hold the [[bri")
    fm.press("Return")  # players' text offers no names
    fm.click("Notes on the handout")
    fm.type("Forged")
    fm.click("Present Orders")
    made = fm.saved().handouts[newest(fm).id]
    assert (made.name, made.text, made.fm_notes) == ("Orders", "Hold the [[bri\n", "Forged")


def test_a_dropped_picture_is_shrunk_and_its_files_name_stays_with_the_fm(fm, letter, teal, qtbot, monkeypatch):
    threads = []
    monkeypatch.setattr(pictures, "decoded", lambda c: threads.append(threading.current_thread()) or decoded(c))
    drop(fm, teal, fm.point_of(fm.window.notes))
    qtbot.waitUntil(lambda: newest(fm).id != letter and bool(threads), timeout=60_000)
    assert threading.main_thread() not in threads
    assert (newest(fm).name, newest(fm).fm_notes) == ("Picture", "From the traitor.png")
    assert decoded(fm.table.picture(newest(fm).picture)).width() == 4096
    fm.activate(fm.window)
    fm.type("A face")
    fm.press("Return")
    assert newest(fm).name == "A face"


@pytest.mark.parametrize("given", [False, True])
def test_a_pasted_picture_joins_the_open_handout_unless_players_have_that(fm, letter, qtbot, given):
    if given:
        fm.table.do(GiveHandout(letter))
    fm.click("A note")
    fm.click("Edit the text")
    copy_a_picture()
    fm.press("Ctrl+V")
    qtbot.waitUntil(lambda: newest(fm).picture is not None, timeout=60_000)
    assert (newest(fm).id == letter) != given and holders(fm, newest(fm).id) == []
    assert decoded(fm.table.picture(newest(fm).picture)).pixelColor(5, 5).name() == "#008080"


def test_pasting_no_picture_says_so(fm):
    QGuiApplication.clipboard().setText("Words")
    fm.press("Ctrl+V")
    assert "no picture to paste" in fm.window.map_pane.toast.text.text()


def test_summaries_are_listed_apart_and_open_for_editing(fm):
    added = [fm.table.do(Add(handouts=(Handout(NEW, f"Part {n}", "So far", summary_of=n),))) for n in (7, 8)]
    fm.desk.writing_asked.emit(added[1].created[0])
    fm.type(", so good")
    assert [chip.accessibleName() for chip in fm.named("Summaries").chips][:2] == ["Part 8", "Part 7"]
    assert "Part 8" not in [chip.accessibleName() for chip in fm.named("Handouts").chips]
    fm.press("Escape")
    assert newest(fm).text == "So far, so good"


def test_a_portrait_is_presented_from_its_cards_panel_or_menu(fm, teal):
    content = teal.read_bytes()
    fm.click(fm.token("Captain Marrow"))
    assert not fm.all_named("Present the portrait")
    fm.table.edit(Card, fm.card("Captain Marrow").id, lambda c: replace(c, picture=asset_id(content)), [content])
    fm.click("Present the portrait")
    assert fm.saved().clock.presented == newest(fm).id and newest(fm).picture == asset_id(content)
    assert fm.window.timeline.latest.words.text() == "The FM presents “Captain Marrow”."
    fm.press("F9")
    assert fm.saved().clock.presented is None
    fm.right_click(fm.token("Captain Marrow"))
    fm.choose("Present the portrait")
    assert fm.saved().clock.presented == newest(fm).id


def test_the_fms_notes_stay_put_when_the_text_is_edited(fm):
    fm.run("New handout")
    notes = fm.point_of("Notes on the handout")
    fm.press("Return")
    assert fm.window.notes.sheet.box.editing and fm.point_of("Notes on the handout") == notes


@pytest.mark.parametrize(("button", "kind"), [("+ Text", "handouts"), ("+ Page", "pages")])
def test_tab_leads_from_the_title_to_the_text_and_no_letter_on_the_way_reveals_a_foe(sit_down, button, kind):
    fm = sit_down({"characters": [{"name": "Lurker", "discipline": 9, "side": "foes", "hidden": True}]})
    fm.desk.select([fm.card("Lurker").id])
    fm.press("F7")
    fm.click(button)
    fm.type("Writ\tThe ship is ours")
    fm.press("Escape")
    (written,) = getattr(fm.saved(), kind).values()
    assert (written.name, written.text) == ("Writ", "The ship is ours")
    fm.desk.select([fm.card("Lurker").id])
    fm.click("Title")
    fm.type("\th")
    assert fm.saved().card_named("Lurker").hidden


def test_a_heading_parts_the_players_text_from_the_fms_notes(fm):
    fm.run("New handout")
    sheet = fm.window.notes.sheet
    (heading,) = (each for each in sheet.findChildren(QLabel) if each.text().lower() == "what the players get")
    assert fm.point_of("Notes on the handout").y() < fm.point_of(heading).y() < fm.point_of(sheet.box).y()
