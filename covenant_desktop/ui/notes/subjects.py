"""Reads and saves the note of anything that has one: a scene, a plan, an area, a card, a page or a handout."""

from dataclasses import replace

from covenant_desktop.ui.desk.desk import THIS_SCENE, Desk
from rules_core.model.areas import Area
from rules_core.model.cards import Card, Id
from rules_core.model.commands import SetSceneNotes
from rules_core.model.game_time import PlannedScene
from rules_core.model.state import State
from rules_core.model.writings import Handout, Page
from rules_core.players.summary import latest_summary

_Noted = Area | Card | Handout | PlannedScene


def exists(state: State, subject: Id | None) -> bool:
    if subject == THIS_SCENE:
        return state.clock.phase == "scene" and state.clock.plan is None
    return subject is not None and isinstance(state.thing(subject), _Noted | Page)


def usual_subject(state: State) -> Id | None:
    """Gives the running scene or, between scenes, the next that is planned."""
    if state.clock.phase == "scene":
        return state.clock.plan or THIS_SCENE
    return next((plan.id for plan in state.waiting_plans()), None)


def summary_drafted(before: State, after: State) -> Id | None:
    """Gives the summary that was drafted, if a chapter ended between the two states."""
    summary = latest_summary(after) if before.clock.phase != "intermission" == after.clock.phase else None
    return summary.id if summary and summary.id not in before.handouts else None


def note_of(state: State, subject: Id | None) -> str:
    thing = state.thing(subject) if subject else None
    if isinstance(thing, Page):
        return thing.text
    return thing.fm_notes if isinstance(thing, _Noted) else state.clock.fm_notes if subject == THIS_SCENE else ""


def save_note(desk: Desk, subject: Id, text: str) -> object:
    table = desk.table
    thing = table.state.thing(subject)
    if subject in (THIS_SCENE, table.state.clock.plan):
        return exists(table.state, subject) and table.do(SetSceneNotes(text))
    if isinstance(thing, Page):
        return table.edit(Page, subject, lambda page: replace(page, text=text))
    return isinstance(thing, _Noted) and table.edit(type(thing), subject, lambda old: replace(old, fm_notes=text))
