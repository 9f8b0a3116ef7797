"""Words what one player is told of the things that wait and that have ended. It uses only the table as xi knows it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from covenant_desktop.controller.players.pending import Pending
from covenant_desktop.controller.players.results import CORRECTIONS, WATCHED, Result
from rules_core.bids.bidder import Ally
from rules_core.bids.fights.attack import Attack
from rules_core.model.cards import Id
from rules_core.model.names import listed
from rules_core.model.state import State
from rules_core.players.receipts import Entry
from rules_core.players.waits import contest_heading, is_public
from rules_core.rises import Rise


@dataclass(frozen=True)
class Notice:
    key: str
    status: str  # "asks", "waiting", "sealed", "ally", a verdict or a correction
    heading: str
    lines: Sequence[str] = ()
    entries: Sequence[Entry] = ()  # what it meant for the player's own cards
    when: str = ""  # of what has ended


def heading_of(known: State, pending: Pending, plays: Sequence[Id], own: bool) -> str:
    """Names a request. A contest is named afresh each time, since those in it may move, or be hidden."""
    if own and not (pending.sides and is_public(known, pending.actor, pending.sides)):
        return pending.heading
    if pending.sides:
        return contest_heading(known, pending.sides, plays, isinstance(pending.command, Attack))
    return f"{asker.name}'s request" if (asker := known.cards.get(pending.actor or 0)) else "A request"


def waits_for(known: State, pending: Pending, plays: Sequence[Id]) -> str:
    """Says for whom something waits. Whoever the player does not see is the FM, and a lent NPC goes by name."""

    def whose(cards: Iterable[Id]) -> str:
        return listed("your" if who in plays[:1] else f"{known.cards[who].name}'s" for who in cards)

    if asked := [who for who in pending.questions if who in known.cards]:
        return f"Waiting for {whose(asked)} answer"
    if awaited := [who for who in pending.sides if who in pending.awaited and who in known.cards]:
        what = "defence" if isinstance(pending.command, Attack) and pending.sides[0] not in awaited else "bid"
        return f"Waiting for {whose(awaited)} {what}"
    return "Waiting for the FM"


def shares_asked(pending: Pending, plays: Sequence[Id]) -> Iterator[tuple[Id, Ally]]:
    """Gives each bidder on a phone who has named one of a player's cards as an ally."""
    bidders = (bidder for bidder in pending.players_bidders if bidder.amount)
    return ((bidder.actor, ally) for bidder in bidders for ally in bidder.allies if ally.who in plays)


def share_words(known: State, actor: Id, ally: Ally) -> str:
    what = [f"pay up to {ally.pays}"] * bool(ally.pays) + [f"tap {listed(ally.traits)}"] * bool(ally.traits)
    asker = known.cards[actor].name if actor in known.cards else "Someone"
    return f"{asker} asks you to {' and '.join(what) or 'join in'}. Tell the FM if you will not."


def question_words(known: State, rise: Rise) -> str:
    name = known.cards[rise.who].name
    return f"By the FM's ruling it costs {rise.cost}, not {rise.quoted}. That would leave {name} at 0, and disabled."


def grouped(results: Sequence[Result]) -> Iterator[tuple[Result, list[str]]]:
    """Gives unread results with their lines, newest first. The newest correction of a kind names the earlier ones."""
    seen = set()
    for result in (each for each in reversed(results) if each.status != WATCHED):
        if result.status not in CORRECTIONS:
            yield result, list(result.lines)
        elif result.status not in seen:
            seen.add(result.status)
            others = [each for each in results if each.status == result.status and each is not result]
            also = [f"Also: {each.heading.rstrip('.')}." for each in others if each.change == result.change]
            earlier = [f"Earlier: {each.heading.rstrip('.')}." for each in others if each.change != result.change]
            yield result, [*result.lines, *also, *earlier]
