"""Moves a card in a scene, with one bid for each area, and finds the cheapest way from here to there."""

import heapq
from dataclasses import replace

from rules_core.bids.bidder import Bidder
from rules_core.bids.making import beats
from rules_core.bids.paying import check_stake, checked_bidder, pay
from rules_core.bids.pricing import PriceLine, Stake, judged, price_of, shares_of
from rules_core.bids.reach import locked_door_on_the_way, reach_from, why_far
from rules_core.model.areas import TERRAIN_WORTH, Terrain
from rules_core.model.cards import Id, Place, Point
from rules_core.model.commands import Command
from rules_core.model.field_annotations import Chosen
from rules_core.model.names import listed
from rules_core.model.outcome import Problem, Verdict
from rules_core.model.state import State
from rules_core.play.draft import Draft
from rules_core.play.exploring import brings_the_party, enter
from rules_core.play.places import relocate
from rules_core.play.turns import need_scene
from rules_core.players.sight import is_covered
from rules_core.players.stand_ins import is_ground_unknown

DIFFICULTY = 10
TOO_FAST = judged("too_fast", "Over its maneuvering velocity", -1)


class Travel(Command):
    bidder: Chosen[Bidder]  # whose amount is that of each bid
    path: Chosen[tuple[Id, ...]]  # the areas to enter, in order
    driving: Chosen[bool] = False  # the item in use is a vehicle, and it is what moves
    spot: Chosen[Point | None] = None  # in the last area

    @property
    def mover(self) -> Id:
        return self.bidder.using if self.driving and self.bidder.using is not None else self.bidder.actor


def step_stake(state: State, travel: Travel, area: Id, first: bool, if_unknown: Terrain = "clear") -> Stake:
    """Gives one area's stake. Traits, allies, things spent and a cost that the FM sets go on the first bid only.

    Ground that the bidder does not know is priced as `if_unknown`: at its least, unless another is asked for.
    """
    bidder, terrain = travel.bidder, if_unknown if is_ground_unknown(state.areas[area]) else state.areas[area].terrain
    if not first:
        ruling = replace(bidder.ruling, cost=None if bidder.ruling.cost is None else 0)
        bidder = Bidder(bidder.actor, bidder.amount, using=bidder.using, ruling=ruling)
    lines = []
    if TERRAIN_WORTH[terrain]:
        name = state.areas[area].chosen_name  # a player's receipt may quote the line
        text = f"{terrain.capitalize()} terrain{name and f' in {name}'}"
        lines.append(PriceLine("terrain", text, -TERRAIN_WORTH[terrain], secret=is_covered(state.areas[area])))
    if travel.driving or TOO_FAST.key in bidder.ruling.tick:
        lines.append(TOO_FAST)
    return Stake(
        bidder,
        tuple(lines),
        fitting=("Piloting", "Riding") if travel.driving else ("Movement", "Athletics"),
        type="travel",
    )


def areas_paid_for(state: State, travel: Travel) -> tuple[Id, ...]:
    """Gives the areas whose bids are made: a route stops at a failure, and so at its first bid or not at all."""
    return travel.path if beats(state, travel.bidder, DIFFICULTY) else travel.path[:1]


def crosses_unknown_ground(state: State, travel: Travel) -> bool:
    return any(is_ground_unknown(state.areas[area]) for area in areas_paid_for(state, travel))


def locked_door_for(state: State, travel: Travel, goal: Id) -> str:
    """Names the locked door that a route goes round, or that leaves it with no path; or gives nothing."""
    return locked_door_on_the_way(state, state.area_of(travel.mover), goal, len(travel.path))


def cheapest_path(state: State, travel: Travel, goal: Id) -> tuple[Id, ...]:
    """Finds the way that reveals the fewest areas; then that by the fewest windows and ladders, the cheapest, and
    the shortest. It is empty if there is none.
    """
    origin, explores = state.area_of(travel.mover), brings_the_party(state, travel.mover)
    frontier: list[tuple[int, int, int, int, tuple[Id, ...]]] = [(0, 0, 0, 0, ())]
    reached: set[Id | None] = set()
    while frontier:
        unseen, leaves, cost, length, path = heapq.heappop(frontier)
        here = path[-1] if path else origin
        if here == goal:
            return path
        if here in reached:
            continue
        reached.add(here)
        for area, reach in reach_from(state, here).items():
            if area is not None and area not in reached and reach != "far":
                step = price_of(state, step_stake(state, travel, area, first=not path)).by_the_rules
                new = explores and is_covered(state.areas[area])
                heapq.heappush(
                    frontier, (unseen + new, leaves + (reach == "leave"), cost + step, length + 1, (*path, area))
                )
    return ()


def _check_way(draft: Draft, here: Id | None, area: Id) -> None:
    state, name = draft.state, draft.area(area).name
    reach = reach_from(state, here).get(area, "far")
    if reach in ("far", "here"):
        why = why_far(state, here, area) if reach == "far" else "that is where this move starts"
        draft.add_problem("out_of_reach", f"{name} cannot be entered: {why}.", secret=True)
    elif reach == "leave":
        draft.add_problem(
            "needs_leave", f"{name} is through a window or up a ladder, which takes the FM's leave.", secret=True
        )


def _of_the_whole_route(start: State, travel: Travel, problem: Problem) -> Problem:
    """Rewords what one bid of a route finds of the mover's Discipline, since xi asked for the route as a whole."""
    actor, areas = start.cards[travel.bidder.actor], areas_paid_for(start, travel)
    if problem.card != actor.id or not (areas[1:] and actor.free):
        return problem
    if problem.code == "incapacitated":
        message = f"{actor.name} would be disabled on the way."
    elif problem.code == "cannot_afford":
        first, *later = (price_of(start, step_stake(start, travel, area, n == 0)).cost for n, area in enumerate(areas))
        share = shares_of(travel.bidder, first, sum(later))[-1][1]
        what = "The route costs" if share == first + sum(later) else f"{actor.name}'s share of the route is"
        message = f"{what} {share}, and {actor.name} has {actor.free} free."
    else:
        return problem
    return replace(problem, message=message, public=None)


def travel(draft: Draft, command: Travel) -> None:
    need_scene(draft)
    command = replace(command, bidder=checked_bidder(draft, command.bidder))
    if not command.path:
        draft.refuse("bad_value", "A route needs an area to enter.")
    names = [draft.area(area).name for area in command.path]
    bidder, actor, mover = command.bidder, draft.card(command.bidder.actor), draft.card(command.mover)
    if command.driving and actor.place.holder != mover.id:
        draft.add_problem("wrong_target", f"{actor.name} is not at the controls of {mover.name}.", mover.id)
    verb = "moves" if mover is actor else f"drives {mover.name}"
    draft.label = f"{actor.name} {verb} to {names[-1]}"
    draft.succeeded = beats(draft.state, bidder, DIFFICULTY)
    draft.note(
        f"{actor.name} {verb} by {listed(names)}, bidding {bidder.amount} for each."
        if names[1:]
        else f"{actor.name} bids {bidder.amount} to enter {names[0]}.",
        [actor.id, mover.id],
    )
    start, here = draft.state, draft.state.area_of(mover.id)
    paid_for = areas_paid_for(start, command)
    for index, area in enumerate(paid_for):
        _check_way(draft, here, area)
        stake = step_stake(draft.state, command, area, first=index == 0)
        what_for = f" for area {index + 1} of {len(paid_for)}" if paid_for[1:] else " to move"
        pay(draft, stake.bidder, check_stake(draft, stake, gear_checked=index > 0), what_for)
        for found in (draft.problems, draft.waived):
            found[:] = dict.fromkeys(_of_the_whole_route(start, command, problem) for problem in found)
        draft.stop_if_refused()
        here = area
    if draft.succeeded:
        for area in command.path[:-1]:
            enter(draft, mover.id, area)
        relocate(draft, mover.id, Place(here, spot=command.spot))
    else:
        fails, verdict = f"{actor.name} fails to move.", Verdict(actor.id, False, "You fail to move")
        draft.note(fails, [actor.id], fails if draft.seen(actor.id) else None, verdicts=[verdict])
