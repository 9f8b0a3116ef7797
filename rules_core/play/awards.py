"""Gives a character what a chapter has earned xir: tokens, goals met, and long-term damage restored."""

from dataclasses import replace

from rules_core.model.cards import TOKENS, Card
from rules_core.model.commands import Award
from rules_core.model.names import counted, fold
from rules_core.model.outcome import Verdict
from rules_core.model.state import State
from rules_core.play.counters import count_on
from rules_core.play.draft import Draft
from rules_core.play.hits import check_in_play, free_change, status_change


def awardable(state: State) -> list[Card]:
    """Lists those of the party who can get an award. Whether the benched have earned one is the FM's to say."""
    return [card for card in state.party if not card.out]


def _meet_goal(draft: Draft, card: Card, name: str) -> None:
    goal = card.trait(name)
    if goal is None or not goal.due:
        draft.refuse("missing", f"{card.name} has no goal called {name}.", card.id)
    draft.put(replace(card, traits=tuple(trait for trait in card.traits if trait is not goal)))
    text = f"{card.name} has met a goal: {goal.name}."
    draft.note(text, [card.id], draft.public_about(card.id, text, None))


def _restore(draft: Draft, before: Card, amount: int) -> None:
    if not (amount := min(amount, before.damage.long_term)):
        draft.note(f"{before.name} has no long-term damage to restore.", [before.id])
        return
    after = draft.change(replace(before, damage=before.damage.plus("long_term", -amount)))
    text, status = f"{before.name} has {amount} long-term damage restored", status_change(before, after)
    draft.note(
        f"{text}: {free_change(before, after)}.{status}",
        [before.id],
        draft.public_about(before.id, f"{text}.{status}", f"{before.name} recharges.{status}"),
        receipt=draft.receipt(before, after, f"got back {after.free - before.free} as long-term damage was restored"),
    )


def award(draft: Draft, command: Award) -> None:
    card = draft.card(command.who)
    draft.check_amount("The number of tokens", command.tokens)
    draft.check_amount("The damage restored", command.restores)
    if not card.is_character:
        draft.refuse("wrong_target", f"{card.name} is an item, and awards are for characters.", card.id)
    if not (command.tokens or command.goals or command.restores):
        draft.refuse("bad_value", "An award needs tokens, a goal that is met, or damage to restore.")
    check_in_play(draft, card)
    draft.label = f"Award for {card.name}"
    for name in {fold(name): name for name in command.goals}.values():
        _meet_goal(draft, draft.card(card.id), name)
    if command.restores:
        _restore(draft, draft.card(card.id), command.restores)
    if command.tokens:
        _, tokens = count_on(draft, draft.card(card.id), TOKENS, command.tokens)
        text = f"{card.name} earns {counted(command.tokens, 'token')}, and has {tokens.count}."
        news = Verdict(card.id, None, f"You earn {counted(command.tokens, 'token')}, and have {tokens.count}")
        draft.note(text, [card.id], draft.public_about(card.id, text, None), verdicts=[news])
