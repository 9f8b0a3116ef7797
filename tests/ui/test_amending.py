"""The FM puts an earlier action right from the log, and keeps what came after."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.controller.players.audience import Audience
from covenant_desktop.formats.recap import recap
from rules_core.model.commands import DealDamage, NextTurn, SetHidden, Spend, WriteNote


def log_line(fm, text):
    view = fm.unfold().log
    index = view.log.index(next(row for row, line in enumerate(view.log.lines) if text in line.text))
    view.scrollTo(index)
    return view.viewport().mapToGlobal(view.visualRect(index).topLeft() + QPoint(200, 6))


def from_the_log(fm, text, entry):
    fm.right_click(log_line(fm, text))
    fm.gestures += 1
    fm.choose(entry)


def heal(fm, amount):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.type(amount)
    fm.click(fm.named("Medicine", fm.page))
    fm.press("Return")


def told(fm):
    with Campaign.snapshot(fm.table.campaign.path) as campaign:
        return "\n".join(Audience(campaign).log())


def test_an_amount_is_corrected_in_four_gestures_and_later_actions_stay(fm):
    heal(fm, 80)
    fm.table.do(DealDamage((fm.card("Tobiah").id,), 15, "scene"))
    fm.click("Next turn")
    turn, fm.gestures = fm.table.state.clock.active, 0

    from_the_log(fm, "to heal Tobiah", "Change…")
    assert fm.amounts == ["80"] and fm.named("Medicine", fm.page).isChecked()
    fm.type(8)
    assert fm.page.consequences.visibleRegion().boundingRect().size() == fm.page.consequences.size()
    assert all(text in fm.words() for text in ("220 to 292", "275 to 203"))
    assert fm.saved().card_named("Ines").free == 220, "a preview changes nothing"
    fm.press("Return")
    assert fm.gestures == 4

    saved = fm.saved()
    assert (saved.card_named("Ines").free, saved.card_named("Tobiah").free, saved.clock.active) == (292, 203, turn)
    assert "80" not in told(fm).split("Ines's turn")[-1]
    assert {line.amended for line in fm.window.timeline.log.log.lines if "+1 Medicine" in line.text} == {"changed"}
    fm.press("Ctrl+Z")
    assert fm.saved().card_named("Ines").free == 220


def test_the_wrong_target_is_exchanged(fm):
    fm.table.do(DealDamage((fm.card("Kessa").id,), 35, "scene"))
    hurt, whole = fm.card("Kessa").free, fm.card("Ines").free
    fm.click("Next turn")
    from_the_log(fm, "Kessa takes 35", "Change…")
    fm.click("Kessa…")
    fm.choose("Ines")
    fm.click("Change it")
    saved = fm.saved()
    assert saved.card_named("Ines").free == whole - 35 and saved.card_named("Kessa").free == hurt + 35


@pytest.mark.parametrize("answer", ["Allow it", "Strike it too"])
def test_a_later_action_that_would_be_refused_is_allowed_or_struck(fm, answer):
    ines = fm.card("Ines")
    fm.table.do(DealDamage((ines.id,), 20, "scene"))
    heal(fm, 60)
    from_the_log(fm, "Ines takes 20", "Change…")
    fm.type(290)
    assert "“Ines heals Tobiah” would be refused" in fm.words()
    fm.press("Return")
    assert fm.saved().card_named("Ines").free == 220, "Enter does nothing until that is settled"
    fm.click(answer)
    fm.click("Change it")
    saved = fm.saved()
    wanted = (0, 270) if answer == "Allow it" else (10, 210)
    assert (saved.card_named("Ines").free, saved.card_named("Tobiah").free) == wanted


def test_a_struck_note_and_reveal_leave_the_players_log_and_the_recap(fm):
    fm.table.do(WriteNote("The captain is the thief", True))
    fm.table.do(SetHidden((fm.area("False hold").id, fm.card("Stowaway").id), False))
    fm.table.do(NextTurn())
    assert "the thief" in told(fm) and "Stowaway" in told(fm)
    for line in ("the thief", "Stowaway"):
        from_the_log(fm, line, "Strike")
        fm.press("Return")
    assert fm.saved().card_named("Stowaway").hidden
    story = told(fm) + recap(fm.table.campaign, 2)
    assert "the thief" not in story and "Stowaway" not in story
    assert next(line.amended for line in fm.window.timeline.log.log.lines if line.written) == "struck"


def test_the_keyboard_reaches_the_latest_actions(fm):
    heal(fm, 80)
    fm.click("Next turn")
    fm.press("Ctrl+J")
    fm.choose("Ines heals Tobiah", "Change…")
    fm.type("210-180")
    fm.press("Return")
    assert fm.saved().card_named("Tobiah").free == 240


def test_the_list_of_actions_opens_at_the_selected_line(fm):
    heal(fm, 80)
    fm.click("Next turn")
    fm.click(log_line(fm, "to heal Tobiah"))
    fm.click("Change or strike an earlier action…")
    assert QApplication.activePopupWidget().title() == "Ines heals Tobiah"
    fm.choose("Change…")
    assert fm.amounts == ["80"]


def test_an_undone_bid_is_reopened_filled_in(fm):
    heal(fm, 80)
    fm.press("Ctrl+Z")
    fm.click("Reopen it")
    assert fm.amounts == ["80"] and fm.named("Medicine", fm.page).isChecked()
    fm.type(8)
    fm.press("Return")
    assert fm.saved().card_named("Ines").free == 292


def test_undo_after_a_players_action_offers_the_fms_own(fm):
    kessa, oolu = fm.card("Kessa"), fm.card("Oolu")
    fm.table.do(DealDamage((kessa.id,), 35, "scene"))
    fm.table.campaign.do(Spend(oolu.id, "Stealth", "tap"), by="Oolu")
    head = fm.table.campaign.head
    fm.press("Ctrl+Z")
    menu = QApplication.activePopupWidget()
    assert fm.table.campaign.head == head and menu.activeAction().text().startswith("Strike your own")
    fm.press("Return")
    fm.press("Return")
    saved = fm.saved()
    assert saved.card_named("Kessa").free == kessa.free
    assert saved.card_named("Oolu").trait("Stealth").cooldown == "tapped"


def test_a_change_follows_what_a_player_does_meanwhile(fm):
    heal(fm, 80)
    from_the_log(fm, "to heal Tobiah", "Change…")
    fm.type(8)
    fm.table.campaign.do(Spend(fm.card("Oolu").id, "Stealth", "tap"), by="Oolu")
    fm.press("Return")
    saved = fm.saved()
    assert saved.card_named("Ines").free == 292
    assert saved.card_named("Oolu").trait("Stealth").cooldown == "tapped"


def test_a_forgotten_trait_is_added_to_an_attack_with_what_follows_in_view(fm):
    fm.drag(fm.handle("Scavenger 1"), fm.token("Kessa"))
    fm.type("30\t10")
    fm.press("Return")
    paid = 40 - fm.card("Scavenger 1").free
    fm.click("Next turn")
    fm.press("Ctrl+J")
    fm.choose("Scavenger 1 attacks Kessa", "Change…")
    fm.click(fm.named("Fighting", fm.page))
    assert not fm.page.consequences.cards.visibleRegion().isEmpty()
    fm.click("Change it")
    assert 40 - fm.saved().card_named("Scavenger 1").free == paid // 2


def test_tab_goes_on_to_the_defence_and_nothing_is_saved_until_something_differs(fm):
    fm.drag(fm.handle("Scavenger 1"), fm.token("Kessa"))
    fm.type("30\t10")
    fm.press("Return")
    head = fm.table.campaign.head
    fm.press("Ctrl+J")
    fm.choose("Scavenger 1 attacks Kessa", "Change…")
    fm.press("Return")
    assert fm.table.campaign.head == head
    fm.type("\t50")
    assert fm.amounts == ["30", "50"]
    fm.press("Return")
    assert fm.saved().card_named("Kessa").free == 190


def test_undoing_a_strike_says_that_players_have_the_line_again(fm):
    fm.table.do(WriteNote("The captain is the thief", True))
    from_the_log(fm, "the thief", "Strike")
    fm.press("Return")
    fm.press("Ctrl+Z")
    assert "the thief" in told(fm) and "Players have the story as it was" in fm.window.map_pane.toast.text.text()
    fm.click(fm.named("Redo", fm.window.map_pane.toast))
    assert "the thief" not in told(fm)


def test_a_past_moment_that_a_correction_reaches_over_says_so(fm):
    before = fm.table.campaign.head
    heal(fm, 80)
    fm.table.do(WriteNote("Later."))
    from_the_log(fm, "to heal Tobiah", "Strike")
    fm.press("Return")
    fm.table.do(WriteNote("Later still."))
    said = []
    for action in range(before, before + 4):
        fm.desk.look_back(action)
        said.append("as it stood before your correction" in fm.words(fm.window))
    assert said == [False, True, True, False]
