"""Works out what one side of a bid costs, with each advantage and disadvantage and its reason."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules_core.bids.bidder import Bidder, Spending
from rules_core.model.cards import INSPIRED, OVERCLOCKED, BidType, Card, Condition, Id, Trait
from rules_core.model.limits import MAX_AMOUNT
from rules_core.model.names import fold
from rules_core.model.state import State
from rules_core.play.cooldowns import use_spent
from rules_core.players.sight import EVERYONE, Sight, sees

# Where a line comes from: a trait, a stunt, the cards and the map, the FM's judgement, or the FM's own addition.
Origin = Literal["trait", "stunt", "table", "judged", "extra"]

ACTOR_LINES = ("use", "inspired", "overclocked", "hindered")


@dataclass(frozen=True)
class PriceLine:
    key: str
    text: str
    weight: int  # above 0, advantages; below 0, disadvantages
    origin: Origin = "table"
    ticked: bool = True
    secret: bool = False  # it rests on something that players do not know


@dataclass(frozen=True)
class Stake:
    """A stake is a bidder, with what the kind of bid and the situation add."""

    bidder: Bidder
    lines: tuple[PriceLine, ...] = ()  # as they stand before the FM ticks or unticks any
    stunts: tuple[str, ...] = ()  # names
    fitting: tuple[str, ...] = ()  # traits to suggest
    secret_stunts: frozenset[int] = frozenset()  # those that players do not know of, by their place in `stunts`
    type: BidType = "general"  # for conditions that hinder only some bids
    also_spends: tuple[Spending, ...] = ()  # beside what the bidder names, as an attack spends its weapon's use


@dataclass(frozen=True)
class Price:
    amount: int
    lines: tuple[PriceLine, ...]
    trait_points: int  # under the points rule for traits
    stunt_fee: int  # under a flat price for stunts
    ruled: int | None
    secret_fee: int = 0  # the part of the stunts' fee that players do not know of

    def without_secrets(self) -> "Price":
        lines = tuple(line for line in self.lines if not line.secret)
        return replace(self, lines=lines, stunt_fee=self.stunt_fee - self.secret_fee, secret_fee=0)

    @property
    def advantages(self) -> int:
        return sum(line.weight for line in self.lines if line.ticked and line.weight > 0)

    @property
    def disadvantages(self) -> int:
        return -sum(line.weight for line in self.lines if line.ticked and line.weight < 0)

    @property
    def by_the_rules(self) -> int:
        rest, lead = max(0, self.amount - self.trait_points), self.advantages - self.disadvantages
        return ((rest + 1) // 2 if lead > 0 else rest * 2 if lead < 0 else rest) + self.stunt_fee

    @property
    def cost(self) -> int:
        return self.by_the_rules if self.ruled is None else self.ruled

    @property
    def sums(self) -> str:
        """Gives the working in words, for instance '60, doubled: costs 120'."""
        steps = [str(self.amount)]
        if self.trait_points:
            steps.append(f"less {self.trait_points} for traits")
        if self.advantages != self.disadvantages:
            steps.append("halved" if self.advantages > self.disadvantages else "doubled")
        if self.stunt_fee:
            steps.append(f"plus {self.stunt_fee} for stunts")
        ruling = "" if self.ruled is None else f" by the FM's ruling, not {self.by_the_rules}"
        return f"{', '.join(steps)}: costs {self.cost}{ruling}"

    @property
    def reasons(self) -> str:
        """Lists the lines that count, in brackets, with a leading space; or nothing."""
        reasons = ", ".join(f"{line.weight:+} {line.text}" for line in self.lines if line.ticked and line.weight)
        return reasons and f" ({reasons})"


def judged(key: str, text: str, weight: int) -> PriceLine:
    return PriceLine(key, text, weight, "judged", ticked=False)


def is_secret(state: State, *things: Card | Condition) -> bool:
    return not all(sees(state, EVERYONE, thing) for thing in things)


def _from_uses(state: State, stake: Stake) -> Iterator[PriceLine]:
    spends = (*stake.bidder.spends, *stake.also_spends)
    found = (use_spent(state, stake.bidder.actor, each.what, each.how, each.use) for each in spends)
    for thing, use in dict.fromkeys(filter(None, found)):
        if use.advantages:
            secret = isinstance(thing.what, int) and is_secret(state, state.cards[thing.what])
            name = state.short_name(state.cards[thing.what]) if isinstance(thing.what, int) else thing.name
            text = use.name if use.name == name else f"{name} ({use.name})"
            yield PriceLine(f"use:{thing.name}:{use.name}", text, use.advantages, secret=secret)


def _from_actor(state: State, stake: Stake) -> Iterator[PriceLine]:
    bidder, actor = stake.bidder, state.cards[stake.bidder.actor]
    if actor.enjoys(INSPIRED):
        yield PriceLine("inspired", f"{actor.name} is Inspired", 1)
    used = [actor] if bidder.using is None else [actor, state.cards[bidder.using]]
    if tuned := [card for card in used if not card.is_character and card.enjoys(OVERCLOCKED)]:
        yield PriceLine(
            "overclocked", f"{state.short_name(tuned[0])} is Overclocked", 1, secret=is_secret(state, tuned[0])
        )
    for condition in actor.conditions:
        if condition.disadvantages and not condition.ignored and stake.type in (condition.hinders or [stake.type]):
            text = f"{actor.name} is hindered by {condition.name}"
            yield PriceLine(
                f"hindered:{condition.name}", text, -condition.disadvantages, secret=is_secret(state, condition)
            )


def _traits(state: State, bidder: Bidder) -> list[tuple[Card, Trait]]:
    """Lists the traits on a bid, with their owners. An ally's count as the actor's would."""
    offered = [(bidder.actor, bidder.traits), *((ally.who, ally.traits) for ally in bidder.allies)]
    return [
        (state.cards[who], trait) for who, names in offered for name in names if (trait := state.cards[who].trait(name))
    ]


def is_ticked(bidder: Bidder, line: PriceLine) -> bool:
    unticked = {fold(line.key), line.key.partition(":")[0]}.intersection(map(fold, bidder.ruling.untick))
    return line.key in bidder.ruling.tick or (line.ticked and not unticked)


def price_of(state: State, stake: Stake) -> Price:
    """Prices a stake, with every line that applies or is on offer. Each card that it names must be on the table."""
    rules, bidder, traits = state.rules, stake.bidder, _traits(state, stake.bidder)
    if bidder.amount == 0:
        return Price(0, (), 0, 0, None)
    lines: list[PriceLine] = []
    if rules.traits == "advantage":
        for owner, trait in traits:
            own = owner.id == bidder.actor
            text = trait.name if own else f"{owner.name}'s {trait.name}"
            lines.append(
                PriceLine(
                    f"trait:{owner.id}:{trait.name}", text, 1, "trait", secret=not own and is_secret(state, owner)
                )
            )
    if rules.stunt_price == "disadvantage":
        lines += (
            PriceLine(f"stunt:{n}", name, -1, "stunt", secret=n in stake.secret_stunts)
            for n, name in enumerate(stake.stunts)
        )
    fee = 0 if rules.stunt_price == "disadvantage" else rules.stunt_price
    found = sorted(
        (*stake.lines, *_from_uses(state, stake), *_from_actor(state, stake)), key=lambda line: line.origin == "judged"
    )
    lines += (replace(line, ticked=is_ticked(bidder, line)) for line in found)
    lines += (
        PriceLine(f"extra:{n}", extra.name, extra.weight, "extra") for n, extra in enumerate(bidder.ruling.extras)
    )
    return Price(
        bidder.amount,
        tuple(lines),
        sum(trait.rating for _, trait in traits) if rules.traits == "points" else 0,
        fee * len(stake.stunts),
        bidder.ruling.cost,
        fee * len(stake.secret_stunts),
    )


def shares_of(bidder: Bidder, cost: int, later: int = 0) -> list[tuple[Id, int]]:
    """Splits a cost into (who, how much). Allies pay first, in order, up to their offers; the actor pays the rest.

    `later` is what a route's further bids cost, which is the actor's alone.
    """
    shares = []
    for ally in bidder.allies:
        shares.append((ally.who, min(ally.pays, cost)))
        cost -= shares[-1][1]
    return [*shares, (bidder.actor, cost + later)]


def most_affordable(
    state: State, stake: Stake, later: Sequence[Stake] = (), keep: int = 0, up_to: int = MAX_AMOUNT
) -> int:
    """Gives the highest bid that can be paid for by the rules, with a route's `later` bids; 0 if there is none.

    Whoever pays is left with at least `keep` free, and no bid above `up_to` is tried.
    """
    prices = [price_of(state, replace(each, bidder=replace(each.bidder, amount=1))) for each in (stake, *later)]

    def is_too_much(amount: int) -> bool:
        first, *rest = (replace(price, amount=amount).by_the_rules for price in prices)
        return any(
            share > max(0, state.cards[who].free - keep) for who, share in shares_of(stake.bidder, first, sum(rest))
        )

    return bisect_right(range(1, up_to + 1), False, key=is_too_much)


def more_gains_nothing(enough: int) -> str:
    return f"A bid of {enough} is enough: more gains nothing."


def gives_a_clue(state: State, stake: Stake) -> bool:
    """Says whether something that players do not know changes a cost that they see."""
    if sees(state, EVERYONE, state.cards[stake.bidder.actor]) is not Sight.WHOLE:
        return False
    price = price_of(state, stake)
    return price.without_secrets().cost != price.cost
