"""Tests that a phone says what is happening, whose move it is and what it costs, on a narrow screen and a wide one."""

import pytest

from covenant_desktop.ui.cards.benching import set_benched
from rules_core.model.commands import DealDamage, NextTurn, SetHidden
from tests.phones.test_no_secret_shows import Game
from tests.phones.test_sealed_bids import shoot
from tests.support.phones import look_again, until
from tests.support.tables import dungeon

at_both_widths = pytest.mark.parametrize("width", [320, 412])
_CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].map(
    (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1)"""


def ask(phone):
    phone.tap("Other bid")
    phone.type("Your bid", 20)
    phone.tap("Send to the FM")
    phone.sees("Waiting for the FM")


@at_both_widths
def test_a_defender_reads_whose_turn_it_is_which_traits_were_kept_and_that_the_table_waits(fm, host, phone, width):
    kessa = phone(host, "Kessa", width=width)
    shoot(fm)
    kessa.sees("Your defence")  # the sheet has a Fighting too
    kessa.tap("Fighting")
    kessa.type("Your defence", 21)
    kessa.tap("Seal my bid", "Carry on")
    kessa.no_longer_sees("The reveal")
    while fm.card("Kessa").trait("Fighting").cooldown != "ready":
        fm.table.do(NextTurn())
    fm.table.do(NextTurn())
    shoot(fm)
    kessa.sees("Your defence", "Ines's turn · round", "Kept from an earlier bid: Fighting.")
    assert kessa.run(_CUT_OFF, "header small") == [False] and kessa.faults() == []
    kessa.tap("Fighting")
    kessa.no_longer_sees("Kept from")
    kessa.tap("Fighting")
    kessa.sees("+1 Fighting")
    assert "Kept from" not in kessa.text
    kessa.tap("Sheet")
    kessa.sees("Waiting for your defence · Scavenger 1 attacks Kessa")
    assert kessa.run(_CUT_OFF, ".turn p") == [False]


@at_both_widths
def test_a_decline_gives_its_reason_or_says_that_it_has_none_and_the_journal_says_when(fm, host, phone, width):
    ines, first = phone(host, "Ines", width=width), fm.table.live.clock.round
    ask(ines)
    fm.click("Wait for your turn")
    ines.sees("The FM declined it", "Wait for your turn. Nothing was spent.")
    while fm.table.live.clock.round == first:
        fm.table.do(NextTurn())
    ask(ines)
    look_again(fm)
    fm.click("Decline")
    ines.sees("The FM gave no reason.")
    ines.tap("Journal")
    ines.sees("For you")
    times = ines.run("[...document.querySelectorAll('.journal .told small:last-child')].map((s) => s.textContent)")
    assert [when.rpartition(" · ")[2] for when in times[:2]] == [f"round {first + 1}", f"round {first}"]
    assert ines.faults() == []


@at_both_widths
def test_a_decline_reaches_a_player_who_is_looking_at_an_area(fm, host, phone, width):
    ines = phone(host, "Ines", width=width)
    ask(ines)
    ines.tap("Map", "Med bay*")
    ines.sees("Ping here")
    fm.click("Wait for your turn")
    ines.sees("The FM declined it", "Nothing was spent.", "Ping here")
    assert ines.faults() == []
    ines.tap("Close")
    ines.no_longer_sees("Ping here")
    ines.tap("Med bay*")
    ines.sees("Ping here")
    assert "declined" not in ines.text  # once read, it leaves the room to the map


def test_the_rules_reason_is_one_click_away(fm, host, bare):
    ines = bare(host, "Ines")
    ines.open("Tobiah", "Heal")
    ines.send(30)
    fm.table.do(DealDamage((fm.card("Ines").id,), fm.card("Ines").free - 1))
    fm.click("That costs too much")
    assert ines.part("notice", status="declined")["lines"][0] == "That costs too much."


def test_a_player_who_was_too_busy_for_a_reveal_hears_of_its_undoing(fm, host, bare):
    kessa, ines = bare(host, "Kessa"), bare(host, "Ines")
    ines.open("Tobiah", "Heal")
    shoot(fm)
    kessa.send(5)
    kessa.part("reveal")
    until(lambda: "waits" not in ines.parts)
    assert "reveal" not in ines.parts and "notice" not in ines.parts
    fm.table.undo()
    assert ines.part("notice", status="undone")["heading"] == "Scavenger 1 attacks Kessa"


@at_both_widths
def test_a_spend_that_is_taken_back_is_no_longer_called_done(host, phone, width):
    ines = phone(host, "Ines", width=width)
    ines.tap("Steady Hands*", "Keep calm*")
    ines.sees("Done: tap Keep calm")
    ines.tap("Take back")
    ines.sees("You took it back")
    assert "Done:" not in ines.text


@at_both_widths
def test_the_map_explains_an_area_that_takes_mobile(host, phone, width):
    ines = phone(host, "Ines", width=width)
    ines.tap("Map", "Med bay, physical care, 1 move away*")
    ines.sees("Healing and repair reach here with the Mobile stunt.")
    assert ines.faults() == []


@at_both_widths
def test_a_player_ends_the_turn_and_everyone_is_told(fm, host, phone, width):
    ines, kessa = phone(host, "Ines", width=width), phone(host, "Kessa", width=width)
    ines.sees("Your turn")
    assert ines.faults() == [] and "End my turn" not in kessa.text
    ines.tap("End my turn")
    for each in (ines, kessa):
        each.sees("Waiting for the FM · round")
    box = fm.named("Requests from phones")
    assert "Your turn" not in ines.text and "Ines is done with the turn" in fm.words(box)
    fm.click(fm.named("Next turn", box))
    kessa.no_longer_sees("Waiting for the FM")
    assert not box.isVisible()
    fm.table.undo()
    ines.sees("Your turn")


def test_a_player_who_is_filling_in_a_bid_reads_what_happened_meanwhile(fm, host, phone):
    ines = phone(host, "Ines", width=320)
    ines.tap("Other bid")
    ines.sees("Ines bids")
    assert "MEANWHILE" not in ines.text.upper()
    fm.table.do(DealDamage((fm.card("Kessa").id,), 7))
    ines.sees("Kessa takes 7")
    assert "Bleeding: " not in ines.text and ines.faults() == []


def test_an_ended_turn_reads_the_same_whether_or_not_a_hidden_foe_has_the_next(monkeypatch):
    script = dungeon()
    plain, secret = (
        Game(script | {"steps": [{"do": "start_scene", "order": order}]}, "Mara", monkeypatch)
        for order in (["Mara", "Marek"], ["Mara", "Ghoul", "Marek"])
    )
    ghoul = secret.campaign.state.card_named("Ghoul").id
    secret.campaign.do(SetHidden((ghoul,), True))
    assert plain.news() == secret.news()
    assert plain.act({"do": "endTurn"}) == secret.act({"do": "endTurn"})
    secret.campaign.do(NextTurn())
    assert secret.campaign.state.clock.active == (ghoul,) and secret.news() == b""
    assert secret.parts["restOfTurn"] == {"turn": "Waiting for the FM", "mine": False}
    for game in (plain, secret):
        game.campaign.do(NextTurn())
    assert plain.news() == secret.news() and "restOfTurn" not in secret.parts
    assert secret.act({"do": "endTurn"})[0] == "It is not your turn."
    plain.close()
    secret.close()


def test_a_player_whose_character_is_benched_reads_so_beside_the_name(fm, host, phone):
    ines = phone(host, "Ines")
    set_benched(fm.table, [fm.card("Ines").id], True)
    ines.wait("document.querySelector('header small').textContent === 'Benched · human'")
