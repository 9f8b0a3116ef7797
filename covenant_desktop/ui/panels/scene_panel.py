"""With nothing selected: the running scene or the downtime between scenes, and the scenes that are planned."""

from functools import partial

from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.ui.cards.new_card import NewCard
from covenant_desktop.ui.desk import menus
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Panel, labelled
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, Offer
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, Line, heading, title
from rules_core.model.cards import Card, Id
from rules_core.model.commands import RenameScene, StartScene, TakeDowntime
from rules_core.model.game_time import DOWNTIME_ACTIONS, PlannedScene
from rules_core.model.names import counted, listed
from rules_core.play.downtime import downtime_tally, is_past_limit

_TIPS = (
    "Drag a token's + to a foe to attack, or to a friend or an item to help.\n\n"
    "On a character's turn, drag the token to move and pay. Hold Shift to place it for nothing.\n\n"
    "Select a card and type a number to deal damage.\n\n"
    "From an empty spot, Shift and drag selects several tokens.\n\nCtrl+K finds anything, and F1 opens the guide."
)


class _DowntimeRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.who = desk, 0
        self.name, self.tally, self.entries = Line(bold=True), Line(size=12), Label(tone="muted", size=12)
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
        self.other.hide()
        return bool(name and self.desk.table.do(TakeDowntime(self.who, name)))

    def _take_and_edit(self, name: str, card: Id, part: str) -> None:
        if self._take(name):
            self.desk.select([card])
            self.desk.focus_asked.emit(part)

    def _craft(self, name: str) -> None:
        if self._take(name):
            self.desk.task_opened.emit(NewCard(self.desk, "item", holder=self.who))

    def _name_another(self) -> None:
        self.other.show()
        self.other.setFocus()

    def _menu(self) -> list[MenuEntry]:
        state = self.desk.table.state
        entries: list[MenuEntry] = [(name, partial(self._take, name)) for name in DOWNTIME_ACTIONS["interstitial"]]
        if state.clock.phase == "intermission":
            learn, craft, upgrade = DOWNTIME_ACTIONS["intermission"]
            entries = [
                (learn, partial(self._take_and_edit, learn, self.who, "ability")),
                (craft, partial(self._craft, craft)),
                (
                    upgrade,
                    menus.card_entries(
                        state.gear_of(self.who), lambda item: self._take_and_edit(upgrade, item, "edit")
                    ),
                ),
            ]
        return [*entries, None, ("Something else…", self._name_another)]


class _PlanRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.plan = desk, 0
        self.open = Button("", lambda: desk.select([self.plan]), look="link")
        self.start = Button("Start", lambda: desk.table.do(StartScene(plan=self.plan)), icon="play", look="link")
        self.setLayout(row((self.open, 1), self.start))

    def present(self, plan: PlannedScene) -> None:
        self.plan = plan.id
        self.open.label(plan.title)
        self.open.setAccessibleName(plan.title)
        self.start.setAccessibleName(f"Start {plan.title}")
        self.start.setVisible(self.desk.table.state.clock.phase != "scene")


class ScenePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        actions = desk.actions
        self.heading, self.status = title(), Label(tone="muted")
        self.scene_title = TextField("Scene title", lambda text: self.table.do(RenameScene(text)), "Give it a title")
        self.active = ChipRow("Whose turn it is")
        self.fm_notes = Label(tone="secret")
        self.running = framed(
            column(labelled("Title", self.scene_title), self.fm_notes, heading("Whose turn"), self.active)
        )
        self.downtime = Repeater(lambda _: _DowntimeRow(desk))
        self.between = framed(column(heading("Downtime"), self.downtime))
        self.plans = Repeater(lambda _: _PlanRow(desk), gap=0)
        self.next_chapter = actions.button("time.start_chapter", "Start the next chapter")
        self.end_chapter = actions.button("time.end_chapter", "End chapter…")
        self.lay_out(
            [self.heading, self.status],
            [
                self.running,
                self.between,
                heading("Planned scenes · FM only", "secret"),
                self.plans,
                row(actions.button("plan.new", "Plan a scene", "plus", "link"), STRETCH),
                heading("Game time"),
                row(self.next_chapter, self.end_chapter, actions.button("time.end_story", "End story…"), STRETCH),
                heading("At the table"),
                Label(_TIPS, "muted", 12),
            ],
        )

    def refresh(self) -> None:
        state = self.table.state
        clock, in_scene = state.clock, state.clock.phase == "scene"
        self.heading.setText(f"Scene {clock.scene}" if in_scene else clock.phase.capitalize())
        waiting = {
            "interstitial": f"Between scenes of chapter {clock.chapter}.",
            "intermission": f"Chapter {clock.chapter} is over.",
        }
        active = [state.cards[who] for who in clock.active]
        turn = f"{listed(card.name for card in active)} to act" if active else "nobody is in the turn order"
        self.status.setText(waiting.get(clock.phase) or f"Round {clock.round}: {turn}.")
        self.running.setVisible(in_scene)
        self.scene_title.present(clock.title)
        plan = state.plans.get(clock.plan or 0)
        self.fm_notes.say(f"FM only: {plan.fm_notes}" if plan and plan.fm_notes else "")
        self.active.present(
            [Offer(ChipLook(card.name, "accent"), partial(self.desk.go_to, card.id)) for card in active]
        )
        party = [c for c in state.characters() if not (in_scene or c.benched or c.out) and state.in_party(c.id)]
        self.between.setVisible(bool(party))
        for downtime_row, card in zip(self.downtime.sized(len(party)), party, strict=True):
            downtime_row.present(card)
        plans = state.waiting_plans()
        for plan_row, each in zip(self.plans.sized(len(plans)), plans, strict=True):
            plan_row.present(each)
        self.next_chapter.setVisible(clock.phase == "intermission")
        self.end_chapter.setVisible(clock.phase != "intermission")
