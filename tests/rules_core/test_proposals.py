from dataclasses import replace

import pytest

from rules_core.bids import proposals
from rules_core.bids.bidder import Bidder
from rules_core.bids.proposals import NEUTRAL_AMOUNT, Aim
from rules_core.decide import decide
from rules_core.model.outcome import Outcome
from tests.support.cases import afflict, bid, damage, id_of, table_after


def move(who, to):
    return {"do": "move", "who": who, "to": to}


def propose(state, actor, kind, *targets, area=None):
    ids = tuple(id_of(state, name) for name in targets)
    return proposals.propose(state, Bidder(id_of(state, actor), 1), kind, ids, area and id_of(state, area))


def with_bidder(proposal, **fields):
    return replace(proposal, bidder=replace(proposal.bidder, **fields))


@pytest.mark.parametrize(
    ("target", "kinds"),
    [
        ("Scout", ["medicine", "diagnosis", "treatment", "rally"]),
        ("Medic", ["medicine", "diagnosis", "treatment"]),
        ("Hound", ["medicine", "diagnosis", "treatment"]),
        ("Rover", ["repair", "debug", "overhaul", "overclock"]),
    ],
)
def test_only_bids_that_fit_the_target_are_offered(target, kinds):
    state = table_after()
    assert proposals.kinds_for(state.card_named("Medic"), state.card_named(target)) == kinds


@pytest.mark.parametrize(
    ("steps", "target", "aim"),
    [
        ([], "Scout", Aim("Heal Scout", True)),
        ([afflict("Scout", "Cut")], "Scout", Aim("Heal Scout", True)),
        ([afflict("Scout", "Cut", known=True)], "Scout", Aim("Treat Scout", True)),
        ([], "Raider", Aim("Oppose Raider", True)),
        ([damage("Raider", 100)], "Raider", Aim("Heal Raider", True)),
        ([move("Scout", "Bay")], "Rifle", Aim("Repair Rifle · next area, needs Mobile", True)),
        ([move("Scout", "Roof")], "Scout", Aim("Heal Scout · needs Mobile and the FM's leave", True)),
        ([move("Scout", "Vault")], "Scout", Aim("Scout is out of reach: the door is locked", False)),
        ([move("Scout", "Yard")], "Scout", Aim("Scout is out of reach: more than one move away", False)),
        ([damage("Medic", 300)], "Scout", Aim("Medic is disabled and cannot act", False)),
    ],
)
def test_aiming_at_a_card(steps, target, aim):
    state = table_after(*steps)
    assert proposals.aim_at_card(state, id_of(state, "Medic"), id_of(state, target)) == aim


@pytest.mark.parametrize(
    ("steps", "area", "aim"),
    [
        ([], "Hall", Aim("Rally everyone in Hall", True)),
        ([move("Raider", "Yard")], "Yard", Aim("No friend to rally in Yard", False)),
        ([damage("Medic", 300)], "Hall", Aim("Medic is disabled and cannot act", False)),
    ],
)
def test_aiming_at_an_area(steps, area, aim):
    state = table_after(*steps)
    assert proposals.aim_at_area(state, id_of(state, "Medic"), id_of(state, area)) == aim


@pytest.mark.parametrize(
    ("steps", "kind", "targets", "stunts", "amount"),
    [
        ([damage("Pilot", 40), move("Pilot", "Bay")], "medicine", ["Scout", "Pilot"], "triage mobile", 40),
        ([damage("Rover", 30, "chapter")], "repair", ["Rover"], "rebuild", NEUTRAL_AMOUNT),
        ([damage("Scout", 30, "chapter")], "medicine", ["Scout"], "surgery", 30),
        ([damage("Raider", 33)], "medicine", ["Raider"], "", NEUTRAL_AMOUNT),
        ([afflict("Scout", "Cut", 44)], "diagnosis", ["Scout"], "", NEUTRAL_AMOUNT),
        ([afflict("Scout", "Cut", 44, known=True)], "treatment", ["Scout"], "", NEUTRAL_AMOUNT),
        ([], "rally", ["Scout"], "", 21),
        ([], "rally", ["Scout", "Pilot"], "area", 21),
        ([{"do": "house_rules", "ties": "succeed"}], "overclock", ["Rover"], "", 20),
    ],
)  # fmt: skip
def test_a_proposal_is_legal_and_starts_at_no_secret_number(steps, kind, targets, stunts, amount):
    state = table_after(*steps)
    proposal = propose(state, "Medic", kind, *targets)
    assert (list(proposal.stunts), proposal.bidder.amount) == (stunts.split(), amount)
    assert isinstance(decide(state, proposal), Outcome)


def test_stunts_follow_conditions_and_effects():
    state = table_after(afflict("Scout", "Cut", known=True), afflict("Scout", "Burn", 30, known=True))
    scout = id_of(state, "Scout")
    both = replace(propose(state, "Medic", "treatment", "Scout"), conditions=((scout, "Cut"), (scout, "Burn")))
    assert proposals.with_needed_stunts(state, both).stunts == ("rapid",)
    assert proposals.least_needed(state, both) == 31
    three = replace(propose(state, "Tinker", "overclock", "Rover"), effects=("overclocked", "recharge", "feature"))
    assert proposals.with_needed_stunts(state, replace(three, stunts=("mobile",))).stunts == ("supercharge",) * 2


def test_someone_inspired_is_offered_a_recharge():
    state = table_after(bid("rally", "Pilot", ["Scout"], 21, effects=["inspired"]))
    proposal = propose(state, "Pilot", "rally", "Scout")
    assert proposal.effects == ("recharge",)
    assert proposals.warnings_for(state, proposal) == ["There is no scene damage to recharge."]


@pytest.mark.parametrize(
    ("target", "traits", "most"), [("Scout", (), 299), ("Envoy", (), 149), ("Scout", ("Medicine",), 598)]
)
def test_the_most_affordable_bid_is_the_last_that_is_accepted(target, traits, most):
    state = table_after(damage("Medic", 1))
    proposal = with_bidder(propose(state, "Medic", "medicine", target), traits=traits)
    assert proposals.most_affordable(state, proposal) == most
    assert isinstance(decide(state, with_bidder(proposal, amount=most)), Outcome)
    assert decide(state, with_bidder(proposal, amount=most + 1)).problems[0].code == "cannot_afford"


def test_a_trait_is_hinted_at_only_while_it_would_help():
    state = table_after()
    proposal = propose(state, "Medic", "repair", "Rover")
    assert proposals.trait_hint(state, proposal) == "One more trait, such as Knowledge, would lower the cost to 5."
    assert proposals.trait_hint(state, with_bidder(proposal, traits=("Medicine",))) is None


def test_waste_and_the_last_point_are_warned_of():
    state = table_after(damage("Scout", 25))
    assert proposals.warnings_for(state, propose(state, "Medic", "medicine", "Scout")) == []
    assert proposals.warnings_for(state, with_bidder(propose(state, "Medic", "medicine", "Scout"), amount=300)) == [
        "Paying the last point leaves Medic disabled.",
        "275 would be wasted: there is 25 scene damage to heal.",
    ]


@pytest.mark.parametrize(
    ("steps", "clue"),
    [
        ([], False),
        ([afflict("Scout", "Venom")], True),
        ([afflict("Scout", "Venom"), afflict("Scout", "Cut", known=True)], False),
        ([afflict("Medic", "Dazed", disadvantages=1)], True),
        ([afflict("Scout", "Venom"), {"do": "hide", "what": "Medic"}], False),
    ],
)
def test_a_cost_changed_by_a_secret_is_a_clue(steps, clue):
    state = table_after(*steps)
    assert proposals.gives_a_clue(state, propose(state, "Medic", "medicine", "Scout")) is clue


def test_a_hidden_friend_of_another_species_is_a_clue():
    state = table_after({"do": "hide", "what": "Envoy"})
    assert proposals.gives_a_clue(
        state, with_bidder(propose(state, "Pilot", "rally", area="Hall"), traits=("Rallying",))
    )
