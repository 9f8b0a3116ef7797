"""The library, by mouse and keys."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.folders import library_folder
from covenant_desktop.formats.library import library_files
from covenant_desktop.formats.library.entry_files import condition_as_file
from rules_core.model.cards import Card, Condition, Drain
from tests.formats.test_library import PICTURE

CAVES = {
    "title": "Caves",
    "areas": [{"name": "Mouth"}, {"name": "Deep"}],
    "characters": [{"name": "Ada", "discipline": 300, "area": "Mouth"}],
}


def entry(fm, name):
    """Where it is in the open library."""
    entries = fm.page.list
    item = entries.item([each.name for each in entries.entries].index(name))
    entries.scrollToItem(item)
    return entries.viewport().mapToGlobal(entries.visualItemRect(item).center())


def listed(fm):
    return [each.name for each in fm.page.list.entries]


def save(fm, name):
    fm.right_click(fm.token(name))
    fm.choose("Save to the library")


def test_a_foe_is_reused_in_a_second_campaign(fm, sit_down):
    original = fm.card("Scavenger 1")
    fm.table.edit(Card, original.id, lambda card: replace(card, picture=asset_id(PICTURE)), [PICTURE])
    assert original.free < original.discipline
    save(fm, "Scavenger 1")
    fm.close()

    other = sit_down(CAVES)
    other.click("Library")
    other.type("scav")
    assert listed(other) == ["Scavenger 1"]
    other.start_drag(entry(other, "Scavenger 1"), other.floor("Deep"))
    assert other.window.drags.outcome.label == "Add Scavenger 1 to Deep"
    other.let_go(other.floor("Deep"))
    other.drag(entry(other, "Scavenger 1"), other.token("Ada"))
    state = other.saved()
    first, second = state.card_named("Scavenger 1"), state.card_named("Scavenger 2")
    assert [state.whereabouts(foe.id) for foe in (first, second)] == ["Deep", "Mouth"]
    assert (first.free, first.side, first.traits[0].name) == (100, "scavengers", "Fighting")
    assert other.table.picture(first.picture) == PICTURE
    for foe in (first, second):
        carbine, suit = state.gear_of(foe.id)
        assert (carbine.weapon.damage, suit.armour.protection) == (40, 20)

    other.table.edit(Card, first.id, lambda card: replace(card, discipline=7))
    assert other.card("Scavenger 2").discipline == library_files.current().of("character")[0].card.discipline == 100
    other.table.undo()
    other.table.undo()
    assert len(other.saved().cards) == 4, "one undo takes back a foe with xir gear"


def test_gear_and_conditions_are_dragged_onto_a_token_or_a_listed_card(fm):
    fm.press("Ctrl+B")
    fm.drag(entry(fm, "Heavy weapon"), fm.listed("Ines"))
    fm.drag(entry(fm, "Bleeding"), fm.token("Tobiah"))
    fm.drag(entry(fm, "Shield"), fm.floor("Med bay"))
    state, head = fm.saved(), fm.table.campaign.head
    assert [state.whereabouts(state.card_named(name).id) for name in ("Heavy weapon", "Shield")] == ["Ines", "Med bay"]
    assert state.card_named("Tobiah").condition("Bleeding").drain == Drain(10)

    fm.start_drag(entry(fm, "Fear"), fm.token("Mule"))
    assert fm.window.drags.outcome.label == "Fear goes on a character"
    fm.let_go(fm.token("Mule"))
    fm.drag(entry(fm, "Shield"), fm.window.mapToGlobal(QPoint(600, 5)))
    fm.start_drag(entry(fm, "Shield"), fm.token("Ines"))
    fm.press("Escape")
    fm.let_go(fm.token("Ines"))
    assert fm.table.campaign.head == head


def test_enter_and_the_palette_copy_to_the_selection(fm):
    fm.click(fm.token("Ines"))
    fm.run("horror")
    fm.press("Ctrl+B")
    fm.type("armour")
    fm.press("Down")
    fm.press("Return")
    state = fm.saved()
    assert state.card_named("Ines").condition("Horror").disadvantages == 2
    assert state.whereabouts(state.card_named("Combat armour").id) == "Ines"


def test_a_condition_brings_its_numbers_and_what_was_typed_stays(fm):
    fm.click(fm.token("Ines"))
    fm.press("C")
    fm.click("Bleeding")
    assert fm.page.form.condition == Condition("Bleeding", 20, 20, drain=Drain(10))
    assert "this app's own" not in fm.words()
    fm.fill("Difficulty to identify", 33, then=None)
    fm.click("Fear")
    assert fm.page.form.condition == Condition("Fear", 33, 33, "mental", disadvantages=1)
    fm.press("End")
    fm.type(" of moths")
    assert fm.page.form.condition == Condition("Fear of moths", 33, 33)


def test_the_fms_own_bleeding_is_what_an_attack_inflicts(fm):
    fm.click(fm.token("Ines"))
    fm.press("C")
    fm.click("Bleeding")
    fm.fill("Drain", 15, then=None)
    fm.click("Save to the library")
    fm.press("Escape")
    fm.drag(fm.handle("Kessa"), fm.token("Scavenger 2"))
    fm.click("Inflict a condition…")
    fm.click("Bleeding")
    assert fm.desk.open_bid.ruling.inflicts.drain == Drain(15)


def test_a_cards_condition_and_gear_are_saved_and_offered_again(fm):
    fm.desk.select([fm.card("Breaching pike").id])
    fm.press("Ctrl+Shift+B")
    fm.click(fm.token("Oolu"))
    fm.click(fm.named("Radiation*", fm.page))
    fm.choose("Save to the library")
    assert [each.thing for each in library_files.current().of("condition") if each.file] == [
        Condition("Radiation", 15, 15)
    ]
    fm.click("Arm…")
    fm.choose("Breaching pike: 40 scene damage · electrical · range 1")
    assert fm.saved().whereabouts(fm.card("Breaching pike 2").id) == "Oolu"


def test_a_removed_entry_is_brought_back(fm):
    save(fm, "Captain Marrow")
    fm.press("Ctrl+B")
    fm.click("Characters")
    fm.click("Remove from the library")
    assert "Captain Marrow" not in listed(fm)
    fm.click("Removed")
    fm.click("Bring it back")
    fm.click("Characters")
    assert listed(fm)[0] == "Captain Marrow"


def test_the_open_library_follows_another_app_and_names_a_damaged_entry(fm, qtbot):
    fm.press("Ctrl+B")
    (library_folder() / "torn.json").write_text('{"characters": [{"na')
    library_files.save(condition_as_file(Condition("<b>Hexed</b>", 5, 5), of_item=False))
    qtbot.waitUntil(lambda: "<b>Hexed</b>" in listed(fm))
    assert "Cannot read torn.json: The file is cut short" in fm.words()


def test_a_library_that_cannot_be_written_says_so(fm, qtbot):
    library_folder().parent.mkdir(parents=True, exist_ok=True)
    library_folder().write_text("in the way")
    with qtbot.waitSignal(fm.desk.said) as said:
        save(fm, "Captain Marrow")
    assert said.args[0].startswith("Captain Marrow was not saved to the library: ")
    fm.press("Ctrl+B")
    assert "Bleeding" in listed(fm) and "Cannot read" in fm.words()
