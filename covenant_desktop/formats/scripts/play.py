"""Playing a script on a campaign."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from covenant_desktop.controller.campaign import Campaign, CampaignError, Changes, FileReplaced, FileTrouble
from covenant_desktop.formats.scripts import results
from covenant_desktop.formats.scripts.allowance import Allowance
from covenant_desktop.formats.scripts.context import Context, Step
from covenant_desktop.formats.scripts.edit_steps import AddStep
from covenant_desktop.formats.scripts.reading import ReadScript
from covenant_desktop.formats.scripts.results import Result
from covenant_desktop.formats.scripts.setup import pictures_in, set_up
from covenant_desktop.formats.scripts.shapes import ScriptError
from covenant_desktop.formats.scripts.steps import EndStep, RestoreStep
from rules_core.model.commands import Command, Restore
from rules_core.model.names import counted, fold
from rules_core.model.outcome import Outcome, Problem, Refusal
from rules_core.model.state import State

_SAVING = 3  # trying a script out and then saving it takes about this many times as long as the trial


def _too_far_back() -> Refusal:
    return Refusal((Problem("wrong_time", "There is nothing so far back.", waivable=False),))


def _take(campaign: Campaign, step: Step, command: Command | None, floor: int) -> Outcome | Refusal:
    if command is not None:
        return campaign.do(command, step.allow, pictures_in(step) if isinstance(step, AddStep) else ())
    if isinstance(step, RestoreStep):
        if campaign.head - step.back < 1:
            return _too_far_back()
        return campaign.do(
            Restore(campaign.state_at(campaign.head - step.back), f"{counted(step.back, 'action')} back")
        )
    if step.do == "redo":
        return campaign.redo()
    return _too_far_back() if 1 < floor == campaign.head else campaign.undo()


def _check_skipped(step: Step, outcome: Outcome, where: str) -> None:
    due = [line.key for line in outcome.due]
    for key in step.skip if isinstance(step, EndStep) else ():
        if key not in due:
            raise ScriptError(f"{where}.skip: {key!r} is not due; what is due: {', '.join(due) or 'nothing'}")


def _saved_by(before: State, outcome: Outcome) -> list[object]:
    after, changes = outcome.state, Changes.between(before, outcome.state)
    return [
        outcome.notes,
        *(after.cards.get(card) for card in changes.cards),
        *(after.areas.get(area) for area in changes.areas),
        *(after.links.get(link) for link in changes.links),
        *(after.plans.get(plan) for plan in changes.plans),
        after.clock if changes.clock else None,
    ]


def _play_steps(campaign: Campaign, steps: list[Step], floor: int, allowance: Allowance) -> list[Result]:
    """`floor` is the action that set the table up. That is no step, so the script's `undo` stops there."""
    given = [getattr(step, key, None) for step in steps for key in ("condition", "inflicts")]
    conditions_seen = {fold(condition.name) for condition in given if condition}
    played = []
    for index, step in enumerate(steps):
        before, where = campaign.state, f"steps[{index}]"
        allowance.check_time(where)
        if step.do == "show":
            played.append(results.shown(before))
            allowance.count(played[-1], where)
            continue
        conditions_seen.update(fold(c.name) for card in before.cards.values() for c in card.conditions)
        command = step.command(Context(before, where, conditions_seen))
        try:
            outcome = _take(campaign, step, command, floor)
        except FileTrouble as trouble:
            raise FileTrouble(f"{trouble} The steps before {where} are saved; the rest are not.") from trouble
        if isinstance(outcome, Outcome):
            _check_skipped(step, outcome, where)
            played.append(results.accepted(before, command, outcome))
            allowance.count(_saved_by(before, outcome), where)
        elif any(problem.code == "bad_value" for problem in outcome.problems):
            raise ScriptError(f"{where}: {outcome.problems[-1].message}")
        else:
            played.append(results.refused(outcome))
        allowance.count(played[-1], where)
    return played


def _continue(campaign: Campaign, script: ReadScript, allowance: Allowance) -> list[Result]:
    """A ScriptError may come after some steps are played."""
    setup = set_up(script.setup, campaign.state)
    if setup is not None and isinstance(outcome := campaign.do(setup, pictures=pictures_in(script.setup)), Refusal):
        raise ScriptError(f"the set-up: {outcome.message}")
    return _play_steps(campaign, script.steps, 1 if setup is None else campaign.head, allowance)


def play_steps(campaign: Campaign, script: ReadScript) -> list[Result]:
    """On a new campaign that has the script's set-up. It is not timed."""
    return _play_steps(campaign, script.steps, 1, Allowance(math.inf))


def play_in_memory(script: ReadScript, allowance: Allowance | None = None) -> tuple[Campaign, list[Result]]:
    allowance = allowance or Allowance(script.seconds_left)
    try:
        campaign = Campaign.in_memory(set_up(script.setup, State()), pictures_in(script.setup))
    except CampaignError as error:
        raise ScriptError(f"the set-up: {error}") from None
    with ExitStack() as on_failure:
        played = _play_steps(on_failure.enter_context(campaign), script.steps, 1, allowance)
        on_failure.pop_all()
    return campaign, played


def play(
    script: ReadScript, path: Path | None = None, watch: Callable[[Campaign], object] = lambda _: None
) -> list[Result]:
    """The whole script is rehearsed in memory first, so one that cannot be used leaves the file as it was.

    Only the rehearsal is timed, since saving must not stop halfway. `watch` is given the file before any step.
    """
    if path is not None and path.exists():
        # Before opening, which would already migrate a file of an older format.
        with Campaign.snapshot(path) as rehearsal:
            rehearsed_from = rehearsal.head, rehearsal.state
            allowance = Allowance(script.seconds_left / _SAVING)
            with allowance.enforced():
                _continue(rehearsal, script, allowance)
        with Campaign.open(path) as campaign:
            if (campaign.head, campaign.state) != rehearsed_from:
                raise FileReplaced(f"{path.name} changed while the script was being checked. Run it again.")
            watch(campaign)
            return _continue(campaign, script, Allowance(math.inf))
    allowance = Allowance(script.seconds_left / (1 if path is None else _SAVING))
    with allowance.enforced():
        rehearsal, played = play_in_memory(script, allowance)
    rehearsal.close()
    if path is None:
        return played
    with Campaign.create(path, set_up(script.setup, State()), pictures_in(script.setup)) as campaign:
        watch(campaign)
        return play_steps(campaign, script)
