"""Decides what becomes of a bid that waits while the table changes."""

from dataclasses import replace

from rules_core.bids.bid import Bid
from rules_core.bids.fights.attack import Attack, terms_of
from rules_core.bids.fights.proposals import caught_in, usual_defence
from rules_core.bids.forms.forms import following
from rules_core.bids.requests import route_of
from rules_core.bids.sealing import Contested, parts_of
from rules_core.model.cards import Id
from rules_core.model.commands import Command, Move
from rules_core.model.state import State
from rules_core.players.sight import Viewer, sees


def is_another_period(before: State, after: State) -> bool:
    was, now = ((c.story, c.story_ended, c.chapter, c.phase, c.scene) for c in (before.clock, after.clock))
    return was != now


def with_those_now_caught(before: State, after: State, command: Command) -> Command | None:
    """Keeps a blast on its area: it takes in those who came, and spares those who left. None if nobody is left."""
    if not isinstance(command, Attack) or not terms_of(before, command).blast:
        return command
    area = before.area_of(command.defences[0].bidder.actor)
    if area is None or area not in after.areas:
        return command
    was, now = ({card.id for card in caught_in(state, area)} for state in (before, after))
    stay = (each for each in command.defences if each.bidder.actor not in was - now)
    came = (usual_defence(after.cards[who]) for who in sorted(now - was - parts_of(command).keys()))
    return replace(command, defences=defences) if (defences := (*stay, *came)) else None


def _is_seen(state: State, viewer: Viewer, key: Id) -> bool:
    thing = state.cards.get(key) or state.areas.get(key)
    return thing is not None and bool(sees(state, viewer, thing))


def _aims(request: Command) -> tuple[Id, ...]:
    return request.targets if isinstance(request, Bid) else route_of(request)[1:]


def kept_up(before: State, after: State, command: Command, actor: Id | None) -> Command | None:
    """Gives a waiting bid as the table now has it, or None if it can no longer be made.

    A request of `actor`'s player also ends when xi loses sight of its aim, so that hiding looks like deleting.
    """
    kept: Command | None
    if isinstance(command, Move):
        kept = command if all(who in after.cards and to.area in after.areas for who, to in command.moves) else None
    else:
        kept = with_those_now_caught(before, after, command)
        kept = kept and following(before, after, kept)
    if kept is None or actor is None:
        return kept
    viewer = Viewer(frozenset({actor}))
    if isinstance(command, Contested) and isinstance(kept, Contested):
        had, has = (
            any(_is_seen(state, viewer, who) for who in [*parts_of(contest)][1:])
            for state, contest in ((before, command), (after, kept))
        )
        return None if had and not has else kept
    lost = any(_is_seen(before, viewer, aim) and not _is_seen(after, viewer, aim) for aim in _aims(command))
    return None if lost else kept
