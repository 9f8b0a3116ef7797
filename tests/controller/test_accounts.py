"""Tests a player's account: what it says, how it follows the story, and taking back a spend."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.controller.players.accounts import MOST_ENTRIES
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.controller.story import open_action
from rules_core.amending import Amendment
from rules_core.model.cards import Condition, Drain
from rules_core.model.commands import (
    AddCondition,
    Award,
    DealDamage,
    EditCondition,
    End,
    NextTurn,
    Restore,
    SetHidden,
    Spend,
)
from rules_core.prepare.commands import Delete, Edit, GiveGear
from tests.support.players import Table, open_bid, public_id, send
from tests.support.tables import FIXTURES


def receipts(table, name):
    card = table.card(name)
    rows = table.accounts.of(card.id).statement(card.free)
    return [(line.text, line.before, line.after) for _, entry in rows for line in entry.lines]


def damage(table, name, amount):
    table.campaign.do(DealDamage((table.card(name).id,), amount))


def exhaust(player, name="Steady Hands"):
    """Spends something, and gives the function that takes that back."""
    me = public_id(player, "Ines")
    player.spend(me, name, None, "exhaust", "")
    key = list(player.accounts.of(player.plays[0]).keys.values())[-1]
    return lambda: player.take_back(me, key)


def test_being_hit_accounts_for_the_defence_and_the_damage(table):
    assert receipts(table, "Tobiah") == [
        ("You paid 49.", 300, 251),
        ("You took 41 scene damage from Scavenger 2.", 251, 210),
    ]


def test_a_secret_cause_reads_exactly_as_the_fms_own_damage(table):
    ines = table.card("Ines").id
    table.campaign.do(AddCondition((ines,), Condition("Venom", drain=Drain(7))))
    while table.card("Ines").free == 300:
        table.campaign.do(NextTurn())
    table.campaign.do(DealDamage((ines,), 7, source=table.card("Stowaway").id))
    damage(table, "Ines", 7)
    entries = table.accounts.of(ines).entries.values()
    assert [entry.name for entry in entries] == ["You took 7 scene damage."] * 3


def test_an_undo_and_a_redo_are_told_by_name(table):
    ines, table.inbox.trusting = table.seat("Ines"), True
    open_bid(ines, "Tobiah", "Heal")
    send(ines, 10)
    for move, status, count in ((table.campaign.undo, "undone", 0), (table.campaign.redo, "redone", 1)):
        move()
        assert [(each.status, each.heading) for each in ines.notices] == [(status, "Ines heals Tobiah")]
        assert len(receipts(table, "Ines")) == count


def test_an_unread_redo_is_not_told_as_part_of_the_next(table):
    ines = table.seat("Ines")
    for amount in (5, 7):
        damage(table, "Ines", amount)
        table.campaign.undo()
        table.campaign.redo()
    assert ines.notice.heading.startswith("You took 7")
    assert ines.notice.lines[1:] == ["Earlier: You took 5 scene damage."]


def test_an_amendment_changes_the_receipts_and_is_told_only_where_more_than_a_total_moves(table):
    ines = table.seat("Ines")
    damage(table, "Ines", 50)
    first = table.campaign.head
    damage(table, "Ines", 5)
    open_action(table.campaign, first).amend(Amendment(DealDamage((table.card("Ines").id,), 20)))
    assert [line[1:] for line in receipts(table, "Ines")] == [(300, 280), (280, 275)]
    (notice,) = ines.notices
    assert (notice.status, notice.heading[:11]) == ("amended", "You took 20")
    assert notice.lines == ["Ines went from 245 to 275 free."]


def test_a_correction_leads_with_its_cause_and_says_what_it_did_to_each_player(table):
    ines, kessa, table.inbox.trusting = table.seat("Ines"), table.seat("Kessa"), True
    damage(table, "Kessa", 50)
    first = table.campaign.head
    open_bid(ines, "Kessa", "Heal")
    send(ines, 80)
    open_action(table.campaign, first).amend(Amendment(DealDamage((table.card("Kessa").id,), 20)))
    assert kessa.notice.heading.startswith("You took 20")
    assert kessa.notice.lines[1:] == ["Also: Ines bids 80 to heal Kessa."]
    assert ines.notice.lines == ["Your free Discipline did not change."]


def test_everyone_is_told_that_a_request_waits_but_not_what_it_is(table):
    ines, kessa = table.seat("Ines"), table.seat("Kessa")
    open_bid(ines, "Tobiah", "Heal")
    send(ines, 10)
    assert kessa.waits == [("Ines's request", "Waiting for the FM")]


def test_hiding_a_condition_again_takes_it_out_of_the_result(table):
    table.campaign.do(AddCondition((table.card("Kessa").id,), Condition("Venom", difficulty=1)))
    ines, table.inbox.trusting = table.seat("Ines"), True
    open_bid(ines, "Kessa", "Diagnose")
    send(ines, 20)
    assert "Venom" in str(ines.notices)
    venom = replace(table.card("Kessa").condition("Venom"), known=False)
    table.campaign.do(EditCondition(table.card("Kessa").id, "Venom", venom))
    assert ines.notice.status == "amended" and "Venom" not in str(ines.notices)


def test_a_card_that_comes_back_from_an_earlier_moment_still_adds_up(table):
    damage(table, "Ines", 10)
    past = table.campaign.state
    damage(table, "Ines", 30)
    table.campaign.do(Delete((table.card("Ines").id,)))
    table.campaign.do(Restore(past, "then"))
    assert receipts(table, "Ines")[-1] == ("You gained 30 by the FM's ruling.", 260, 290)


def test_the_account_is_read_back_past_any_number_of_secret_actions(table):
    for _ in range(MOST_ENTRIES + 2):
        damage(table, "Ines", 1)
    for number in range(210):
        table.campaign.do(Edit(replace(table.card("Ines"), fm_notes=str(number))))
    assert [line[2] for line in receipts(table, "Ines")] == list(range(297, 297 - MOST_ENTRIES, -1))


def test_a_spend_is_taken_back_past_what_did_not_depend_on_it(table):
    ines = table.seat("Ines")
    take_back = exhaust(ines)
    exhaust(ines, "Medicine")
    damage(table, "Tobiah", 5)
    take_back()
    assert [
        thing.cooldown for thing in (table.card("Ines").ability("Steady Hands"), table.card("Ines").trait("Medicine"))
    ] == ["ready", "exhausted"]
    assert (table.card("Tobiah").free, ines.notice.status, len(ines.spends.open)) == (205, "withdrawn", 1)
    assert "Steady Hands" not in str(ines.audience.log())
    with pytest.raises(Refused, match="too late"):
        take_back()


def test_a_spend_stays_once_its_player_has_seen_something_that_may_rest_on_it(table):
    ines = table.seat("Ines")
    for command in (DealDamage((table.card("Ines").id,), 5), End("scene")):
        take_back = exhaust(ines, "Medicine" if isinstance(command, End) else "Steady Hands")
        table.campaign.do(command)
        with pytest.raises(Refused, match="too late"):
            take_back()


def test_no_secret_closes_a_spend(table):
    ines, who = table.seat("Ines"), table.card("Ines").id
    take_back = exhaust(ines)
    table.campaign.do(AddCondition((who,), Condition("Venom", disadvantages=1)))
    table.campaign.do(Edit(replace(table.card("Ines"), fm_notes="Watched")))
    damage(table, "Stowaway", 5)
    open_action(table.campaign, table.campaign.head).amend(Amendment())
    take_back()
    assert table.card("Ines").ability("Steady Hands").cooldown == "ready" and table.card("Ines").condition("Venom")


def test_what_the_fm_spent_cannot_be_taken_back(table):
    ines, who = table.seat("Ines"), table.card("Ines").id
    table.campaign.do(Spend(who, "Steady Hands", "destroy"))
    with pytest.raises(Refused, match="too late"):
        ines.take_back(public_id(ines, "Ines"), *table.accounts.of(who).keys.values())


def test_a_lent_npcs_account_starts_with_the_loan(table):
    assert table.card("Scavenger 1").free < 100 and receipts(table, "Scavenger 1") == []
    damage(table, "Scavenger 1", 1)
    assert len(receipts(table, "Scavenger 1")) == 1


def test_what_befalls_a_hidden_character_is_only_the_fms_ruling(table):
    who = table.card("Ines").id
    table.campaign.do(SetHidden((who,), True))
    table.campaign.do(DealDamage((who,), 9, source=table.card("Kessa").id))
    assert receipts(table, "Ines") == [("You lost 9 by the FM's ruling.", 300, 291)]


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_the_account_of_an_older_campaign_starts_from_what_it_left(tmp_path, name):
    with Campaign.open(Path(shutil.copy(FIXTURES / f"{name}.covenant", tmp_path))) as campaign:
        table = Table(campaign)
        card = next(
            c for c in campaign.state.characters() if campaign.state.in_party(c.id) and 1 < c.free < c.discipline
        )
        assert receipts(table, card.name) == []
        damage(table, card.name, 1)
        assert [line[1:] for line in receipts(table, card.name)] == [(card.free, card.free - 1)]
        campaign.undo()
        campaign.undo()
        assert receipts(table, card.name) == []


def test_a_player_is_told_of_gear_that_xi_is_given(table):
    ines, kessa = table.seat("Ines"), table.seat("Kessa")
    table.campaign.do(GiveGear((table.card("Boarding sabre").id,), table.card("Ines").id))
    assert [entry.heading for _, entry in table.accounts.of(ines.plays[0]).statement(300)][-1:] == [
        "You get Boarding sabre."
    ]
    assert not table.accounts.of(kessa.plays[0]).entries.get(table.campaign.head)


def test_an_award_of_tokens_is_news_in_the_journal(table):
    ines = table.card("Ines").id
    account = table.accounts.of(ines)
    table.campaign.do(Award(ines, tokens=2))
    assert account.entries[table.campaign.head].heading.startswith("You earn 2 tokens, and have ")
