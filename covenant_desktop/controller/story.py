"""Reads the story as it now stands, and amends it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.storage.codec import decode_notes, encode_notes
from covenant_desktop.storage.retellings import Points, Told, encode_retelling
from covenant_desktop.storage.story_codec import Record
from rules_core.amending import (
    MOST_BACK,
    OUT_OF_REACH,
    Amendment,
    Replay,
    Retried,
    StoryAction,
    decide_again,
    outcome_of,
    replayed,
)
from rules_core.model.cards import Id
from rules_core.model.commands import Command
from rules_core.model.mappings import differing
from rules_core.model.outcome import Note, Outcome, Problem, Refusal
from rules_core.model.state import State


def _looking_back(campaign: Campaign) -> Iterator[tuple[int, StoryAction | None, bool]]:
    """Goes back from the head for as long as actions can be decided again.

    With each number comes its action, unless it is struck or an amendment, and whether the table that was stored
    before it is still the story's.
    """
    amended: dict[int, StoryAction | None] = {}
    earliest = number = campaign.head
    while record := campaign.record(number):
        amended = {**record.amends, **amended} if record.amends else amended
        earliest = min(earliest, number, *record.amends)
        yield number, amended.get(number, record.action), earliest == number
        number -= 1


def latest_actions(campaign: Campaign) -> Iterator[StoryAction]:
    """Gives the actions of the story that an amendment can reach, newest first."""
    for number, action, _ in _looking_back(campaign):
        if campaign.head - number >= MOST_BACK:
            return
        if action:
            yield action


def story_action(campaign: Campaign, number: int) -> StoryAction | None:
    """Gives an action as the story now has it, if an amendment can reach it."""
    found = next((action for action in latest_actions(campaign) if action.number <= number), None)
    return found if found and found.number == number else None


class Amending:
    """This holds the story from one action on, to try amendments of that action. It is good until the next commit."""

    def __init__(self, campaign: Campaign, before: State, story: list[StoryAction]) -> None:
        self._campaign, self.before, self._story = campaign, before, story
        self.action, self.present, self._head = story[0], campaign.state, campaign.head
        self._told = campaign.told_since(self.action.number)
        self.labels = {number: row.label for number, row in self._told.items()}

    @property
    def is_current(self) -> bool:
        return self._campaign.head == self._head and self._campaign.state is self.present

    def try_alone(self, command: Command, allow: tuple[str, ...]) -> Outcome | Refusal:
        """Decides a command in the action's place, and none of the later ones."""
        return decide_again(self.before, replace(self.action, command=command, allow=allow))

    def notes_of(self, number: int) -> tuple[Note, ...]:
        return decode_notes(self._told[number].notes)

    def replay(self, amendment: Amendment) -> Replay:
        return replayed(self.before, self._story, amendment)

    def _retold(self, each: Retried, changed: bool) -> Told:
        old = self._told[each.action.number]
        if not isinstance(each.result, Outcome):
            return old._replace(amended="struck")
        clock, notes = each.result.state.clock, encode_notes(each.result.notes)
        when = clock.story, clock.chapter, clock.phase, clock.scene, clock.round
        return Told(each.result.label, *when, notes, "changed" if changed else old.amended)

    def amend(
        self, amendment: Amendment, allow: Iterable[str] = (), pictures: Iterable[bytes] = (), by: str | None = None
    ) -> Outcome | Refusal:
        """Saves an amendment as one new action. `allow` may waive `later_refused`."""
        if not self.is_current:
            return Refusal((Problem("wrong_time", "Something has been done since. Try again.", waivable=False),))
        replay = self.replay(amendment)
        if isinstance(outcome := outcome_of(self.present, replay, self.labels, allow, by), Refusal):
            return outcome
        amends: dict[int, StoryAction | None] = {}
        told: dict[int, Told] = {}
        free: dict[Id, Points] = {}
        for old, each in zip(self._story, replay.actions, strict=True):
            kept = each.action if isinstance(each.result, Outcome) else None
            if kept != old or old is self.action:
                amends[old.number] = kept
            if (row := self._retold(each, old is self.action)) != self._told[old.number]:
                told[old.number] = row
            before, after = each.before.cards, each.result.state.cards if isinstance(each.result, Outcome) else {}
            for who in differing(before, after) & after.keys() if after else ():
                if who not in before or before[who].free != after[who].free:
                    free.setdefault(who, []).append((old.number, after[who].free))
        retelling = encode_retelling(self.action.number, told, free)
        self._campaign.save_amendment(outcome, pictures, Record(by, amends=amends), retelling)
        return outcome


def open_action(campaign: Campaign, number: int) -> Amending | Refusal:
    """Gets ready to amend an action. Raises FileTrouble."""
    story: list[StoryAction] = []
    for start, action, stored_is_true in _looking_back(campaign) if campaign.head - number < MOST_BACK else ():
        story += [action] if action else []
        if start <= number and stored_is_true:
            break
    else:
        return OUT_OF_REACH
    # No id that was ever given out is given to something else.
    state = replace(campaign.state_at(start - 1), next_id=campaign.state.next_id)
    while story and story[-1].number < number:
        if isinstance(result := decide_again(state, story.pop()), Refusal):
            return OUT_OF_REACH
        state = result.state
    return Amending(campaign, state, story[::-1]) if story and story[-1].number == number else OUT_OF_REACH
