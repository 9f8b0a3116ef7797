"""The advantages and disadvantages of a bid, each with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules_core.bids.kinds import KINDS, STUNTS, Kind
from rules_core.bids.targets import chosen_conditions, targets_of
from rules_core.model.cards import INSPIRED, OVERCLOCKED, Card, Condition, Id
from rules_core.model.commands import Bid
from rules_core.model.names import fold, listed
from rules_core.model.state import State

# Where a line comes from: a trait, a stunt, the cards and the map, the FM's judgement, or the FM's own addition.
Origin = Literal["trait", "stunt", "table", "judged", "extra"]

TABLE_LINES = ("facility", "familiar", "inspired", "overclocked", "species", "tech_level", "conditions", "hindered")
TOOL_LINES = {"wrong_equipment": ("Wrong equipment", -1), "wrong_tools": ("Wrong tools", -1)}
RALLY_LINES = {
    "winning": ("The target's side is winning", 1),
    "better_placed": ("The target's side is better placed", 1),
    "well_supplied": ("The target is well supplied", 1),
    "losing": ("The target's side is losing", -1),
    "worse_placed": ("The target's side is worse placed", -1),
    "ill_equipped": ("The target is ill-equipped, hungry or tired", -1),
}


@dataclass(frozen=True)
class Line:
    key: str
    text: str
    weight: int  # above 0, advantages; below 0, disadvantages
    origin: Origin = "table"
    ticked: bool = True
    secret: bool = False  # it rests on something that players do not know


def _facilities(state: State, card_id: Id) -> set[str]:
    area = state.area_of(card_id)
    return set() if area is None else set(map(fold, state.areas[area].facilities))


def _needs(bid: Bid, target: Card) -> set[str]:
    if not target.is_character:
        return {fold(target.category)} - {""}
    return {c.kind for c in chosen_conditions(bid, target)} if bid.kind == "treatment" else {bid.care}


def _hindering(state: State, bid: Bid, target: Card) -> list[Condition]:
    """The target's conditions that make this bid harder."""
    harmful = [condition for condition in target.conditions if condition.harmful]
    resolver = KINDS[bid.kind].resolver
    if resolver == "remove" and not state.rules.treated_condition_hinders:
        harmful = [condition for condition in harmful if condition not in chosen_conditions(bid, target)]
    return [c for c in harmful if c.kind != "social"] if resolver in ("identify", "remove") else harmful


def _from_targets(state: State, bid: Bid, kind: Kind, actor: Card, targets: list[Card]) -> Iterator[Line]:
    # Each line names the first target that causes it, and is secret only if no visible one does.
    targets = sorted(targets, key=lambda target: state.is_secret(target.id))
    needs = {target.id: _needs(bid, target) for target in targets}
    shared = _facilities(state, actor.id)
    if kind.key != "rally" and all(need and need <= shared & _facilities(state, t) for t, need in needs.items()):
        work = "care" if kind.target == "character" else "repair"
        yield Line("facility", f"A facility for {listed(sorted(set().union(*needs.values())))} {work}", 1)
    if kind.target == "item" and all(actor.id in target.familiar_to for target in targets):
        yield Line("familiar", f"{actor.name} knows {listed(t.name for t in targets)} well", 1)
    if fold(actor.species) and (alien := [t for t in targets if fold(t.species) not in ("", fold(actor.species))]):
        how = "is" if alien[0].is_character else "was designed by"
        text = f"Another species: {alien[0].name} {how} {alien[0].species.strip()}"
        yield Line("species", text, -1, secret=state.is_secret(alien[0].id))
    unlike = [target for target in targets if target.tech_level not in (None, actor.tech_level)]
    if kind.target == "item" and actor.tech_level is not None and unlike:
        text = f"Tech level {unlike[0].tech_level} against {actor.name}'s {actor.tech_level}"
        yield Line("tech_level", text, -1, secret=state.is_secret(unlike[0].id))
    afflicted = [(target, condition) for target in targets for condition in _hindering(state, bid, target)]
    if kind.key != "rally" and afflicted:
        target, condition = max(afflicted, key=lambda pair: pair[1].known)
        secret = not condition.known or state.is_secret(target.id)
        yield Line("conditions", f"{target.name} has {condition.name}", -1, secret=secret)


def _from_actor(state: State, bid: Bid, actor: Card) -> Iterator[Line]:
    if actor.enjoys(INSPIRED):
        yield Line("inspired", f"{actor.name} is Inspired", 1)
    used = [actor] if bid.bidder.using is None else [actor, state.cards[bid.bidder.using]]
    if tuned := [card for card in used if not card.is_character and card.enjoys(OVERCLOCKED)]:
        yield Line("overclocked", f"{tuned[0].name} is Overclocked", 1, secret=state.is_secret(tuned[0].id))
    for condition in actor.conditions:
        if condition.disadvantages and not condition.ignored:
            text = f"{actor.name} is hindered by {condition.name}"
            yield Line(f"hindered:{condition.name}", text, -condition.disadvantages, secret=not condition.known)


def stunt_names(bid: Bid) -> list[str]:
    return [STUNTS[key].name if key in STUNTS else key for key in bid.stunts] + list(bid.own_stunts)


def lines_of(state: State, bid: Bid) -> tuple[Line, ...]:
    """Every line that applies or is on offer, ticked or not."""
    bidder, kind, rules = bid.bidder, KINDS[bid.kind], state.rules
    actor, targets = state.cards[bidder.actor], targets_of(state, bid)
    lines: list[Line] = []
    if rules.traits == "advantage":
        lines += (Line(f"trait:{t.name}", t.name, 1, "trait") for name in bidder.traits if (t := actor.trait(name)))
    if rules.stunt_price == "disadvantage":
        lines += (Line(f"stunt:{n}", name, -1, "stunt") for n, name in enumerate(stunt_names(bid)))
    found = [*_from_targets(state, bid, kind, actor, targets)] if kind.target and targets else []
    unticked = set(map(fold, bidder.untick))
    for line in (*found, *_from_actor(state, bid, actor)):
        lines.append(replace(line, ticked=not {fold(line.key), line.key.partition(":")[0]} & unticked))
    judged = RALLY_LINES if kind.key == "rally" else TOOL_LINES if kind.target else {}
    lines += (Line(key, text, weight, "judged", key in bidder.tick) for key, (text, weight) in judged.items())
    lines += (Line(f"extra:{n}", extra.name, extra.weight, "extra") for n, extra in enumerate(bidder.extras))
    return tuple(lines)
