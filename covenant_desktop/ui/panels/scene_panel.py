"""Shows, with nothing selected, whoever's turn it is or, between scenes, the downtime and what comes next."""

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.cards.forms.downtime import downtime_entries
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Panel
from covenant_desktop.ui.edits.planning import start_scene
from covenant_desktop.ui.panels.turn_view import TurnHeading, TurnView
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, LineLabel, heading, title
from covenant_desktop.ui.widgets.unsaved import holds_typing
from rules_core.model.cards import Card
from rules_core.model.commands import RenameScene, TakeDowntime
from rules_core.model.game_time import PlannedScene
from rules_core.model.names import counted
from rules_core.play.downtime import downtime_tally, is_past_limit
from rules_core.players.summary import latest_summary


class _DowntimeRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.who = desk, 0
        self.name, self.tally, self.entries = LineLabel(bold=True), LineLabel(size=12), Label(tone="muted", size=12)
        self.add = menu_button("Add", self._menu, icon="plus", look="link")
        self.other = TextField("Downtime action", self._take, "What is the action?")
        box = framed(
            column(row((self.name, 1), self.tally, self.add), self.entries, self.other, gap=2, margin=(10, 5)), "box"
        )
        self.setLayout(column(box))
        self.other.hide()

    def present(self, card: Card) -> None:
        state = self.desk.table.state
        tally, limit = downtime_tally(state, card.id), state.rules.downtime_limit
        over = is_past_limit(state, tally)
        self.who, self.tally.tone = card.id, "warn" if over else "muted"
        self.name.setText(card.name)
        self.add.setAccessibleName(f"Add downtime for {card.name}")
        self.tally.setText(
            counted(tally, "action") if limit is None else f"{tally} of {limit}{', too many' if over else ''}"
        )
        self.entries.say(", ".join(entry.name for entry in state.clock.downtime if entry.who == card.id))

    def _take(self, name: str) -> bool:
        taken = bool(name and self.desk.table.do(TakeDowntime(self.who, name)))
        if taken or not name:  # a refused name stays, to be mended
            self.other.hide()
        return taken

    def _name_another(self) -> None:
        self.other.show()
        self.other.setFocus()

    def _menu(self) -> list[MenuEntry]:
        return [*downtime_entries(self.desk, self.who), None, ("Something else…", self._name_another)]


class _PlanRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.plan = desk, 0
        self.open = Button("", lambda: desk.select([self.plan]), look="link")
        self.start = Button("Start", lambda: start_scene(desk, self.plan), icon="play", look="link")
        self.setLayout(row((self.open, 1), self.start))

    def present(self, plan: PlannedScene) -> None:
        self.plan = plan.id
        self.open.label(plan.title)
        self.open.setAccessibleName(plan.title)
        self.start.setAccessibleName(f"Start {plan.title}")


class ScenePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        actions = desk.actions
        self.heading, self.status = title(), Label(tone="muted")
        self.scene_title = TextField(
            "Scene title", lambda text: self.table.do(RenameScene(text)), "A title for the players"
        )
        self.whose, self.turn = TurnHeading(desk), TurnView(desk)
        self.this = heading("This scene")
        self.running = framed(column(self.this, self.scene_title))
        self.downtime = Repeater(lambda _: _DowntimeRow(desk))
        self.between = framed(column(heading("Downtime"), self.downtime))
        self.plans = Repeater(lambda _: _PlanRow(desk), gap=0)
        self.next_chapter = actions.button("time.start_chapter", "Start the next chapter")
        self.end_chapter = actions.button("time.end_chapter", "End chapter…")
        self.summary = actions.button("summary.present", "Present last chapter's summary", "monitor")
        self.what_next = framed(
            column(
                self.summary,
                heading("Planned scenes · FM only", "secret"),
                self.plans,
                row(actions.button("plan.new", "Plan a scene", "plus", "link"), STRETCH),
                row(heading("Game time"), STRETCH, actions.button("track.new", "Track", "plus", "link")),
                row(self.next_chapter, self.end_chapter, actions.button("time.end_story", "End story…"), STRETCH),
            )
        )
        self.lay_out([self.heading, self.status, self.whose], [self.turn, self.running, self.between, self.what_next])
        desk.actor_changed.connect(self.refresh)
        desk.turn_passed.connect(self._scroll_to_top)

    def can_serve_again(self) -> bool:
        return not holds_typing(self)

    def _scroll_to_top(self) -> None:
        self.body.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        state = self.table.state
        clock, in_scene = state.clock, state.clock.phase == "scene"
        self.heading.setText(f"Scene {clock.scene}" if in_scene else clock.phase.capitalize())
        waiting = {
            "interstitial": f"Between scenes of chapter {clock.chapter}.",
            "intermission": f"Chapter {clock.chapter} is over.",
        }
        self.status.setText(waiting.get(clock.phase) or f"Round {clock.round}: nobody is in the turn order.")
        actor = self.desk.in_turn
        for part in (self.heading, self.status):
            part.setVisible(actor is None)
        for view in (self.whose, self.turn):
            view.setVisible(actor is not None)
            if actor is not None:
                view.present(state.cards[actor])
        self.running.setVisible(clock.phase != "intermission")
        self.this.setVisible(in_scene)
        self.scene_title.present(clock.title)
        self.what_next.setVisible(not in_scene)
        party = [] if in_scene else state.party_in_play()
        self.between.setVisible(bool(party))
        for downtime_row, card in zip(self.downtime.sized(len(party)), party, strict=True):
            downtime_row.present(card)
        plans = [] if in_scene else state.waiting_plans()
        for plan_row, each in zip(self.plans.sized(len(plans)), plans, strict=True):
            plan_row.present(each)
        opening = clock.phase == "intermission" or not clock.scene
        self.summary.setVisible(opening and latest_summary(state) is not None)
        self.next_chapter.setVisible(clock.phase == "intermission")
        self.end_chapter.setVisible(clock.phase != "intermission")
