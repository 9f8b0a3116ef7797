"""Adds, reorders and starts planned scenes. Planning never moves the clock."""

from dataclasses import replace
from functools import partial

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.ui.desk.desk import Desk
from rules_core.model.cards import Id
from rules_core.model.commands import BringIn, SetBackdrop, StartScene
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.play.scenes import party_left_out
from rules_core.prepare.commands import NEW, Add, Batch, Edit


def plan_scene(desk: Desk) -> None:
    """Plans a scene on the map in view, with the party as its cast. On the stage, the party is there uncast."""
    state = desk.table.state
    cast = tuple(CastMember(card.id) for card in state.characters() if desk.map_id and state.in_party(card.id))
    if outcome := desk.table.do(Add(plans=(PlannedScene(NEW, "New scene", map=desk.map_id, cast=cast),))):
        desk.select(outcome.created)
        desk.focus_asked.emit("name")


def start_scene(desk: Desk, plan_id: Id | None = None) -> None:
    """Starts a scene and shows it, whichever plan or map the FM was looking at."""
    if not desk.table.do(StartScene(plan=plan_id)):
        return
    state = desk.table.state
    desk.close_plan()
    desk.look_at(state.clock.live_map)
    party = state.party_in_play()
    if left_out := party_left_out(state):
        bring_in = partial(desk.table.do, BringIn(tuple(card.id for card in left_out)))
        desk.offered.emit(f"The plan's cast leaves out {state.named_briefly(left_out)}.", "Bring in", bring_in)
    elif plan_id and state.areas_on(desk.map_id) and party and all(state.stands_in(card.id) is None for card in party):
        desk.said.emit("The party waits at the edge of the map. Drag each token to where it starts.")


def shift_plan(desk: Desk, plan_id: Id, by: int) -> None:
    plans = desk.table.state.waiting_plans()
    index = [plan.id for plan in plans].index(plan_id)
    if (target := min(len(plans) - 1, max(0, index + by))) != index:
        plans.insert(target, plans.pop(index))
        edits = tuple(Edit(replace(plan, rank=rank)) for rank, plan in enumerate(plans, 1))
        desk.table.do(Batch("Reorder the planned scenes", edits, brief=True))


def set_backdrop(desk: Desk, plan: Id | None, picture: bytes | None) -> bool:
    """Sets the backdrop of a plan or, with None, of the stage in play. Says whether that changed anything."""
    key, pictures = (asset_id(picture), [picture]) if picture else (None, [])
    if plan is None:
        return bool(desk.table.do(SetBackdrop(key), pictures=pictures))
    return bool(desk.table.edit(PlannedScene, plan, lambda old: replace(old, backdrop=key), pictures))
