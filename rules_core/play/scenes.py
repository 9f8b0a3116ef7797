"""Starts scenes and chapters, and decides who joins them."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.model.cards import Card, Id, Place
from rules_core.model.commands import RenameScene, SetSceneNotes, StartChapter, StartScene, StartTrack
from rules_core.model.field_annotations import Text
from rules_core.model.game_time import CastMember, Marker, Order, PlannedScene, period_name, squads
from rules_core.model.state import State
from rules_core.model.tidying import BadValue, tidy_text
from rules_core.play.draft import Draft
from rules_core.play.places import left_behind, relocate
from rules_core.play.tracks import start_track
from rules_core.play.turns import checked_order, need_scene, pass_turn, start_round
from rules_core.players.sight import EVERYONE, is_covered, sees
from rules_core.players.turn_marker import opening_marker


def who_joins(state: State, map_id: Id | None, off_the_map_too: bool = False) -> list[Card]:
    """Lists who takes turns on a map when nobody has said: the party, and whoever else is on it.

    Outsiders on another map are being got ready for later, and a turn would show them to the players. Those off the
    map join if they were brought in or, where play has no areas, are of the present cast. One who is put away stays so.
    """
    here = {area.id for area in state.areas_on(map_id)}

    def joins(who: Id) -> bool:
        if state.in_party(who) or who in state.clock.is_called or (area := state.stands_in(who)) in here:
            return True
        away = state.inherited(who).outermost.id in state.clock.is_away
        return area is None and (not away if off_the_map_too else not here and state.is_present(who))

    return [card for card in state.characters() if not card.benched and joins(card.id)]


def latecomers(state: State) -> list[Card]:
    """Lists the characters who could be given a place in the order, wherever they are."""
    placed = set(state.clock.in_order)
    return [card for card in state.characters() if not card.benched and card.id not in placed]


def party_left_out(state: State) -> list[Card]:
    """Lists the party's characters who could play, and whom the running scene's plan has not cast."""
    uncast = (card for card in state.party_in_play() if card.id not in state.clock.has_a_place)
    return list(uncast) if state.clock.plan is not None else []


def _stays_away(state: State, card: Card) -> bool:
    """Says whether a card misses a scene that was planned with it in the cast."""
    return card.benched or (card.out and not state.in_party(card.id))


def cast_staying_away(state: State, plan: PlannedScene) -> list[Card]:
    """Lists those of a plan's cast who would miss it if it started now."""
    return [card for member in plan.cast if _stays_away(state, card := state.cards[member.who])]


def party_joining_uncast(state: State, plan: PlannedScene) -> list[Card]:
    """Lists the party's unbenched who join a plan without being cast. On a map they join only if none is cast."""
    cast = {member.who for member in plan.cast}
    party = [card for card in state.characters() if state.in_party(card.id)]
    uncast = [card for card in party if card.id not in cast]
    return [card for card in uncast if not card.benched] if plan.map is None or len(uncast) == len(party) else []


def _has_a_cast(state: State, plan: PlannedScene | None) -> bool:
    """Says whether a plan casts more than gear. If it does not, whoever is there takes part."""
    return plan is not None and not all(state.cards[member.who].is_gear for member in plan.cast)


def party_to_be_left_out(state: State, plan: PlannedScene) -> list[Card]:
    """Lists the party's characters who could play, and who will have no turn when a plan starts."""
    if not _has_a_cast(state, plan):
        return []
    coming = {who for squad in _usual_order(state, StartScene(plan=plan.id), plan) for who in squad}
    return [card for card in state.party_in_play() if card.id not in coming]


def brought_along(state: State, plan: PlannedScene) -> list[Id]:
    """Lists who comes to the edge of a plan's map, so that the party is not left behind for want of starting places.

    Whatever holds one of them comes too, if it is cast. A party that is already split between maps stays so.
    """
    if plan.map is None:
        return []
    starts = {card.id: None for card in party_joining_uncast(state, plan)} | {
        member.who: member.start for member in plan.cast
    }
    brought: list[Id] = []
    for who in left_behind(state, plan.map):
        nested = [card.id for card in state.with_holders(who) if card.id in starts and not _stays_away(state, card)]
        if who in nested and all(starts[each] is None for each in nested):
            brought += nested
    return list(state.outermost(tuple(dict.fromkeys(brought))))


def starting_at_the_edge(state: State, plan: PlannedScene) -> set[Id]:
    """Gives who will be at the edge of a plan's map for want of a starting place: the brought, and those on no map."""
    nowhere = (member.who for member in plan.cast if state.cards[member.who].place == Place())
    return set() if plan.map is None else {*brought_along(state, plan), *nowhere}


def _usual_order(state: State, command: StartScene, plan: PlannedScene | None) -> Order:
    cast = [state.cards[member.who] for member in plan.cast] if plan else []
    if plan and not command.by_areas and (plan.map is None or _has_a_cast(state, plan)):
        cast = [*party_joining_uncast(state, plan), *cast]
    elif not _has_a_cast(state, plan):
        map_id = plan.map if plan else state.clock.live_map
        cast = who_joins(state, map_id, command.off_the_map_too or (command.by_areas and not state.areas_on(map_id)))
    planned = {member.who: member for member in plan.cast} if plan else {}
    coming = (card for card in cast if not (_stays_away(state, card) if card.id in planned else card.benched))
    members = (planned.get(card.id, CastMember(card.id)) for card in coming if card.is_character)
    return tuple(tuple(member.who for member in squad) for squad in squads(members))


def call(draft: Draft, ids: Sequence[Id]) -> None:
    """Puts cards in the present cast. On the stage, one whose area would keep it from the players leaves that."""
    clock = draft.clock
    away = tuple(who for who in clock.away if who not in ids)
    draft.clock = replace(clock, called=tuple(dict.fromkeys((*clock.called, *ids))), away=away)
    for who in ids if clock.live_map is None else ():
        area = draft.card(who).place.area
        if area is not None and is_covered(draft.area(area)) and not draft.state.in_party(who):
            relocate(draft, who, Place())


def start_chapter(draft: Draft, _: StartChapter) -> None:
    clock = draft.clock
    if clock.phase != "intermission":
        draft.refuse("wrong_time", f"Chapter {clock.chapter} has not ended.")
    story = clock.story + clock.story_ended
    draft.clock = replace(
        clock, story=story, chapter=clock.chapter + 1, scene=0, phase="interstitial", story_ended=False, downtime=()
    )
    draft.label = f"Start chapter {clock.chapter + 1}"
    draft.announce(
        f"Chapter {clock.chapter + 1} starts{f', and with it story {story}' if clock.story_ended else ''}.",
        kind="bookkeeping",
    )


def _set_out(draft: Draft, plan: PlannedScene, by_areas: bool, before: State) -> None:
    """Moves play to a plan's map, and its cast to their starts. Players see that as one change from `before`."""
    first = len(draft.notes)
    draft.clock = replace(draft.clock, live_map=plan.map, backdrop=plan.backdrop, called=())
    for who in () if by_areas else brought_along(draft.state, plan):
        relocate(draft, who, Place())
    for member in plan.cast:
        if member.start is not None and not _stays_away(draft.state, draft.card(member.who)):
            relocate(draft, member.who, member.start)
    if plan.map is None and not by_areas:
        cast = (draft.card(member.who) for member in plan.cast)
        coming = (card for card in cast if not _stays_away(draft.state, card))
        call(draft, [card.id for card in coming if not card.is_gear])  # loot is yet to be found

    def is_witnessed(who: Id, *holders: Id) -> bool:
        """Says whether players see how a move ends, or see a card go. One may be in sight only between two moves."""
        return draft.seen(who, *holders) or (not holders and bool(sees(before, EVERYONE, before.cards[who])))

    draft.notes[first:] = [n if is_witnessed(*n.cards) else replace(n, public=None) for n in draft.notes[first:]]


def start_scene(draft: Draft, command: StartScene) -> None:
    before = draft.state
    if draft.clock.phase == "scene":
        draft.refuse("wrong_time", "A scene is already running.")
    if draft.clock.phase == "intermission":
        start_chapter(draft, StartChapter())
    plan = None if command.plan is None else draft.find(draft.state.plans, command.plan, "planned scene")
    order = checked_order(draft, _usual_order(draft.state, command, plan) if command.order is None else command.order)
    number = draft.clock.scene + 1
    title = draft.check_name("A title", command.title or (plan.public_title if plan else ""))
    draft.clock = replace(
        draft.clock, phase="scene", scene=number, title=title, round=0, order=order, plan=command.plan, downtime=()
    )
    draft.clock = replace(draft.clock, presented=None, by_areas=command.by_areas)
    draft.announce(f"{period_name('scene', number, title)} starts.", kind="bookkeeping")
    if plan:
        draft.note(f"It was planned as {plan.title}.")
        _set_out(draft, plan, command.by_areas, before)
        for terms in plan.tracks:
            start_track(draft, StartTrack(terms))
    draft.label = f"Start scene {number}"
    start_round(draft)
    draft.clock = replace(draft.clock, held=opening_marker(draft.state))
    pass_turn(draft, Marker())


def scene_notes(state: State) -> str:
    return state.clock.fm_notes if state.clock.plan is None else state.plans[state.clock.plan].fm_notes


def set_scene_notes(draft: Draft, command: SetSceneNotes) -> None:
    need_scene(draft)
    try:
        text = tidy_text(command.text, Text.NOTES, "The FM notes", "this scene")
    except BadValue as fault:
        draft.refuse("bad_value", str(fault))
    if draft.clock.plan is None:
        draft.clock = replace(draft.clock, fm_notes=text)
    else:
        draft.put(replace(draft.state.plans[draft.clock.plan], fm_notes=text))
    draft.label = "Edit the scene's notes"
    draft.note("The FM edits the scene's notes.")


def rename_scene(draft: Draft, command: RenameScene) -> None:
    """Gives a title to the running scene or interstitial."""
    if draft.clock.phase != "interstitial":
        need_scene(draft)
    clock = draft.clock = replace(draft.clock, title=draft.check_name("A title", command.title))
    draft.label = f"Rename the {clock.phase}"
    draft.note(f"This is now {period_name(clock.phase, clock.scene, clock.title)}.")
