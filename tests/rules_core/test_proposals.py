from dataclasses import replace

import pytest

from rules_core.bids import proposals
from rules_core.bids.bidder import Bidder
from rules_core.bids.forms.forms import form_of
from rules_core.bids.intent import intent
from rules_core.bids.kinds import KINDS
from rules_core.bids.proposals import NEUTRAL_AMOUNT
from rules_core.decide import decide
from rules_core.model.outcome import Outcome
from tests.support.cases import afflict, bid, damage, id_of, table_after


def move(who, to):
    return {"do": "move", "who": who, "to": to}


def propose(state, actor, kind, *targets, area=None):
    ids = tuple(id_of(state, name) for name in targets)
    return proposals.propose(state, Bidder(id_of(state, actor), 1), KINDS[kind], ids, area and id_of(state, area))


def with_options(proposal, **options):
    return replace(proposal, resolver=replace(proposal.resolver, **options))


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
    assert [kind.key for kind in proposals.kinds_for(state.card_named("Medic"), state.card_named(target))] == kinds


@pytest.mark.parametrize(
    ("steps", "target", "aim"),
    [
        ([], "Scout", ("Heal Scout", "fine")),
        ([afflict("Scout", "Cut")], "Scout", ("Heal Scout", "fine")),
        ([afflict("Scout", "Cut", known=True)], "Scout", ("Treat Scout", "fine")),
        ([], "Raider", ("Attack Raider unarmed", "fine")),
        ([damage("Raider", 100)], "Raider", ("Attack Raider unarmed", "fine")),
        ([move("Scout", "Bay")], "Rifle", ("Repair Rifle · next area, needs Mobile", "stretch")),
        ([move("Scout", "Roof")], "Scout", ("Heal Scout · needs Mobile and the FM's leave", "stretch")),
        ([move("Scout", "Vault")], "Scout", ("Scout is out of reach: the door is locked", "refused")),
        ([move("Scout", "Yard")], "Scout", ("Scout is out of reach: more than one move away", "refused")),
        ([damage("Medic", 300)], "Scout", ("Medic is disabled and cannot act", "refused")),
    ],
)
def test_aiming_at_a_card(steps, target, aim):
    state = table_after(*steps)
    meant = intent(state, id_of(state, "Medic"), id_of(state, target))
    assert (meant.text, meant.verdict) == aim


@pytest.mark.parametrize(
    ("steps", "area", "aim"),
    [
        ([], "Hall", ("Rally everyone in Hall", "fine")),
        ([move("Raider", "Yard")], "Yard", ("No friend to rally in Yard", "idle")),
        ([damage("Medic", 300)], "Hall", ("Medic is disabled and cannot act", "refused")),
    ],
)
def test_aiming_at_an_area(steps, area, aim):
    state = table_after(*steps)
    meant = intent(state, id_of(state, "Medic"), id_of(state, area))
    assert (meant.text, meant.verdict) == aim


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
    both = with_options(propose(state, "Medic", "treatment", "Scout"), conditions=((scout, "Cut"), (scout, "Burn")))
    assert proposals.reshaped(state, both).stunts == ("rapid",)
    assert form_of(state, both).sides[0].shortcuts[0].amount == 31
    three = with_options(propose(state, "Tinker", "overclock", "Rover"), effects=("overclocked", "recharge", "feature"))
    assert proposals.reshaped(state, replace(three, stunts=("mobile",))).stunts == ("supercharge",) * 2


def test_someone_inspired_is_offered_a_recharge():
    state = table_after(bid("rally", "Pilot", ["Scout"], 21, effects=["inspired"]))
    proposal = propose(state, "Pilot", "rally", "Scout")
    assert proposal.resolver.effects == ("recharge",)
    assert form_of(state, proposal).warnings == ["There is no scene damage to recharge."]


@pytest.mark.parametrize(
    ("target", "traits", "most"), [("Scout", (), 299), ("Envoy", (), 149), ("Scout", ("Medicine",), 598)]
)
def test_the_most_affordable_bid_is_the_last_that_is_accepted(target, traits, most):
    state = table_after(damage("Medic", 1))
    proposal = with_bidder(propose(state, "Medic", "medicine", target), traits=traits)
    assert form_of(state, proposal).sides[0].shortcuts[-1].amount == most
    assert isinstance(decide(state, with_bidder(proposal, amount=most)), Outcome)
    assert decide(state, with_bidder(proposal, amount=most + 1)).problems[0].code == "cannot_afford"


def test_a_trait_is_hinted_at_only_if_it_fits_and_would_help():
    state = table_after()
    proposal = propose(state, "Medic", "medicine", "Scout")
    assert form_of(state, proposal).sides[0].hint == "Knowledge would lower the cost to 5."
    assert not form_of(state, with_bidder(proposal, traits=("Knowledge",))).sides[0].hint
    assert not form_of(state, propose(state, "Scout", "overclock", "Rover")).sides[0].hint


def test_waste_and_the_last_point_are_warned_of():
    state = table_after(damage("Scout", 25))
    assert form_of(state, propose(state, "Medic", "medicine", "Scout")).warnings == []
    assert form_of(state, with_bidder(propose(state, "Medic", "medicine", "Scout"), amount=300)).warnings == [
        "Paying the last point leaves Medic disabled.",
        "275 would be wasted: there is 25 scene damage to heal.",
    ]


@pytest.mark.parametrize(
    ("steps", "clue"),
    [
        ([], False),
        ([afflict("Scout", "Venom")], False),
        ([afflict("Scout", "Venom"), afflict("Scout", "Cut", known=True)], False),
        ([afflict("Medic", "Dazed", disadvantages=1)], True),
        ([afflict("Scout", "Venom"), {"do": "hide", "what": "Medic"}], False),
    ],
)
def test_a_cost_changed_by_a_secret_is_a_clue(steps, clue):
    state = table_after(*steps)
    assert form_of(state, propose(state, "Medic", "medicine", "Scout")).gives_a_clue is clue


def test_a_hidden_friend_of_another_species_does_not_change_the_cost_of_a_rally():
    tables = (table_after(step) for step in ({"do": "hide", "what": "Envoy"}, move("Envoy", "Yard")))
    costs = {form_of(state, propose(state, "Pilot", "rally", area="Hall")).working for state in tables}
    assert len(costs) == 1
