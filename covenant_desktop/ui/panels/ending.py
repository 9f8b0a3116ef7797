"""Lists all that will happen when a scene, a chapter or a story ends, each line for the FM to untick."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task
from covenant_desktop.ui.edits.summaries import end_with_a_summary
from covenant_desktop.ui.panels.awards import Awards
from covenant_desktop.ui.widgets.buttons import Button, Tick
from covenant_desktop.ui.widgets.layouts import column, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, heading, tip, title
from rules_core.model.commands import End, EndTrack
from rules_core.model.mappings import grouped_by
from rules_core.model.names import counted, group_name, listed, stem
from rules_core.model.outcome import Due, Outcome
from rules_core.model.state import State
from rules_core.play.awards import awardable
from rules_core.play.endings import outsiders_of_the_scene
from rules_core.play.tracks import ends_with_its_scene, score_words
from rules_core.prepare.loot import spoils

_FIRST_LINES = 25  # under each heading
_MOST_WAITING = 6
_NO_STARS = "The summary retells the lines that you star in the log (Ctrl+G). None has a star."


class _DueRow(QWidget):
    def __init__(self, keep: Callable[[str, bool], object]) -> None:
        super().__init__()
        self.key = ""
        self.heading, self.text = heading(""), Label()
        self.tick = Tick("", lambda kept: keep(self.key, kept))
        line = row(self.tick, (self.text, 1), gap=0)
        line.setAlignment(self.tick, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.heading, line))

    def present(self, due: Due, first_of_its_kind: bool) -> None:
        self.key = due.key
        self.heading.setText(due.heading.upper())
        self.heading.setVisible(first_of_its_kind)
        self.tick.setChecked(not due.skipped)
        self.tick.setAccessibleName(due.text)
        grave = due.key.startswith(("out:", "collapse:"))
        self.text.say(due.text, "muted" if due.skipped else "danger" if grave else "text")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.text.geometry().contains(event.position().toPoint()):
            self.tick.click()


class Ending(Task):
    def __init__(self, desk: Desk, command: End) -> None:
        super().__init__(desk)
        state = desk.table.state
        # Putting away takes tokens off a map, where the fallen may yet be searched. So there it is only offered.
        outsiders = outsiders_of_the_scene(state) if state.clock.phase == "scene" else []
        self.command = replace(command, put_away=bool(outsiders) and state.clock.live_map is None)
        self.put_away = Tick("Put the outsiders away", self._set_put_away, self.command.put_away)
        self.put_away.setToolTip(tip("They leave the map and the stage, and wait under Elsewhere in the card list."))
        if not outsiders:
            self.put_away.hide()
        self._period = desk.table.state.clock.phase, desk.table.state.clock.scene
        self.about, self.waiting, self.loot = Label(tone="muted"), Label(tone="warn"), Label(tone="warn")
        self.lines = Repeater(lambda _: _DueRow(self._keep), gap=6)
        self._most: int | None = _FIRST_LINES
        self._chosen: dict[str, bool] = {}  # whether a line happens, by its key, if the FM has said
        self.awards = Awards(desk, self.refresh)
        if command.unit != "scene" and awardable(state):
            self.first = self.awards.everyone
        self.stars = Label(tone="muted", size=12)
        self.more = Button("", self._show_all, look="link", name="Show every line")
        self.lay_out(
            [title(f"End the {command.unit}"), self.about, self.put_away, self.loot],
            [self.stars, self.awards, self.lines],
            [self.more, self.waiting, self.buttons],
        )
        desk.waiting_changed.connect(self._list_what_waits)

    def _list_what_waits(self) -> None:
        waiting = self.desk.waiting()
        lines = [
            *waiting[:_MOST_WAITING],
            *([f"and {len(waiting) - _MOST_WAITING} more"] if waiting[_MOST_WAITING:] else []),
        ]
        self.waiting.say(
            "\n".join(["Still waiting, and called off by this:", *(f"• {line}" for line in lines)]) if waiting else ""
        )

    def _name_the_loot(self, after: State) -> None:
        still_listed = {item.id for item in spoils(after)}
        loot = (item for item in spoils(self.table.state) if item.id not in still_listed)
        names = listed(map(group_name, grouped_by(map(after.short_name, loot), stem).values()))
        self.loot.say(f"Loot that nobody was given will no longer be listed: {names}." if names else "")

    def _set_put_away(self, put_away: bool) -> None:
        self.command = replace(self.command, put_away=put_away)
        self.refresh()

    def _show_all(self) -> None:
        self._most = None
        self.refresh()

    def _keep(self, key: str, kept: bool) -> None:
        self._chosen[key] = kept
        self.command = replace(self.command, skip=tuple(key for key, kept in self._chosen.items() if not kept))
        self.refresh()

    def _track_lines(self) -> dict[Due, EndTrack]:
        """Gives a line for each running track. Only the FM ends one, so the rules' own lines leave them out."""
        lines = {}
        for track in self.table.state.tracks.values():
            key, text = f"track:{track.id}", f"{track.name} ends at {score_words(track)}."
            skipped = not self._chosen.get(key, ends_with_its_scene(track))
            lines[Due(key, "Tracks", text, track.id, skipped)] = EndTrack(track.id)
        return lines

    def refresh(self) -> None:
        outcome, clock = self.table.preview(self.command), self.table.state.clock
        if not isinstance(outcome, Outcome) or (clock.phase, clock.scene) != self._period:
            self.desk.task_closed.emit()
            return
        lines = [*self._track_lines(), *outcome.due]
        kinds = (list(alike)[: self._most] for _, alike in groupby(lines, key=lambda due: due.heading))
        shown = [(due, not index) for alike in kinds for index, due in enumerate(alike)]
        for due_row, line in zip(self.lines.sized(len(shown)), shown, strict=True):
            due_row.present(*line)
        self.more.label(f"Show the other {counted(len(lines) - len(shown), 'line')}")
        self.more.setVisible(len(shown) < len(lines))
        self.about.setText(
            "Untick whatever should not happen. One undo takes it all back."
            if lines
            else "Nothing will recharge, expire, collapse or go out."
        )
        self._list_what_waits()
        self._name_the_loot(outcome.state)
        unstarred = self.command.unit != "scene" and clock.phase != "intermission" and not self.table.state.stars
        self.stars.say(_NO_STARS if unstarred else "")
        if self.command.unit == "scene":
            self.awards.hide()
        else:
            self.awards.present(outcome.state)
        self.outlasts_selection = bool(self.awards.commands)  # so that a look at a card costs nothing that was typed
        self.offer(f"End the {self.command.unit}", not self.awards.is_mistyped)

    def confirm(self) -> None:
        tracks = (command for line, command in self._track_lines().items() if not line.skipped)
        if end_with_a_summary(self.desk, self.command, (*tracks, *self.awards.commands)):
            self.desk.close_plan()
            self.desk.select(())
            self.desk.task_closed.emit()
