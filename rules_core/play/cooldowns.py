"""Spends traits, abilities and gear, and says when they come back."""

from dataclasses import replace
from typing import NamedTuple

from rules_core.model.cards import COOLDOWN_OF, Card, Cooldown, Id, Use, Way
from rules_core.model.commands import MakeReady, Spend
from rules_core.model.names import counted, fold
from rules_core.model.outcome import Verdict
from rules_core.model.state import State
from rules_core.play.draft import Draft

WAY_VERBS: dict[Way, str] = {
    "use": "uses",
    "tap": "taps",
    "exhaust": "exhausts",
    "burn": "burns",
    "destroy": "destroys",
}
_BY_LENGTH = list(COOLDOWN_OF.values())


class Spendable(NamedTuple):
    """A spendable is a trait, an ability or a piece of gear. `what` is how `Spend` names it."""

    what: str | Id
    name: str
    cooldown: Cooldown
    uses: tuple[Use, ...] = ()


def _own(card: Card) -> list[Spendable]:
    traits = [Spendable(t.name, t.name, t.cooldown) for t in card.traits]
    return traits + [Spendable(a.name, a.name, a.cooldown, a.uses) for a in card.abilities]


def as_gear(item: Card, name: str = "") -> Spendable:
    """Gives an item as a thing to spend, under its stored name unless another is given."""
    return Spendable(item.id, name or item.name, item.cooldown, item.uses)


def spendables(state: State, who: Id) -> list[Spendable]:
    """Lists traits, then abilities, then the gear that is directly held."""
    return _own(state.cards[who]) + [as_gear(item, state.short_name(item)) for item in state.gear_of(who)]


def use_helps(use: Use) -> str:
    return counted(use.advantages, "advantage") if use.advantages else ""


def use_spent(state: State, who: Id, what: str | Id, how: Way, name: str) -> tuple[Spendable, Use] | None:
    """Finds a named use with its ability or gear. Spending less than the use asks for does not spend that use."""
    if isinstance(what, int):
        things = [as_gear(state.cards[what])] if what in state.cards else []
    else:
        things = [thing for thing in _own(state.cards[who]) if fold(thing.name) == fold(what)]
    enough = _BY_LENGTH[: _BY_LENGTH.index(COOLDOWN_OF[how]) + 1]
    named = ((thing, use) for thing in things for use in thing.uses if fold(use.name) == fold(name))
    return next(((thing, use) for thing, use in named if COOLDOWN_OF[use.way] in enough), None)


def own_cooldowns(card: Card) -> list[Spendable]:
    """Lists what is stored on this very card: its traits and abilities and, of an item, itself."""
    return _own(card) if card.is_character else [*_own(card), as_gear(card)]


def comes_back(state: State, who: Id, cooldown: Cooldown) -> str:
    """Says when a cooldown on something of `who`'s ends, as a phrase."""
    holder, phase = state.cards[who], state.clock.phase
    scene_end = state.clock.scene_end
    match cooldown:
        case "ready":
            return "ready"
        case "tapped":
            turn = f"{holder.name}'s next turn" if holder.is_character else "the next round"
            return f"back when {turn} starts" + (f", or {scene_end}" if state.rules.taps_clear_at_scene_end else "")
        case "exhausted":
            return f"back when {scene_end}"
        case "burned":
            return f"back when {'the next' if phase == 'intermission' else 'this'} chapter ends"
        case "destroyed":
            return "never comes back"


def set_cooldown(draft: Draft, who: Id, what: str | Id, cooldown: Cooldown) -> None:
    if isinstance(what, int):
        draft.put(replace(draft.card(what), cooldown=cooldown))
        return
    card = draft.card(who)
    traits = tuple(replace(t, cooldown=cooldown) if fold(t.name) == fold(what) else t for t in card.traits)
    abilities = tuple(replace(a, cooldown=cooldown) if fold(a.name) == fold(what) else a for a in card.abilities)
    draft.put(replace(card, traits=traits, abilities=abilities))


def start_cooldown(draft: Draft, who: Id, what: str | Id, way: Way) -> None:
    """Starts a cooldown. Of two cooldowns the longer stays."""
    running = find_spendable(draft, draft.card(who), what).cooldown
    set_cooldown(draft, who, what, max(running, COOLDOWN_OF[way], key=_BY_LENGTH.index))


def find_spendable(draft: Draft, who: Card, what: str | Id) -> Spendable:
    if isinstance(what, int):
        item = draft.card(what)
        if item.is_character:
            draft.refuse("wrong_target", f"{item.name} is a character, not gear.", item.id)
        return as_gear(item, draft.short_name(item))
    found = next((thing for thing in _own(who) if fold(thing.name) == fold(what)), None)
    return found or draft.refuse("missing", f"{who.name} has no trait or ability called {what}.", who.id)


def check_able(draft: Draft, card: Card) -> None:
    if card.status != "active":
        draft.add_problem("incapacitated", f"{card.name} is {card.status} and cannot act.", card.id)


def is_ready(item: Card) -> bool:
    return item.cooldown == "ready" and item.free > 0


def _was_ready(start: State, who: Id, thing: Spendable) -> bool:
    """Says whether a thing was ready as the action began, so that the action itself has spent it."""
    things = spendables(start, who) if who in start.cards else ()
    return any(each.what == thing.what and each.cooldown == "ready" for each in things)


def check_ready(draft: Draft, who: Card, thing: Spendable) -> None:
    item = draft.card(thing.what) if isinstance(thing.what, int) else None
    if thing.cooldown != "ready":
        holder = who.id if item is None else item.place.holder or item.id
        why = f"is {thing.cooldown}: {comes_back(draft.state, holder, thing.cooldown)}"
        if _was_ready(draft.start, who.id, thing):
            why = f"is chosen twice, and can be {thing.cooldown} only once"
        draft.add_problem("not_ready", f"{thing.name} {why}.", who.id, secret=not draft.seen(holder))
    elif item is not None and not is_ready(item):
        draft.add_problem("not_ready", f"{thing.name} is {item.status} and needs repair.", item.id)


def _concerned(who: Card, thing: Spendable) -> tuple[Id, ...]:
    return (who.id, thing.what) if isinstance(thing.what, int) else (who.id,)


def _note_cooldown(draft: Draft, text: str, public: str, who: Card, thing: Spendable, own: str = "") -> None:
    """Logs a cooldown. `own` is the wording for the journal of whoever spent the thing."""
    cards = _concerned(who, thing)
    told = [Verdict(who.id, None, own)] if own and draft.seen(*cards[1:]) else []
    draft.note(text, cards, public if draft.seen(*cards) and draft.numbers_seen(who.id) else None, verdicts=told)


def check_spending(draft: Draft, who: Card, what: str | Id, how: Way) -> None:
    thing = find_spendable(draft, who, what)
    if isinstance(what, int) and who.id not in (what, draft.card(what).place.holder):
        draft.add_problem(
            "wrong_target", f"{who.name} does not hold {thing.name}.", who.id, secret=not draft.seen(what)
        )
    if how != "destroy":
        check_ready(draft, who, thing)


def spend_checked(draft: Draft, who: Card, what: str | Id, how: Way, use: str = "") -> None:
    thing, cooldown = find_spendable(draft, who, what), COOLDOWN_OF[how]
    start_cooldown(draft, who.id, what, how)
    if what == who.id:
        spent = f"{draft.name(who)} is {'used' if cooldown == 'ready' else cooldown}"
    else:
        spent = f"{who.name} {WAY_VERBS[how]} {thing.name}"
    if use := draft.check_name("A use's name", use):
        spent += f" ({use})"
    holder = (draft.card(what).place.holder or what) if isinstance(what, int) else who.id
    wait = {"ready": "", "destroyed": " for good"}.get(cooldown, f": {comes_back(draft.state, holder, cooldown)}")
    own = f"You {'used' if cooldown == 'ready' else cooldown} {thing.name}{use and f' ({use})'}"
    _note_cooldown(draft, f"{spent}{wait}.", f"{spent}.", who, thing, own)


def spend(draft: Draft, command: Spend) -> None:
    who = draft.card(command.who)
    if command.what != who.id:
        check_able(draft, who)
    check_spending(draft, who, command.what, command.how)
    draft.stop_if_refused()
    draft.label = f"{command.how.capitalize()} {find_spendable(draft, who, command.what).name}"
    spend_checked(draft, who, command.what, command.how, command.use)


def make_ready(draft: Draft, command: MakeReady) -> None:
    who = draft.card(command.who)
    thing = find_spendable(draft, who, command.what)
    set_cooldown(draft, who.id, thing.what, "ready")
    draft.label = f"Ready {thing.name}"
    whose = draft.name(who) if thing.what == who.id else f"{who.name}'s {thing.name}"
    _note_cooldown(draft, f"The FM readies {whose}, which was {thing.cooldown}.", f"{whose} is ready.", who, thing)
