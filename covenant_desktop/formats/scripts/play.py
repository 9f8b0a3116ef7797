"""Playing a script on a campaign."""

import json
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from covenant_desktop.controller.campaign import Campaign, CampaignError, FileReplaced, FileTrouble
from covenant_desktop.formats.scripts import results
from covenant_desktop.formats.scripts.context import Context, Step
from covenant_desktop.formats.scripts.edit_steps import AddStep
from covenant_desktop.formats.scripts.results import Result
from covenant_desktop.formats.scripts.setup import pictures_in, set_up
from covenant_desktop.formats.scripts.shapes import Script, ScriptError, explain
from covenant_desktop.formats.scripts.steps import EndStep, RestoreStep, read_step
from rules_core.model.commands import Command, Restore
from rules_core.model.limits import MAX_AMOUNT
from rules_core.model.names import counted, fold
from rules_core.model.outcome import Outcome, Problem, Refusal
from rules_core.model.state import State

MAX_SCRIPT_BYTES = 200 * 1024 * 1024


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two, and so drop a whole list of steps without a word."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise ScriptError(f"the key {key!r} is written twice in the object that has {', '.join(dict(pairs))}")
    return dict(pairs)


def _number(text: str) -> float:
    """To JSON 300.0 is 300, and some programs write it so."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) <= MAX_AMOUNT else value


def read_script(content: bytes) -> Script:
    if len(content) > MAX_SCRIPT_BYTES:
        raise ScriptError(f"the file is over the limit of {MAX_SCRIPT_BYTES // 1024**2} MB")
    try:
        raw = json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
        json.dumps(raw, ensure_ascii=False).encode()  # JSON can spell half a character, which no file can store
    except (ValueError, RecursionError) as error:
        raise ScriptError(f"this is not JSON: {error}") from None
    if not isinstance(raw, dict):
        raise ScriptError("the file must hold one JSON object")
    try:
        return Script.model_validate(raw)
    except ValidationError as error:
        raise explain(error) from None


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


def _play_steps(campaign: Campaign, script: Script, floor: int) -> list[Result]:
    """`floor` is the action that set the table up. That is no step, so the script's `undo` stops there."""
    steps = [read_step(raw, f"steps[{index}]") for index, raw in enumerate(script.steps)]
    given = [getattr(step, key, None) for step in steps for key in ("condition", "inflicts")]
    conditions_seen = {fold(condition.name) for condition in given if condition}
    played = []
    for index, step in enumerate(steps):
        before = campaign.state
        if step.do == "show":
            played.append(results.shown(before))
            continue
        conditions_seen.update(fold(c.name) for card in before.cards.values() for c in card.conditions)
        command = step.command(Context(before, f"steps[{index}]", conditions_seen))
        try:
            outcome = _take(campaign, step, command, floor)
        except FileTrouble as trouble:
            raise FileTrouble(f"{trouble} The steps before steps[{index}] are saved; the rest are not.") from trouble
        if isinstance(outcome, Outcome):
            _check_skipped(step, outcome, f"steps[{index}]")
            played.append(results.accepted(before, command, outcome))
        elif any(problem.code == "bad_value" for problem in outcome.problems):
            raise ScriptError(f"steps[{index}]: {outcome.problems[-1].message}")
        else:
            played.append(results.refused(outcome))
    return played


def play_on(campaign: Campaign, script: Script) -> list[Result]:
    """Continue a campaign. A ScriptError may come after some steps are played."""
    setup = set_up(script, campaign.state)
    if setup is not None and isinstance(outcome := campaign.do(setup, pictures=pictures_in(script)), Refusal):
        raise ScriptError(f"the set-up: {outcome.message}")
    return _play_steps(campaign, script, 1 if setup is None else campaign.head)


def play_in_memory(script: Script) -> tuple[Campaign, list[Result]]:
    try:
        campaign = Campaign.in_memory(set_up(script, State()), pictures_in(script))
    except CampaignError as error:
        raise ScriptError(f"the set-up: {error}") from None
    with ExitStack() as on_failure:
        played = _play_steps(on_failure.enter_context(campaign), script, 1)
        on_failure.pop_all()
    return campaign, played


def play(script: Script, path: Path | None = None) -> list[Result]:
    """The whole script is rehearsed in memory first, so one that cannot be used leaves the file as it was."""
    if path is not None and path.exists():
        # Before opening, which would already migrate a file of an older format.
        with Campaign.snapshot(path) as rehearsal:
            rehearsed_from = rehearsal.head, rehearsal.state
            play_on(rehearsal, script)
        with Campaign.open(path) as campaign:
            if (campaign.head, campaign.state) != rehearsed_from:
                raise FileReplaced(f"{path.name} changed while the script was being checked. Run it again.")
            return play_on(campaign, script)
    rehearsal, played = play_in_memory(script)
    rehearsal.close()
    if path is None:
        return played
    with Campaign.create(path, set_up(script, State()), pictures_in(script)) as campaign:
        return _play_steps(campaign, script, 1)
