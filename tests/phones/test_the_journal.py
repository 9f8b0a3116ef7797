"""Tests receipts, results and questions on the page, in a real browser."""

import pytest

from rules_core.model.commands import DealDamage
from rules_core.prepare.commands import Delete
from tests.phones.test_sealed_bids import shoot
from tests.phones.test_what_waits import frighten
from tests.support.phones import look_again


@pytest.mark.parametrize("width", [320, 412])
def test_a_defender_is_asked_before_losing_everything_and_reads_what_it_cost(fm, host, phone, width):
    kessa, ines = phone(host, "Kessa", width=width), phone(host, "Ines")
    frighten(fm, "Kessa")
    shoot(fm, 20)
    ines.sees("Your turn · Waiting for Kessa's defence")
    for defence, answer in ((120, "Do not pay"), (15, None)):
        kessa.type("Your defence", defence)
        kessa.tap("Seal my bid")
        kessa.sees("Your bid is sealed")
        look_again(fm)
        fm.click("Charge in full")
        if answer:
            kessa.sees("it costs 240, not 120")
            assert kessa.faults() == []
            kessa.tap(answer)
            kessa.sees("Your sealed bid of 120 was not revealed")
    kessa.sees("You lose", "You paid 30, not 15: the FM's ruling. 240 to 210")
    kessa.tap("Journal")
    kessa.sees("You are hit: 15 against 20.", "from Scavenger 1. 210 to 188", "Before these, you had 300 free.")
    assert kessa.faults() == []
    fm.table.undo()
    kessa.sees("The FM undid it")
    kessa.no_longer_sees("You paid 30")


def test_a_failure_looks_like_one(fm, host, phone):
    ines = phone(host, "Ines")
    ines.tap("Other bid")
    ines.type("Your bid", 20)
    ines.tap("Send to the FM")
    ines.sees("Waiting for the FM")
    fm.click("Change…")
    fm.fill("Difficulty", 50)
    ines.sees("You paid 20. 300 to 280")
    headings = ines.run("[...document.querySelectorAll('.notice b')].map((b) => [b.textContent, b.className])")
    assert headings == [["The bid fails.", "line danger"]]


def test_a_spend_is_taken_back_from_the_bar_and_the_fms_damage_shows_there(fm, host, phone):
    ines = phone(host, "Ines")
    ines.tap("Steady Hands*", "Keep calm*")
    ines.sees("You tapped Steady Hands (Keep calm).")
    ines.tap("Take back")
    ines.sees("You took it back")
    assert fm.saved().card_named("Ines").ability("Steady Hands").cooldown == "ready"
    ines.tap("Dismiss")
    fm.table.do(DealDamage((fm.card("Ines").id,), 7))
    ines.sees("You took 7 scene damage. 300 to 293")
    fm.table.do(Delete((fm.card("Ines").id,)))
    ines.sees("Your character is not at the table")
    fm.table.undo()
    ines.sees("293 free of 300")


def test_a_notice_that_is_left_up_hides_nothing_newer_and_does_not_come_back(fm, host, phone):
    ines = phone(host, "Ines")
    ines.tap("Other bid")
    ines.type("Your bid", 20)
    ines.tap("Send to the FM")
    ines.sees("Waiting for the FM")
    host.inbox.end(host.inbox.pending[0], "declined")
    ines.sees("The FM declined it")
    ines.tap("Steady Hands*", "Keep calm*")
    ines.sees("You tapped Steady Hands (Keep calm).", "Take back")
    ines.tap("Dismiss")
    ines.no_longer_sees("The FM declined it")
    ines.no_longer_sees("You tapped Steady Hands")
    ines.tap("Journal")
    ines.sees("The FM declined it")


def test_a_reveal_that_is_left_up_gives_way_and_those_who_watched_hear_of_an_undo(fm, host, phone):
    kessa, ines = phone(host, "Kessa"), phone(host, "Ines")
    shoot(fm, 20)
    kessa.type("Your defence", 5)
    kessa.tap("Seal my bid")
    kessa.sees("You lose")
    ines.sees("The reveal")
    fm.table.do(DealDamage((fm.card("Kessa").id,), 7))
    kessa.sees("You lose")
    kessa.run("(() => { const now = Date.now; Date.now = () => now() + 10000; })()")
    fm.table.do(DealDamage((fm.card("Kessa").id,), 3))
    kessa.sees("You took 3 scene damage")
    kessa.no_longer_sees("The reveal")
    for _ in range(3):
        fm.table.undo()
    ines.sees("The FM undid it", "Scavenger 1 attacks Kessa")
