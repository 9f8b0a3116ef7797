"""The whole rules core as one function. A preview is the same call with its result thrown away."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from rules_core.bids import resolve
from rules_core.model import commands
from rules_core.model.commands import Command
from rules_core.model.outcome import Note, Outcome, Refusal
from rules_core.model.state import State
from rules_core.play import conditions, cooldowns, endings, hits, places, turns
from rules_core.play.draft import Draft, Stop
from rules_core.prepare import adding, editing
from rules_core.prepare import commands as preparing


def _batch(draft: Draft, batch: preparing.Batch) -> None:
    for command in batch.commands:
        _HANDLERS[type(command)](draft, command)
    draft.label = batch.label
    if batch.brief:
        draft.notes = [Note(f"{batch.label}."), *(note for note in draft.notes if note.cards or note.public)]


_HANDLERS: dict[type[Command], Callable[[Draft, Any], None]] = {
    commands.Bid: resolve.bid,
    commands.OpposedBid: resolve.opposed_bid,
    commands.DealDamage: hits.deal_damage,
    commands.AddCondition: conditions.add_condition,
    commands.EditCondition: conditions.edit_condition,
    commands.CorrectDamage: hits.correct_damage,
    commands.BringBack: hits.bring_back,
    commands.Spend: cooldowns.spend,
    commands.MakeReady: cooldowns.make_ready,
    commands.Move: places.move,
    commands.SetHidden: places.set_hidden,
    commands.ShowMap: places.show_map,
    commands.StartScene: turns.start_scene,
    commands.RenameScene: turns.rename_scene,
    commands.NextTurn: turns.next_turn,
    commands.SetOrder: turns.set_order,
    commands.StartChapter: turns.start_chapter,
    commands.TakeDowntime: turns.take_downtime,
    commands.End: endings.end,
    commands.Restore: editing.restore,
    preparing.Add: adding.add,
    preparing.CopyCard: adding.copy_card,
    preparing.Edit: editing.edit,
    preparing.Delete: editing.delete,
    preparing.EditSettings: editing.edit_settings,
    preparing.Batch: _batch,
}


def decide(state: State, command: Command, allow: Collection[str] = ()) -> Outcome | Refusal:
    """`allow` holds the refusal codes that the FM waives for this one action."""
    draft = Draft(state, allow)
    with suppress(Stop):
        _HANDLERS[type(command)](draft, command)
    if draft.problems:
        return Refusal(tuple(dict.fromkeys(draft.problems)))
    for problem in dict.fromkeys(draft.waived):
        draft.note(f"The FM waives this: {problem.message}", [] if problem.card is None else [problem.card])
    return Outcome(
        draft.state, draft.label, tuple(draft.notes), tuple(draft.created), tuple(draft.due), draft.succeeded
    )
