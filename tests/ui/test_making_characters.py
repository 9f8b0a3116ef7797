"""Tests the guide in the window, for a table without phones."""

from PySide6.QtWidgets import QFileDialog

from covenant_desktop.controller.players.drafts import Drafts
from covenant_desktop.ui.phones.guide_view import Tile
from covenant_desktop.ui.widgets.buttons import Button
from tests.phones.test_session_zero import photo
from tests.support.phones import until


def buttons(fm):
    return [button.text() for button in fm.top.findChildren(Button) if button.isVisible()]


def making_nia(sit_down):
    fm = sit_down({"title": "New"})
    fm.run("Make characters")
    for name in ("Start one here", "A blank sheet"):
        fm.click(name)
    fm.fill("Name", "Nia", then="")
    return fm


def test_a_character_is_made_in_any_order_and_the_draft_outlasts_the_app(sit_down, tmp_path):
    fm = sit_down({"title": "New"})
    fm.run("Make characters")
    for name in ("Start one here", "A blank sheet", "Gear", "Open the ordinary gear to players", "Pistol", "Traits"):
        fm.click(name)
    fm.click("Stealth")
    fm.fill("Search, or make one up", "R&D")
    fm.click("Abilities")
    fm.click("Add an ability")
    fm.type("Leap")
    fm.click("Exhaust")
    fm.click("Accept")
    assert "The character needs a name." in fm.words(fm.top)
    fm.click("Who")
    fm.click("Calerre")
    fm.click("Neutral")
    (tmp_path / "me.jpg").write_bytes(photo())
    fm.click("Choose a picture…")
    chooser = fm.window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "me.jpg"))
    chooser.reject()
    until(lambda: fm.table.campaign.player_texts("portrait:"))
    assert "Remove the picture" in buttons(fm)
    fm.activate(fm.top)
    fm.fill("Name", "Nia", then="")
    path = fm.table.campaign.path
    fm.close()
    fm.table.campaign.close()

    fm = sit_down(path=path)
    assert (fm.table.campaign.head, fm.table.state.cards) == (1, {})
    fm.run("Make characters")
    fm.click("Accept")
    nia, pistol = fm.saved().cards.values()
    assert [trait.name for trait in nia.traits] == ["Calerre", "Neutral", "Stealth", "R&D"]
    assert (nia.name, nia.ability("Leap").uses[0].way, pistol.weapon.damage) == ("Nia", "exhaust", 30)
    assert fm.table.picture(nia.picture) and fm.table.undo_label() == "Accept Nia"
    assert "Nobody is making a character" in fm.words(fm.top)


def test_an_empty_campaign_leads_to_the_guide_where_typing_goes_to_the_name(sit_down):
    fm = sit_down({"title": "New"})
    fm.click("Make characters…")
    for name in ("Start one here", "Start one here", "A blank sheet"):
        fm.click(name)
    assert len(fm.top.drafts.open) == 1
    assert "Choose a picture…" in buttons(fm) and "Remove the picture" not in buttons(fm)
    fm.type("Old Bram")
    fm.click("Accept")
    assert [card.name for card in fm.saved().cards.values()] == ["Old Bram"]


def test_typing_at_a_players_draft_is_the_word_for_that_player(sit_down):
    fm = sit_down({"title": "New"})
    drafts = Drafts(fm.table.campaign)
    drafts.start_from(key := drafts.begin("a phone"), "Juno")
    drafts.send(key)
    fm.run("Make characters")
    fm.type("Pick a third Tie")
    fm.click("Send it back")
    assert [draft.word for draft in drafts.open.values()] == ["Pick a third Tie"]
    fm.click("Start one here")
    marked = [tile.accessibleName() for tile in fm.top.findChildren(Tile) if "chosen" in tile.accessibleDescription()]
    assert marked == ["Juno"]


def test_gear_can_be_opened_before_anyone_has_a_draft(sit_down):
    fm = sit_down({"title": "New"})
    fm.run("Make characters")
    fm.click("Open the ordinary gear to players")
    assert "Pistol" in [item.name for item in Drafts(fm.table.campaign).gear]
    assert "Open the ordinary gear to players" not in buttons(fm)


def test_the_guide_adds_a_goal(sit_down):
    fm = making_nia(sit_down)
    for name in ("Goals", "Add a goal"):
        fm.click(name)
    fm.type("Find my sister")
    for name in ("This story", "Accept"):
        fm.click(name)
    assert [(trait.name, trait.due) for trait in fm.saved().card_named("Nia").traits] == [("Find my sister", "story")]


def test_quitting_from_the_drafts_keeps_what_was_typed(sit_down):
    fm = making_nia(sit_down)
    fm.press("Ctrl+Q")
    assert not fm.window.isVisible()
    assert [draft.changes["name"].now for draft in Drafts(fm.table.campaign).open.values()] == ["Nia"]


def test_accepting_a_draft_turns_to_the_next_and_first_to_one_that_waits(sit_down):
    fm = sit_down({"title": "New"})
    drafts = Drafts(fm.table.campaign)
    for name in ("Juno", "Pikka", "Eemi"):
        drafts.start_from(key := drafts.begin(f"{name}'s phone"), name)
        if name != "Pikka":
            drafts.send(key)
    fm.run("Make characters")
    for accepted in (["Juno"], ["Juno", "Eemi"], ["Juno", "Eemi", "Pikka"]):
        fm.click("Accept")
        assert [card.name for card in fm.table.state.party] == accepted
    assert "Nobody is making a character" in fm.words(fm.top)
