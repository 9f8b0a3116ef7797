"""Puts another action in the place of an earlier one, or takes one out, and decides each later action again."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from rules_core.decide import decide
from rules_core.model.cards import Id
from rules_core.model.commands import Command, Joining
from rules_core.model.description import changed
from rules_core.model.mappings import differing, grouped_by
from rules_core.model.outcome import Note, Outcome, Problem, Refusal
from rules_core.model.state import State
from rules_core.play.draft import IdsByTag, tag_of
from rules_core.prepare.commands import Batch, Edit, EditSettings, TurnMap

MOST_BACK = 2_000  # actions, undone ones aside
OUT_OF_REACH = Refusal((Problem("wrong_time", "That action is too far back to be changed.", waivable=False),))
_GONE = Refusal((Problem("missing", "What it edits is no longer on the table.", waivable=False),))
_DRAWN_SINCE = Refusal(
    (Problem("wrong_time", "That would undo the turning of a map which has been edited since.", waivable=False),)
)
_RUNNING_TOTAL = re.compile(r"\d+ to \d+ free")


class Patch(Command):
    """A patch is an edit as only the fields that it changed, so that deciding it again puts back none of the others."""

    thing: Id | None  # None for the campaign's title and house rules
    changes: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class StoryAction:
    """A story action is all that it takes to decide an action again."""

    number: int
    command: Command
    allow: tuple[str, ...] = ()
    ids: IdsByTag = field(default_factory=dict)  # of what it added
    by: str | None = None  # a player's character; None for the FM


@dataclass(frozen=True)
class Amendment:
    """An amendment says what takes the place of an action, and what becomes of later ones that are then refused."""

    command: Command | None = None  # None strikes the action
    allow: tuple[str, ...] = ()  # for the new command
    waived: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # further waivers, by later action
    struck: frozenset[int] = frozenset()  # later actions that go too


class Retried(NamedTuple):
    """This is one action as it would now be. One that is struck, or refused, leaves the table alone."""

    action: StoryAction
    before: State
    result: Outcome | Refusal | None  # None if it is struck


class Replay(NamedTuple):
    """A replay is the story from an amended action on, and the table that it leads to."""

    state: State
    actions: tuple[Retried, ...]  # the amended one first

    @property
    def refused(self) -> list[tuple[int, Refusal]]:
        return [(each.action.number, each.result) for each in self.actions if isinstance(each.result, Refusal)]


def _fields_changed(old: object, new: object) -> tuple[tuple[str, Any], ...]:
    return tuple((name, value) for name, value in vars(new).items() if value != getattr(old, name))


def _with_each(command: Command, convert: Callable[[Command], Command]) -> Command:
    """Converts a command, or each that it is made of."""
    match command:
        case Batch():
            return replace(command, commands=tuple(_with_each(each, convert) for each in command.commands))
        case Joining():
            return Joining(_with_each(command.action, convert))
    return convert(command)


def _as_patch(state: State, command: Command) -> Command:
    match command:
        case Edit(edited) if old := state.thing(edited.id):
            return Patch(edited.id, _fields_changed(old, edited))
        case EditSettings(new):
            title = () if new.title == state.settings.title else (("title", new.title),)
            return Patch(None, title + _fields_changed(state.rules, new.house_rules))
    return command


def _as_edit(state: State, command: Command) -> Command:
    """Gives the command that a kept one means on this table. Raises LookupError if what it edits is gone."""
    match command:
        case Patch(thing=None):
            rules = dict(command.changes)
            title = rules.pop("title", state.settings.title)
            return EditSettings(replace(state.settings, title=title, house_rules=changed(state.rules, rules)))
        case Patch(thing=int(key)):
            if (thing := state.thing(key)) is None:
                raise LookupError(key)
            return Edit(changed(thing, dict(command.changes)))
    return command


def as_played(action: StoryAction, before: State, outcome: Outcome) -> StoryAction:
    """Gives what to keep of an action that has just been decided."""
    added = grouped_by(filter(None, map(outcome.state.thing, outcome.created)), tag_of)
    ids = {tag: [thing.id for thing in things] for tag, things in added.items()}
    return replace(action, command=_with_each(action.command, partial(_as_patch, before)), ids=ids)


def decide_again(state: State, action: StoryAction) -> Outcome | Refusal:
    try:
        command = _with_each(action.command, partial(_as_edit, state))
    except LookupError:
        return _GONE
    return decide(state, command, action.allow, action.ids)


def replayed(state: State, story: Sequence[StoryAction], amendment: Amendment) -> Replay:
    """Plays a story from the table before its first action, which is the one that is amended."""
    first, *later = story
    actions: list[Retried] = []
    if amendment.command is None:
        actions.append(Retried(first, state, None))
    else:
        first = replace(first, command=amendment.command, allow=amendment.allow)
        if isinstance(result := decide_again(state, first), Refusal):
            return Replay(state, (Retried(first, state, result),))
        actions.append(Retried(as_played(first, state, result), state, result))
        state = result.state
    for action in later:
        if waived := amendment.waived.get(action.number):
            action = replace(action, allow=tuple(dict.fromkeys((*action.allow, *waived))))
        again = None if action.number in amendment.struck else decide_again(state, action)
        if isinstance(again, Outcome) and again.created:
            action = replace(action, ids=as_played(action, state, again).ids)
        actions.append(Retried(action, state, again))
        state = again.state if isinstance(again, Outcome) else state
    return Replay(state, tuple(actions))


def turns_out_otherwise(old: Iterable[Note], new: Iterable[Note]) -> bool:
    """Says whether an action's lines differ in more than how much each card had free before and after it."""
    was, now = ([_RUNNING_TOTAL.sub("", note.text) for note in notes] for notes in (old, new))
    return was != now


def _loses_a_turn(replay: Replay) -> bool:
    """Says whether a map would be left unturned under later shapes, which were drawn for it as it was turned."""
    unturned: set[Id] = set()
    for each in replay.actions:
        command, before = each.action.command, each.before
        if isinstance(each.result, Outcome) and unturned:
            after = each.result.state
            areas = (after.areas.get(key) for key in differing(before.areas, after.areas))
            drawn = {
                a.map for a in areas if a and (a.id not in before.areas or a.outline != before.areas[a.id].outline)
            }
            laid = {key for key in unturned if key in after.maps and after.maps[key] != before.maps.get(key)}
            if laid or drawn & unturned:
                return True
        elif isinstance(command, TurnMap) and not isinstance(each.result, Outcome) and command.map in before.maps:
            unturned.add(command.map)
    return False


def outcome_of(
    present: State, replay: Replay, labels: Mapping[int, str], allow: Iterable[str] = (), by: str | None = None
) -> Outcome | Refusal:
    """Gives an amendment as one new action. Players read nothing of it: their story is simply the new one.

    `labels` name the actions as they were. Waiving `later_refused` strikes the later actions that are refused.
    """
    first, *later = replay.actions
    if isinstance(first.result, Refusal):
        return first.result
    if _loses_a_turn(replay):
        return _DRAWN_SINCE
    if replay.refused and "later_refused" not in allow:
        messages = (f"“{labels[number]}” would be refused: {refusal.message}" for number, refusal in replay.refused)
        return Refusal(tuple(Problem("later_refused", message) for message in messages))
    verb, label = "Strike" if first.result is None else "Change", labels[first.action.number]
    notes = [Note(f"{by or 'The FM'} {verb.lower()}s “{label}”.")]
    notes += (
        Note(f"“{labels[each.action.number]}” is struck too.") for each in later if not isinstance(each.result, Outcome)
    )
    for who in sorted(differing(present.cards, replay.state.cards)):
        old, new = present.cards.get(who), replay.state.cards.get(who)
        if old and new and old.free != new.free:
            notes.append(Note(f"As the story now stands, {new.name} has {new.free} free, not {old.free}.", (who,)))
    return Outcome(replay.state, f"{verb} “{label}”", tuple(notes))
