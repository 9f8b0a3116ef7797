"""Looking at a field changes nothing, and a field never cuts or garbles what is put into it."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from covenant_desktop.ui.widgets.fields import NotesField, TextField
from rules_core.model.cards import Ability, Armour, Tie, Trait, Use, Weapon
from rules_core.model.commands import Restore
from rules_core.model.game_time import PlannedScene
from rules_core.model.limits import MAX_NAME, MAX_NOTES

ODD = ["long " * 7000, "two\nlines", "no\xa0break", "  outer spaces ", "a\r\nb\u2028c", "\u202egnorw, way; (round"]


def filled_with(state, text):
    """As a campaign from before the limits might be: every text on the table is odd."""
    uses, entries = (Use(text, "tap", text),), (text, "Range 1,000 m", text)
    texts = dict.fromkeys(("side", "species", "notes", "fm_notes", "player", "pronouns", "category"), text)
    lists = {"ties": (Tie(text),), "traits": (Trait(text, 2),), "abilities": (Ability(f"a{text}", uses),)}
    gear = {"uses": uses, "features": entries, "weapon": Weapon(30, type=text), "armour": Armour(20, entries)}
    return replace(
        state,
        settings=replace(state.settings, title=text),
        clock=replace(state.clock, title=text),
        next_id=state.next_id + 1,
        cards={
            i: replace(c, name=f"{text}{i}", **texts | {"side": c.side or text}, **(lists if c.is_character else gear))
            for i, c in state.cards.items()
        },
        areas={i: replace(a, name=f"{text}{i}", facilities=entries, fm_notes=text) for i, a in state.areas.items()},
        maps={i: replace(each, name=text) for i, each in state.maps.items()},
        plans={state.next_id: PlannedScene(state.next_id, text, fm_notes=text)},
    )


def visit_fields(fm, within):
    fields = [f for kind in (TextField, NotesField) for f in within.findChildren(kind) if f.isVisible()]
    for field in fields:
        field.setFocus()
        if isinstance(field, TextField):
            field.editingFinished.emit()
        field.clearFocus()
    return len(fields)


@pytest.mark.parametrize("text", ODD, ids=lambda text: ascii(text[:12]))
def test_looking_at_every_editor_changes_nothing(fm, text):
    cards, area = [fm.card(name).id for name in ("Ines", "Mule")], fm.area("Spine").id
    fm.table.do(Restore(filled_with(fm.table.state, text), "an old campaign"))
    before, head, refusals = fm.saved(), fm.table.campaign.head, []
    assert before.cards[cards[0]].notes == text
    fm.table.refused.connect(lambda refusal, _: refusals.append(refusal))
    for selection in ([], cards[:1], cards[1:], cards, [area], before.maps, before.plans):
        fm.desk.select(selection)
        assert visit_fields(fm, fm.page)
        if selection in (cards[:1], cards[1:]):
            fm.click("Edit")
            assert visit_fields(fm, fm.page) > 10
    fm.desk.select([])
    for dialog in ("Party table", "House rules"):
        fm.run(dialog)
        assert fm.top.windowTitle() == dialog and visit_fields(fm, fm.top)
        fm.click("Close")
    assert (fm.table.campaign.head, refusals) == (head, []) and fm.saved() == before


def paste(fm, field, text):
    QApplication.clipboard().setText(text)
    fm.click(field)
    fm.press("Ctrl+A")
    fm.press("Ctrl+V")


def edit_side(fm, name):
    fm.click(fm.listed(name))
    fm.click("Edit")


def test_a_long_tie_is_saved_whole(fm):
    edit_side(fm, "Ines")
    paste(fm, "Tie's name", "x" * 143)
    fm.press("Return")
    assert fm.saved().card_named("Ines").ties[0].name == "x" * 143


def test_a_name_past_the_limit_is_marked_and_refused_and_stays_to_be_mended(fm):
    fm.click(fm.listed("Ines"))
    paste(fm, "Name", "x" * (MAX_NAME + 1))
    assert "121 letters" in fm.page.name.toolTip()
    fm.press("Return")
    assert str(MAX_NAME) in fm.window.map_pane.toast.text.text() and fm.saved().card_named("Ines")
    fm.click("Name")
    fm.press("Backspace")
    assert not fm.page.name.toolTip()
    fm.press("Return")
    assert fm.saved().card_named("x" * MAX_NAME)


def test_a_pasted_line_break_or_override_is_gone_before_it_is_saved(fm):
    fm.click(fm.listed("Ines"))
    paste(fm, "Name", "Ines\r\nthe \u202eBold\n")
    fm.type("II")
    assert fm.page.name.text() == "Ines the Bold II"
    fm.press("Return")
    assert fm.saved().card_named("Ines the Bold II")


def test_adding_to_a_list_leaves_its_old_entries_alone(fm):
    old, mule, spine = ("Range 1,000 m", "slow, but sure"), fm.card("Mule"), fm.area("Spine")
    fm.table.edit(type(mule), mule.id, lambda card: replace(card, features=old))
    fm.table.edit(type(spine), spine.id, lambda area: replace(area, facilities=old))
    edit_side(fm, "Mule")
    for field in ("Features", "Facilities"):
        fm.click(field)
        fm.press("End")
        fm.type(", Winch (front, rear)")
        fm.press("Return")
        fm.desk.select([spine.id])
    state = fm.saved()
    assert state.cards[mule.id].features == state.areas[spine.id].facilities == (*old, "Winch (front, rear)")


def test_a_refused_list_outlasts_leaving_its_field(fm):
    edit_side(fm, "Kessa")
    typed = f"Aim, {fm.card('Kessa').abilities[0].name}"
    fm.fill("Traits", typed, then=None)
    fm.click("Player")
    assert fm.named("Traits").text() == typed and "not saved" in fm.named("Traits").toolTip()
    fm.fill("Traits", "Aim (1),")
    assert (fm.named("Traits").text(), fm.named("Traits").toolTip()) == ("Aim", "")


def test_notes_keep_their_no_break_spaces_and_follow_an_undo(fm):
    edit_side(fm, "Ines")
    before = fm.card("Ines").notes
    paste(fm, "Public notes", "10\xa0km\nnorth")
    fm.click("Player")
    assert fm.saved().card_named("Ines").notes == "10\xa0km\nnorth"
    fm.table.undo()
    assert fm.named("Public notes").text() == before


def test_too_many_digits_pasted_with_the_mouse_stop_the_field(fm):
    fm.click(fm.listed("Ines"))
    fm.fill("Damage", 1, then=None)
    QApplication.clipboard().setText("234567")
    fm.named("Damage").paste()
    assert "999,999" in fm.named("Damage").toolTip() and not fm.named("Deal").isEnabled()


@pytest.mark.parametrize(
    ("field", "text"),
    [("Traits", "Aim, Bulwark"), ("Name", "x" * (MAX_NAME + 1)), ("Public notes", "x " * MAX_NOTES)],
    ids=["list", "name", "notes"],
)
def test_refused_text_is_handed_back_when_another_card_is_selected(fm, field, text):
    edit_side(fm, "Kessa")
    paste(fm, field, text)
    QApplication.clipboard().clear()
    fm.click(fm.listed("Ines"))
    assert f"under {field} could not be saved" in fm.window.map_pane.toast.text.text()
    assert QApplication.clipboard().text() == text and fm.page.name.text() == "Ines"


def test_saved_text_leaves_the_clipboard_alone(fm):
    QApplication.clipboard().setText("mine")
    fm.desk.select([fm.area("Spine").id])
    fm.fill("Facilities", "kiln", then=None)
    edit_side(fm, "Kessa")
    fm.fill("Traits", fm.named("Traits").text() + ",", then=None)  # which changes nothing
    fm.desk.select([fm.card("Ines").id])
    assert fm.saved().area_named("Spine").facilities == ("kiln",)
    assert QApplication.clipboard().text() == "mine" and not fm.window.map_pane.toast.isVisible()


def test_closing_on_refused_text_warns_once(fm):
    edit_side(fm, "Kessa")
    fm.fill("Traits", "Aim, Bulwark", then=None)
    assert not fm.window.close() and "under Traits is not saved" in fm.window.map_pane.toast.text.text()
    assert fm.window.close()


def test_refused_text_is_handed_back_when_its_dialog_closes(fm):
    fm.run("House rules")
    paste(fm, "Campaign title", "x" * 999)
    QApplication.clipboard().clear()
    fm.click("Close")
    assert QApplication.clipboard().text() == "x" * 999


def test_a_click_on_a_card_selects_it_though_suggestions_are_open(fm):
    edit_side(fm, "Kessa")
    fm.fill("Traits", "Aim, Med", then=None)
    assert QApplication.activePopupWidget()
    fm.click(fm.listed("Ines"))
    assert fm.page.name.text() == "Ines" and fm.saved().card_named("Kessa").trait("Med")
