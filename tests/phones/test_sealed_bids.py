"""Nobody sees an amount before the reveal."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rules_core.model.cards import Card, Condition
from rules_core.model.commands import AddCondition, DealDamage, Move, NextTurn, SetHidden
from tests.support.phones import look_again, until


def all_that_the_fm_sees(fm):
    widgets = [widget for widget in fm.window.findChildren(QWidget) if widget.isVisible()]
    return " ".join(f"{w.accessibleName()} {w.toolTip()} {w.text() if hasattr(w, 'text') else ''}" for w in widgets)


def shoot(fm, amount=20, target="Kessa"):
    fm.drag(fm.handle("Scavenger 1"), fm.token(target))
    fm.type(amount)
    fm.press("Return")


def test_no_amount_reaches_the_fm_or_another_phone_before_the_reveal(fm, host, bare):
    for name in ("Kessa", "Ines"):
        fm.table.edit(Card, fm.card(name).id, lambda card: replace(card, discipline=900_000))
    kessa, ines, oolu = (bare(host, name) for name in ("Kessa", "Ines", "Oolu"))
    kessa.open("Ines", "Attack")
    assert kessa.send(54_321) is None
    assert "openBid" not in ines.parts
    seen = all_that_the_fm_sees(fm)
    fm.click("Change…")
    seen += all_that_the_fm_sees(fm)
    fm.press("Return")
    assert ines.part("openBid")["heading"] == "Kessa attacks Ines"
    seen += all_that_the_fm_sees(fm) + b"".join(ines.heard + oolu.heard).decode() + repr(host.inbox.pending)
    assert "Sealed on a phone" in seen and "54321" not in seen and "54,321" not in seen
    assert kessa.act("withdraw", key=kessa.part("notice", status="sealed")["key"]) is not None
    assert ines.send(12) is None
    for each in (kessa, ines, oolu):
        assert [side["amount"] for side in each.part("reveal")["sides"]] == [54_321, 12]
    fm.table.undo()
    until(lambda: "reveal" not in oolu.parts)


def test_the_fm_enters_a_bid_for_a_player_with_no_phone_to_hand(fm, host, bare):
    kessa = bare(host, "Kessa")
    shoot(fm, 20)
    kessa.part("openBid")
    fm.click("Enter it here…")
    fm.click("Enter it here")
    fm.type(26)
    assert fm.amounts == ["20", "26"]
    fm.press("Return")
    assert [side["amount"] for side in kessa.part("reveal")["sides"]] == [20, 26]
    assert "openBid" not in kessa.parts and host.inbox.pending == []
    fm.drag(fm.handle("Scavenger 1"), fm.token("Ines"))  # who has no phone at all
    assert [row.field.isEnabled() for row in fm.page.amounts.rows] == [True, True]


def test_what_stops_a_reveal_goes_to_the_fm_without_an_amount(fm, host, bare):
    kessa, who = bare(host, "Kessa"), fm.card("Kessa").id
    fm.table.do(AddCondition((who,), Condition("Venom", disadvantages=1)))
    shoot(fm)
    assert kessa.send(187) is None  # xi cannot know that it costs double
    look_again(fm)
    fm.click("Charge in full")
    assert "Not revealed. Kessa's bid: That costs too much." in fm.words(fm.window.phones.session.requests)
    assert "187" not in all_that_the_fm_sees(fm) and "374" not in all_that_the_fm_sees(fm)
    fm.click("Ask again")
    assert "187 was not revealed. That costs too much." in kessa.part("openBid", amount=187)["warnings"][0]
    assert kessa.send(21) is None
    look_again(fm)
    fm.click("Keep to the quote")
    assert kessa.part("reveal")["sides"][1]["won"] and b"Venom" not in b"".join(kessa.heard)


def test_an_attack_from_a_phone_does_not_take_the_panel_from_a_busy_fm(fm, host, bare):
    kessa = bare(host, "Kessa")
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.type(12)
    kessa.open("Captain Marrow", "Attack")
    kessa.send(30)
    assert (fm.page.form.heading, fm.amounts) == ("Ines heals Tobiah", ["12"])
    assert fm.all_named("Bid against it*")


def test_damage_that_the_fm_has_yet_to_give_is_no_reason_to_decline(fm, host, bare):
    ines = bare(host, "Ines")
    ines.open("Kessa", "Attack")
    ines.send(20)
    (unarmed,) = host.inbox.pending
    assert [problem.code for problem in host.inbox.doubts(unarmed)] == ["bad_value"]
    assert fm.all_named("That cannot work") and not fm.all_named("That is not filled in*")


def test_a_hidden_attacker_stays_hidden(fm, host, bare):
    fm.table.do(SetHidden((fm.card("Scavenger 1").id,), True))
    kessa = bare(host, "Kessa")
    heard = len(kessa.heard)
    shoot(fm, 17)
    assert kessa.part("openBid")["heading"] == "Kessa is attacked"
    kessa.send(5)
    kessa.part("notice", status="done")
    news = [kessa.parts["notice"], kessa.parts["log"][-2:], "reveal" in kessa.parts]
    assert not any(word in str(news) for word in ("Scavenger", "carbine", "17", "True"))
    assert b"carbine" not in b"".join(kessa.heard[heard:])


def test_the_fm_gives_the_damage_of_an_unarmed_attack_even_from_a_trusted_player(fm, host, bare):
    host.trust(True)
    fm.table.do(Move(((fm.card("Scavenger 2").id, fm.card("Ines").place),)))
    ines = bare(host, "Ines")
    bid = ines.open("Scavenger 2", "Attack")
    assert not any(section["blanks"] for section in bid["sections"])
    assert ines.send(15) is None
    fm.press("Y")
    for typed in (3, 25):
        fm.type(typed)
        fm.press("Return")
    assert "15 to 3, a hit" in ines.part("reveal")["lines"][0]


def test_the_fms_attack_is_the_fms_to_undo_though_a_players_seal_completed_it(fm, host, bare):
    kessa, before = bare(host, "Kessa"), fm.card("Kessa").free
    shoot(fm)
    until(lambda: "openBid" in kessa.parts)
    kessa.send(30)
    until(lambda: fm.card("Kessa").free < before)
    fm.press("Ctrl+Z")
    assert fm.saved().card_named("Kessa").free == before


def test_the_fallen_of_a_squad_are_not_said_to_have_the_turn(fm, host, bare):
    kessa = bare(host, "Kessa")
    fm.table.do(DealDamage((fm.card("Scavenger 1").id,), 40))
    fm.table.do(NextTurn())
    until(lambda: "Scavenger" in kessa.parts["clock"]["turn"])
    assert kessa.parts["clock"]["turn"] == "Scavenger 2's turn"


def test_an_onlookers_news_of_an_undo_goes_with_the_next_contest(fm, host, bare):
    kessa, oolu = bare(host, "Kessa"), bare(host, "Oolu")
    shoot(fm)
    kessa.part("openBid")
    kessa.send(25)
    oolu.part("reveal")
    fm.table.undo()
    oolu.part("notice", status="undone")
    shoot(fm)
    kessa.part("openBid")
    kessa.send(26)
    oolu.part("reveal")
    assert "notice" not in oolu.parts
