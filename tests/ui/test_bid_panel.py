"""Each kind of bid through the panel, with its stunts and what follows it."""

from tests.support.fm import conditions


def test_a_general_bid_takes_four_gestures_and_leads_to_damage(fm):
    fm.click(fm.token("Oolu"))
    fm.click("General bid")
    fm.type(15)
    fm.press("Return")
    assert (fm.gestures, fm.saved().card_named("Oolu").free) == (4, 285)
    fm.pick("Who suffers it", "Captain Marrow")
    fm.click("40")
    fm.press("Return")
    assert fm.saved().card_named("Captain Marrow").free == 210
    assert "from Oolu" in fm.last_lines()[0] and not isinstance(fm.page, Aftermath)


def test_a_failed_bid_is_paid_for_and_the_fm_can_decide_otherwise(fm):
    for ruling, follows in (("By the rules", False), ("Succeeds", True)):
        fm.press("B")
        fm.fill("Difficulty", 20, then=None)
        assert fm.amounts[0] == "21"
        fm.fill("Bid", 20, then=None)
        assert "Fails against difficulty 20." in fm.words()
        fm.click("FM ruling: cost or outcome…")
        fm.click(ruling)
        fm.press("Return")
        assert isinstance(fm.page, Aftermath) == follows
    assert fm.saved().card_named("Ines").free == 260


def test_an_overclock_with_a_feature_proposes_supercharge(fm):
    fm.drag(fm.handle("Tobiah"), fm.token("Mule"))
    fm.click("Overclock")
    fm.click("Add a feature")
    fm.type("Ram, Floodlights")
    fm.click("Overclocked")
    assert fm.page.bid.stunts == ("supercharge", "supercharge")
    fm.press("Return")
    mule = fm.saved().card_named("Mule")
    assert (mule.temporary_features, conditions(fm, "Mule")) == (("Ram", "Floodlights"), {"Overclocked": True})
    assert ("zap", "accent") in fm.window.map.scene.tokens[mule.id].look.badges


def test_an_inspiring_rally_with_the_fms_own_stunt(fm):
    fm.drag(fm.handle("Oolu"), fm.token("Kessa"))
    fm.click("Rally")
    fm.click("Ignore a condition")
    fm.click("Recharge all scene damage")
    fm.click("Your own…")
    fm.type("Battle song")
    fm.press("Return")
    fm.click(fm.page.go)
    assert (conditions(fm, "Kessa"), fm.card("Kessa").free) == ({"Bleeding": "ignored"}, 270)
    assert "with Inspiring and Battle song" in fm.last_lines()[0]


def test_rapid_follows_from_choosing_a_second_condition(fm):
    fm.click(fm.token("Kessa"))
    fm.press("C")
    fm.type("Frostbite")
    fm.click("Known*")
    fm.press("Return")
    fm.drag(fm.handle("Ines"), fm.token("Kessa"))
    fm.click("Treat")
    fm.click(fm.named("Frostbite", fm.page))
    assert fm.page.bid.stunts == ("rapid",)
    fm.fill("Bid", 21)
    assert conditions(fm, "Kessa") == {}


def test_an_unknown_condition_that_changes_the_cost_is_flagged_as_a_clue(fm):
    fm.drag(fm.handle("Oolu"), fm.token("Oolu"))
    assert "which is a clue" in fm.words()
    fm.click("Oolu has Radiation")
    assert "which is a clue" not in fm.words()


def test_house_rules_change_later_bids(fm):
    fm.run("House rules")
    fm.click("Points (July 2019)")
    fm.fill("Discipline for each stunt", 7)
    fm.click("Close")
    fm.activate(fm.window)
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.click("Medicine (1)")
    assert "Bid 90, less 1 for traits, plus 7 for stunts: costs 96" in fm.words()


def test_a_defender_who_wins_can_deal_damage_and_a_condition_at_once(fm):
    fm.drag(fm.handle("Captain Marrow"), fm.token("Kessa"))
    fm.press("Return")
    fm.type(20)
    fm.click("Fear")
    fm.press("Return")
    marrow = fm.saved().card_named("Captain Marrow")
    assert (marrow.free, marrow.condition("Fear").kind, marrow.condition("Fear").difficulty) == (220, "mental", 10)
