"""Drafts a chapter's summary in the window, and presents it."""

from covenant_desktop.controller.campaign import FileTrouble
from covenant_desktop.formats.summary import draft_summary
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.edits.presenting import present
from rules_core.model.commands import Command, End, Present
from rules_core.model.outcome import Outcome
from rules_core.model.writings import Handout
from rules_core.players.summary import last_ended_chapter, latest_summary
from rules_core.prepare.commands import Add, Batch


def _drafted(desk: Desk, chapter: int) -> Handout | None:
    try:
        return draft_summary(desk.table.campaign, chapter)
    except FileTrouble as trouble:  # a damaged past must not keep a chapter from ending
        desk.said.emit(f"No summary could be drafted. {trouble}")
        return None


def end_with_a_summary(desk: Desk, end: End, then: tuple[Command, ...] = ()) -> Outcome | None:
    """Does an ending and what goes with it, such as awards, as one action. A chapter's end drafts its summary too."""
    clock, label = desk.table.live.clock, f"End the {end.unit}"
    summary = _drafted(desk, clock.chapter) if end.unit != "scene" and clock.phase != "intermission" else None
    plain = Batch(label, (end, *then)) if then else end
    both = summary and Batch(label, (end, *then, Add(handouts=(summary,))))
    return desk.table.do(both if both and isinstance(desk.table.preview(both), Outcome) else plain)


def _draft_again(desk: Desk) -> None:
    chapter = last_ended_chapter(desk.table.live)
    if not (summary := _drafted(desk, chapter)):
        desk.said.emit(f"Chapter {chapter} has nothing to sum up.")
    elif outcome := desk.table.do(Add(handouts=(summary,))):
        desk.writing_asked.emit(outcome.created[0])


def _present(desk: Desk) -> None:
    if summary := latest_summary(desk.table.live):
        present(desk, Present(summary.id))


def add_summary_actions(desk: Desk) -> None:
    table = desk.table
    desk.actions.add(
        "Play",
        Action(
            "summary.present",
            "Present the last chapter's summary",
            lambda: _present(desk),
            enabled=lambda: table.past is None and latest_summary(table.live),
        ),
        Action(
            "summary.draft",
            "Draft a summary of the last chapter",
            lambda: _draft_again(desk),
            enabled=lambda: table.past is None and last_ended_chapter(table.live),
        ),
    )
