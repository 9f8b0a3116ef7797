"""Starting scenes and chapters, the turn order, and downtime."""

from rules_core.model.cards import Id
from rules_core.model.commands import NextTurn, RenameScene, SetOrder, StartChapter, StartScene, TakeDowntime
from rules_core.model.game_time import DowntimeEntry, Order, period_name
from rules_core.model.limits import MAX_NAME
from rules_core.model.names import counted, group_name
from rules_core.model.state import State, takers
from rules_core.play.cooldowns import set_cooldown, spendables
from rules_core.play.draft import Draft
from rules_core.play.hits import hit
from rules_core.play.places import relocate
from rules_core.players.turn_marker import seen_turn


def downtime_tally(state: State, who: Id) -> int:
    return sum(entry.who == who for entry in state.clock.downtime)


def _checked_order(draft: Draft, order: Order) -> Order:
    everyone = [who for place in order for who in place]
    for card in map(draft.card, everyone):
        if not card.is_character:
            draft.refuse("wrong_target", f"{card.name} is an item, and only characters take turns.", card.id)
        if everyone.count(card.id) > 1:
            draft.refuse("bad_value", f"{card.name} is in the turn order twice.", card.id)
    return tuple(place for place in order if place)


def need_scene(draft: Draft) -> None:
    if draft.state.clock.phase != "scene":
        draft.refuse("wrong_time", "No scene is running.")


def _drain(draft: Draft, card_id: Id) -> None:
    for condition in draft.card(card_id).conditions:
        if condition.drain and not condition.ignored:
            hit(draft, card_id, condition.drain.amount, condition.drain.tier, condition.name)


def _start_round(draft: Draft) -> None:
    draft.set_clock(round=draft.state.clock.round + 1)
    # Players learn of a new round from the first turn that they see in it.
    draft.note(f"Round {draft.state.clock.round} starts.")
    for card in draft.state.cards.values():
        if not card.is_character:
            _drain(draft, card.id)


def _start_turn(draft: Draft, index: int, before: State) -> None:
    """The public line follows the turn marker that players see, so the two never disagree."""
    draft.set_clock(turn=index)
    state = draft.state
    members = takers(state, state.clock.active)
    round_, marked = seen_turn(state)
    seen = group_name([state.cards[who].name for who in marked])
    draft.note(
        f"{group_name([state.cards[who].name for who in members])}'s turn starts.",
        members,
        f"Round {round_}: {seen}'s turn." if marked and (round_, marked) != seen_turn(before) else None,
    )
    for who in members:
        for thing in spendables(draft.state, who):
            if thing.cooldown == "tapped":
                set_cooldown(draft, who, thing.what, "ready")
                gear = [thing.what] if isinstance(thing.what, int) else []
                draft.note(f"{state.cards[who].name}'s {thing.name} recharges.", [who, *gear])
        _drain(draft, who)


def _playable(state: State) -> list[int]:
    return [index for index, place in enumerate(state.clock.order) if takers(state, place)]


def _pass_turn(draft: Draft, first: int, before: State) -> None:
    """Start the turn at place `first` or the next that can take one; past the end, in a new round."""
    playable = _playable(draft.state)
    if not playable:
        draft.set_clock(turn=None)
        return
    later = [index for index in playable if index >= first]
    if not later:
        _start_round(draft)
    _start_turn(draft, (later or playable)[0], before)


def start_chapter(draft: Draft, _: StartChapter) -> None:
    clock = draft.state.clock
    if clock.phase != "intermission":
        draft.refuse("wrong_time", f"Chapter {clock.chapter} has not ended.")
    story = clock.story + clock.story_ended
    draft.set_clock(
        story=story, chapter=clock.chapter + 1, scene=0, phase="interstitial", story_ended=False, downtime=()
    )
    draft.label = f"Start chapter {clock.chapter + 1}"
    draft.announce(f"Chapter {clock.chapter + 1} starts{f', and with it story {story}' if clock.story_ended else ''}.")


def _checked_title(draft: Draft, title: str) -> str:
    if len(title.strip()) > MAX_NAME:
        draft.refuse("bad_value", f"A title may have up to {MAX_NAME} letters.")
    return title.strip()


def start_scene(draft: Draft, command: StartScene) -> None:
    before = draft.state
    if draft.state.clock.phase == "scene":
        draft.refuse("wrong_time", "A scene is already running.")
    if draft.state.clock.phase == "intermission":
        start_chapter(draft, StartChapter())
    plan = None if command.plan is None else draft.find(draft.state.plans, command.plan, "planned scene")
    cast = [draft.card(member.who) for member in plan.cast] if plan and plan.cast else draft.state.characters()
    everyone = tuple((card.id,) for card in cast if card.is_character and not card.benched)
    order = _checked_order(draft, everyone if command.order is None else command.order)
    number, title = draft.state.clock.scene + 1, _checked_title(draft, command.title or (plan.title if plan else ""))
    draft.set_clock(phase="scene", scene=number, title=title, round=0, order=order, plan=command.plan, downtime=())
    draft.label = f"Start scene {number}"
    draft.announce(f"{period_name('scene', number, title)} starts.")
    if plan:
        draft.set_clock(live_map=plan.map)
        for member in plan.cast:
            if member.start is not None and not draft.card(member.who).benched:
                relocate(draft, member.who, member.start)
    _start_round(draft)
    _pass_turn(draft, 0, before)


def rename_scene(draft: Draft, command: RenameScene) -> None:
    need_scene(draft)
    draft.set_clock(title=_checked_title(draft, command.title))
    draft.label = "Rename the scene"
    draft.note(f"This is now {period_name('scene', draft.state.clock.scene, draft.state.clock.title)}.")


def next_turn(draft: Draft, _: NextTurn) -> None:
    need_scene(draft)
    if not _playable(draft.state):
        draft.refuse("wrong_time", "Nobody in the turn order can take a turn.")
    turn = draft.state.clock.turn
    draft.label = "Next turn"
    _pass_turn(draft, 0 if turn is None else turn + 1, draft.state)


def reorder(draft: Draft, order: Order) -> None:
    """Put a new order in force. It starts no turn, unless the active character has left it."""
    before, old = draft.state, draft.state.clock
    place_of = {who: index for index, place in enumerate(order) for who in place}
    staying = [place_of[who] for who in old.active if who in place_of]
    # If a group was split up, the turn stays with the part that now comes first.
    draft.set_clock(order=order, turn=min(staying, default=None))
    if staying or old.turn is None:
        return
    followers = [who for place in old.order[old.turn + 1 :] for who in takers(draft.state, place) if who in place_of]
    _pass_turn(draft, place_of[followers[0]] if followers else len(order), before)


def leave_order(draft: Draft, leaving: set[Id]) -> None:
    places = (tuple(who for who in place if who not in leaving) for place in draft.state.clock.order)
    reorder(draft, tuple(place for place in places if place))


def set_order(draft: Draft, command: SetOrder) -> None:
    need_scene(draft)
    order = _checked_order(draft, command.order)
    draft.label = "Change the turn order"
    names = "; ".join(group_name([draft.card(who).name for who in place]) for place in order)
    draft.note(f"The turn order is now: {names or 'nobody'}.")
    reorder(draft, order)


def take_downtime(draft: Draft, command: TakeDowntime) -> None:
    clock, card, name = draft.state.clock, draft.card(command.who), command.name.strip()
    if clock.phase == "scene":
        draft.refuse("wrong_time", "Downtime is between scenes.")
    if not 0 < len(name) <= MAX_NAME:
        draft.refuse("bad_value", f"Name the downtime action, in up to {MAX_NAME} letters.")
    draft.set_clock(downtime=(*clock.downtime, DowntimeEntry(card.id, name)))
    tally, limit = downtime_tally(draft.state, card.id), draft.state.rules.downtime_limit
    over = f", past the limit of {limit}" if limit is not None and tally > limit else ""
    draft.label = f"Downtime for {card.name}"
    text = f"{card.name}'s downtime: {name}"
    public = draft.public_about(card.id, f"{text}.", None)
    draft.note(f"{text} ({counted(tally, 'action')} this {clock.phase}{over}).", [card.id], public)
