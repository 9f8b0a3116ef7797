"""Ties, counters, goals and awards in the window, and uses and conditions that count on some bids."""

import json

import pytest

from covenant_desktop.formats.library.entry_files import card_as_file, entry_in
from covenant_desktop.ui.cards.benching import set_benched
from rules_core.model.cards import TOKENS, Counter, Trait

NIA = {
    "name": "Nia",
    "discipline": 300,
    "damage": {"long_term": 40},
    "ties": [{"name": "Home"}, {"name": "Oath"}, {"name": "Crew"}],
    "traits": ["Aim", {"name": "Find the heir", "due": "story"}],
    "abilities": [{"name": "Calm", "uses": [{"name": "Steady", "way": "tap", "advantages": 1}]}],
    "counters": [{"name": "Tokens", "count": 1}],
}
SLING = {"name": "Sling", "discipline": 20, "holder": "Nia", "weapon": {"damage": 10}}
SCRIPT = {
    "characters": [NIA, {"name": "Bo", "discipline": 100}, {"name": "Rex", "discipline": 90, "side": "foes"}],
    "items": [SLING | {"uses": [{"name": "Aimed", "advantages": 1}], "counters": [{"name": "Stones", "count": 6}]}],
}


@pytest.fixture
def fm(sit_down):
    fm = sit_down(SCRIPT)
    fm.click(fm.listed("Nia"))
    return fm


def nia(fm):
    return fm.saved().card_named("Nia")


def test_a_tie_is_cut_off_and_mended_from_the_card_which_says_what_that_will_do(fm):
    fm.click("Home")
    fm.choose("Cut off: maximum 300 to 250, 210 free")
    assert nia(fm).free == 210
    fm.click("Home · cut off")
    fm.choose("Mend: maximum 250 to 300, 260 free")
    assert nia(fm).free == 260


def test_losing_the_last_tie_is_foretold_and_a_maximum_of_0_is_drawn(fm):
    for name, effect in (("Home", "300 to 200, 160 free"), ("Oath", "200 to 100, 60 free")):
        fm.click(name)
        fm.choose(f"Lose for good: maximum {effect}")
    fm.click("Crew")
    fm.choose("Lose for good: maximum 100 to 0, 0 free, and out")
    assert (nia(fm).status, fm.window.grab().isNull()) == ("out", False)
    fm.click("Crew · lost")
    fm.choose("Mend: maximum 0 to 100, 60 free")
    assert nia(fm).status == "out"
    fm.click("Waive the rule for this one action")
    assert (nia(fm).status, nia(fm).free) == ("active", 60)


def test_a_counter_is_made_in_two_gestures_and_then_counted_typed_over_and_removed(fm):
    fm.click("Add a counter")
    fm.type("Doses 3")
    fm.press("Return")
    fm.click("One less of Doses")
    fm.click("One more of Tokens")
    assert nia(fm).counters == (Counter("Tokens", 2), Counter("Doses", 2))
    fm.fill("Count of Doses", "9")
    fm.click("Stop counting Tokens")
    assert nia(fm).counters == (Counter("Doses", 9),) and "Stones 6" in fm.words()


def test_counters_go_into_the_library(fm):
    entry = entry_in(json.loads(card_as_file(fm.saved(), nia(fm).id, lambda _: None)))
    assert [card.counters for card in entry.thing.cards] == [(Counter("Tokens", 1),), (Counter("Stones", 6),)]


def test_goals_and_a_uses_advantages_are_edited_and_typing_traits_keeps_the_goals(fm):
    fm.click("Edit")
    assert fm.named("Traits").text() == "Aim"
    fm.fill("Traits", "Guile")
    fm.click("Add a goal")
    fm.type("Escape")
    fm.press("Return")
    fm.fill("Use's advantages", "2")
    assert nia(fm).traits == (Trait("Guile"), Trait("Find the heir", due="story"), Trait("Escape", due="chapter"))
    assert nia(fm).abilities[0].uses[0].advantages == 2


def test_a_condition_is_given_what_it_hinders_and_shows_only_on_such_a_bid(fm):
    fm.run("Add a condition")
    fm.type("Limp")
    fm.click("Travel")
    fm.click("Add it")
    assert nia(fm).conditions[0].hinders == ("defence",)
    fm.click("General bid")
    assert not fm.all_named("Nia is hindered by Limp")
    fm.click("Cancel")
    fm.drag(fm.handle("Rex"), fm.token("Nia"))
    fm.fill(fm.page.amounts.rows[1].field, "10", then="Tab")
    assert fm.named("Nia is hindered by Limp").isChecked()


def test_a_use_that_helps_is_one_click_in_a_bid_and_shows_in_the_working(fm):
    fm.click("General bid")
    fm.type("40")
    fm.click("Steady +1")
    assert fm.named("Calm (Steady)").isChecked() and "40, halved: costs 20" in fm.words()
    fm.press("Return")
    assert (nia(fm).free, nia(fm).abilities[0].cooldown) == (240, "tapped")


def test_a_weapons_use_that_only_helps_is_offered_with_the_weapon(fm):
    fm.drag(fm.handle("Nia"), fm.token("Rex"))
    fm.click("Sling: Aimed (+1) · 10")
    assert fm.named("Sling (Aimed)").isChecked()


def test_one_who_is_benched_gets_only_the_award_that_is_typed_for_xir(fm):
    set_benched(fm.table, [fm.card("Bo").id], True)
    fm.run("Give awards")
    fm.fill("Tokens for everyone", "2", then="Tab")
    assert (fm.named("Tokens for Nia").text(), fm.named("Tokens for Bo").text()) == ("2", "")
    fm.fill("Tokens for Bo", "1", then="Tab")
    fm.press("Return")
    assert fm.saved().card_named("Bo").counter("Tokens").count == 1


def test_everyones_tokens_follow_who_is_on_the_bench_unless_they_were_retyped(fm):
    both = [fm.card("Nia").id, fm.card("Bo").id]
    fm.run("Give awards")
    fm.fill("Tokens for everyone", "2", then="Tab")
    fm.fill("Tokens for Nia", "3", then="Tab")
    for benched, expected in ((True, ("3", "")), (False, ("3", "2"))):
        set_benched(fm.table, both, benched)
        assert (fm.named("Tokens for Nia").text(), fm.named("Tokens for Bo").text()) == expected


def test_a_party_that_is_all_on_the_bench_can_get_awards(fm):
    set_benched(fm.table, [fm.card("Nia").id, fm.card("Bo").id], True)
    fm.run("Give awards")
    fm.fill("Tokens for Bo", "1", then="Tab")
    fm.press("Return")
    assert fm.saved().card_named("Bo").counter("Tokens").count == 1


@pytest.mark.parametrize("entry", ["End the chapter", "Give awards"])
def test_a_look_at_a_card_keeps_the_awards_that_were_typed(fm, entry):
    fm.run(entry)
    fm.fill("Tokens for everyone", "2", then="Tab")
    fm.click(fm.listed("Bo"))
    assert fm.window.side.floating.isVisible()
    fm.click("Close the card")
    fm.fill("Tokens for Nia", "1", then="Return")
    assert [fm.saved().card_named(name).counter("Tokens").count for name in ("Nia", "Bo")] == [2, 2]


def award_all(fm, then="Return"):
    fm.fill("Tokens for everyone", "2", then="Tab")
    fm.fill("Tokens for Bo", "3", then="Tab")
    fm.click("Nia met the goal Find the heir")
    fm.fill("Long-term damage restored to Nia", "30", then)


@pytest.mark.parametrize("entry", ["End the chapter", "Give awards"])
@pytest.mark.parametrize("closing", ["Return", "Escape"])
def test_awards_wait_while_a_bid_takes_their_place_until_they_are_given_or_cancelled(fm, entry, closing):
    fm.run(entry)
    award_all(fm, then="Tab")
    fm.click(fm.listed("Bo"))
    fm.click("General bid")
    fm.press("Escape")
    fm.run(entry)
    assert [fm.named(f"Tokens for {name}").text() for name in ("Nia", "Bo")] == ["2", "3"]
    assert fm.named("Nia met the goal Find the heir").isChecked()
    assert fm.named("Long-term damage restored to Nia").text() == "30"
    fm.press(closing)
    fm.run("Give awards")
    assert fm.named("Tokens for Bo").text() == ""


@pytest.mark.parametrize(("entry", "phase"), [("End the chapter", "intermission"), ("Give awards", "interstitial")])
def test_the_whole_partys_awards_are_one_action(fm, entry, phase):
    before = fm.saved()
    fm.run(entry)
    assert not fm.all_named("Tokens for Rex") and not fm.all_named("Long-term damage restored to Bo")
    award_all(fm)
    state = fm.saved()
    assert (state.clock.phase, nia(fm).free, nia(fm).goals) == (phase, 290, ())
    assert [card.counters for card in state.characters()] == [(Counter("Tokens", 3),)] * 2 + [()]
    fm.table.undo()
    assert fm.saved() == before


def test_enter_skips_the_awards_and_a_mistyped_one_stops_the_ending(fm):
    cards = fm.saved().cards
    fm.run("End the chapter")
    fm.fill("Tokens for Bo", "x")
    assert fm.saved().clock.phase == "interstitial"
    fm.click("Cancel")
    fm.run("End the chapter")
    fm.press("Return")
    assert (fm.saved().clock.phase, fm.saved().cards) == ("intermission", cards)


def test_a_number_typed_at_a_chapters_end_is_everyones_tokens(sit_down):
    fm = sit_down({"characters": [{"name": "Ada", "discipline": 300}], "steps": [{"do": "start_scene"}]})
    fm.run("End the chapter")
    fm.type(2)
    fm.press("Return")
    assert fm.saved().clock.phase == "intermission" and fm.card("Ada").counter(TOKENS).count == 2
