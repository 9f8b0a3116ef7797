"""What a bid costs."""

from dataclasses import dataclass

from rules_core.bids.modifiers import Line, lines_of, stunt_names
from rules_core.model.commands import Bid, OpposedBid
from rules_core.model.state import State


@dataclass(frozen=True)
class Price:
    amount: int
    lines: tuple[Line, ...]
    trait_points: int  # under the points rule for traits
    stunt_fee: int  # under a flat price for stunts
    ruled: int | None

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
    def working(self) -> str:
        """For instance 'Bid 60, doubled: costs 120'."""
        steps = [f"Bid {self.amount}"]
        if self.trait_points:
            steps.append(f"less {self.trait_points} for traits")
        if self.advantages != self.disadvantages:
            steps.append("halved" if self.advantages > self.disadvantages else "doubled")
        if self.stunt_fee:
            steps.append(f"plus {self.stunt_fee} for stunts")
        ruling = "" if self.ruled is None else f" by the FM's ruling, not {self.by_the_rules}"
        return f"{', '.join(steps)}: costs {self.cost}{ruling}"


def price_of(state: State, bid: Bid) -> Price:
    """Every card that the bid names must be on the table."""
    rules, bidder = state.rules, bid.bidder
    traits = [trait for name in bidder.traits if (trait := state.cards[bidder.actor].trait(name))]
    return Price(
        bidder.amount,
        lines_of(state, bid),
        sum(trait.rating for trait in traits) if rules.traits == "points" else 0,
        0 if rules.stunt_price == "disadvantage" else rules.stunt_price * len(stunt_names(bid)),
        bidder.cost,
    )


def sides_of(opposed: OpposedBid) -> tuple[Bid, Bid]:
    """Each side of an opposed bid is priced and paid as a general bid."""
    return Bid("general", opposed.attacker), Bid("general", opposed.defender)
