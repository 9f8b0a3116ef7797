"""What `covenant play` prints for each step."""

from typing import Any

from rules_core.bids.pricing import price_of, sides_of
from rules_core.model.cards import Card
from rules_core.model.commands import Bid, Command, End, OpposedBid
from rules_core.model.outcome import Outcome, Refusal
from rules_core.model.state import State, takers
from rules_core.play.cooldowns import spendables

Result = dict[str, Any]


def refused(refusal: Refusal) -> Result:
    codes = list(dict.fromkeys(problem.code for problem in refusal.problems))
    return {"ok": False, "refused": codes, "messages": [problem.message for problem in refusal.problems]}


def accepted(before: State, command: Command | None, outcome: Outcome) -> Result:
    match command:
        case Bid():
            price = price_of(before, command)
            totals = {"advantages": price.advantages, "disadvantages": price.disadvantages}
            return {"ok": True, "cost": price.cost, **totals, "succeeded": outcome.succeeded}
        case OpposedBid():
            winner = before.cards[(command.attacker if outcome.succeeded else command.defender).actor]
            return {"ok": True, "winner": winner.name, "costs": [price_of(before, s).cost for s in sides_of(command)]}
        case End():
            return {"ok": True, "due": [due.key for due in outcome.due]}
    return {"ok": True}


def _card(state: State, card: Card) -> Result:
    area = state.area_of(card.id)
    result: Result = {
        "free": card.free,
        "scene": card.damage.scene,
        "chapter": card.damage.chapter,
        "long_term": card.damage.long_term,
        "status": card.status,
        "area": None if area is None else state.areas[area].name,
        "conditions": {c.name: "ignored" if c.ignored else "known" if c.known else "unknown" for c in card.conditions},
    }
    if card.is_character:
        return result | {"cooldowns": {s.name: s.cooldown for s in spendables(state, card.id) if s.cooldown != "ready"}}
    return result | {"features": [*card.features, *card.temporary_features]}


def shown(state: State) -> Result:
    clock = state.clock
    active = takers(state, clock.active)
    return {
        "ok": True,
        "clock": {
            "story": clock.story,
            "chapter": clock.chapter,
            "phase": clock.phase,
            "round": clock.round if clock.phase == "scene" else None,
            "turn": state.cards[active[0]].name if active else None,
        },
        "cards": {card.name: _card(state, card) for card in state.cards.values()},
    }
