"""What each sort of bid does to one target. Public wordings never name the actor, who may be hidden."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.bids.kinds import Resolver
from rules_core.bids.targets import chosen_conditions
from rules_core.model.cards import INSPIRED, OVERCLOCKED, Card, Condition
from rules_core.model.commands import Bid
from rules_core.model.names import listed
from rules_core.play.conditions import inflict
from rules_core.play.draft import Draft
from rules_core.play.hits import recharge


def _tell(draft: Draft, target: Card, text: str, public: str | None) -> None:
    draft.note(text, [target.id], public if draft.seen(target.id) else None)


def _tell_of(draft: Draft, target: Card, verb: str, conditions: list[Condition]) -> None:
    known = listed(c.name for c in conditions if c.known)
    text = f"{target.name} {verb} {listed(c.name for c in conditions)}."
    _tell(draft, target, text, f"{target.name} {verb} {known}." if known else None)


def _scene_end(draft: Draft) -> str:
    return "this scene ends" if draft.state.clock.phase == "scene" else "the next scene ends"


def _recharge(draft: Draft, bid: Bid, target: Card) -> None:
    deep = "surgery" in bid.stunts or "rebuild" in bid.stunts
    if deep:
        recharge(draft, target.id, bid.bidder.amount, "chapter", bid.bidder.actor)
    if "jury_rig" in bid.stunts:
        recharge(draft, target.id, target.damage.scene, "scene", bid.bidder.actor)
        draft.change(target.id, jury_rigged=True)
        draft.announce(f"{target.name} is jury-rigged, and collapses when {_scene_end(draft)}.", target.id)
    elif not deep:
        recharge(draft, target.id, bid.bidder.amount, "scene", bid.bidder.actor)


def nothing_found(draft: Draft, bid: Bid, target: Card, text: str) -> None:
    """A failure and a clean bill of health have one public wording, or players could tell them apart."""
    _tell(draft, target, text, f"Nothing new is found on {target.name}." if draft.seen(bid.bidder.actor) else None)


def _identify(draft: Draft, bid: Bid, target: Card) -> None:
    found = [replace(condition, known=True) for condition in target.conditions if not condition.known]
    if found:
        draft.change(target.id, conditions=tuple(replace(c, known=True) for c in target.conditions))
        _tell_of(draft, target, "is found to have", found)
    else:
        nothing_found(draft, bid, target, f"There is nothing new to find on {target.name}.")


def _remove(draft: Draft, bid: Bid, target: Card) -> None:
    if chosen := chosen_conditions(bid, target):
        draft.change(target.id, conditions=tuple(c for c in target.conditions if c not in chosen))
        _tell_of(draft, target, "is rid of", chosen)


def _boost(draft: Draft, bid: Bid, target: Card) -> None:
    if "ignore" in bid.effects and (chosen := chosen_conditions(bid, target)):
        conditions = tuple(replace(c, ignored=True) if c in chosen else c for c in target.conditions)
        draft.change(target.id, conditions=conditions)
        _tell_of(draft, target, "ignores", chosen)
    for effect, boon in (("inspired", INSPIRED), ("overclocked", OVERCLOCKED)):
        if effect in bid.effects:
            inflict(draft, target.id, Condition(boon, known=True))
    if features := [name.strip() for name in bid.features if name.strip()]:
        draft.change(target.id, temporary_features=(*target.temporary_features, *features))
        text = f"{target.name} gains {listed(features)} until {_scene_end(draft)}."
        draft.note(text, [target.id], draft.public_about(target.id, text, None))
    if "recharge" in bid.effects:
        recharge(draft, target.id, target.damage.scene, "scene", bid.bidder.actor)


EFFECTS: dict[Resolver, Callable[[Draft, Bid, Card], None]] = {
    "recharge": _recharge,
    "identify": _identify,
    "remove": _remove,
    "boost": _boost,
}
