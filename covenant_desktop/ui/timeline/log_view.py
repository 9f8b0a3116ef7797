"""Shows the log, newest first. Older lines are read from the file as the FM scrolls to them."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from covenant_desktop.controller.campaign import Changes, LogEntry, LogQuery
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import ENTER, MenuEntry, pop_up
from covenant_desktop.ui.widgets.icons import draw_icon
from covenant_desktop.ui.widgets.text import tip
from covenant_desktop.ui.widgets.theme import font, ink, metrics
from rules_core.amending import StoryAction
from rules_core.bids.forms.earlier_action import can_be_changed
from rules_core.model.commands import StarLine
from rules_core.model.game_time import period_name
from rules_core.model.outcome import NoteKind
from rules_core.model.state import State

Index = QModelIndex | QPersistentModelIndex

_PAGE = 8
_STAR = 20
_WHEN = _STAR + 98
_TEXT = _WHEN + 20
_WRAP = Qt.TextFlag.TextWordWrap


class LogLine(NamedTuple):
    action: int
    line: int  # among its action's
    when: str  # only on an action's first line
    text: str
    public: str | None
    in_part: bool  # players were not told of one of its cards
    kind: NoteKind
    amended: str

    @property
    def written(self) -> bool:
        return self.kind == "written"


def is_starred(state: State, line: LogLine) -> bool:
    return any((star.action, star.line) == (line.action, line.line) for star in state.stars.values())


def switch_star(desk: Desk, line: LogLine) -> None:
    """Stars a line for its chapter's summary, or takes its star off."""
    desk.table.do(StarLine(line.action, line.line, not is_starred(desk.table.live, line)))


def _lines(entry: LogEntry, long_ago: bool, state: State) -> list[LogLine]:
    when = f"Round {entry.round}" if entry.phase == "scene" else period_name(entry.phase, entry.scene, "")
    if long_ago and entry.phase == "scene":
        when = f"Ch {entry.chapter} · Sc {entry.scene} · R{entry.round}"
    lines = []
    for index, note in enumerate(entry.notes):
        names = (state.short_name(state.cards[card]) for card in note.cards if card in state.cards)
        in_part = any(name in note.text and name not in (note.public or "") for name in names)
        lines.append(
            LogLine(
                entry.action,
                entry.lines[index],
                "" if index else when,
                note.text,
                note.public,
                in_part,
                note.kind,
                entry.amended,
            )
        )
    return lines


@lru_cache(maxsize=512)
def _height(text: str, width: int) -> int:
    return metrics(12).boundingRect(QRect(0, 0, width, 9999), _WRAP, text).height() + 3


def amend_entries(desk: Desk, action: StoryAction | None) -> list[MenuEntry]:
    """Gives the two ways to put an action right. They are greyed for one that no amendment can reach."""
    change, strike = (
        partial(desk.amend_asked.emit, action.number, struck) if action else None for struck in (False, True)
    )
    why: list[MenuEntry] = [] if action else [("Out of reach: too old, struck, or from an earlier release", None)]
    return [("Change…", change if action and can_be_changed(action.command) else None), ("Strike", strike), *why]


class LogModel(QAbstractListModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.table = desk.table
        self.query = LogQuery(limit=_PAGE, struck=True, edits=False)
        self.lines: list[LogLine] = []
        self._more = False

    def _page(self, last: int | None) -> list[LogLine]:
        entries, clock = self.table.log(replace(self.query, last=last)), self.table.live.clock
        self._more = len(entries) == _PAGE and entries[-1].action > 1
        return [
            line
            for e in entries
            for line in _lines(e, (e.chapter, e.scene) != (clock.chapter, clock.scene), self.table.live)
        ]

    def load(self, last: int | None) -> None:
        self.beginResetModel()
        self.lines = self._page(last)
        self.endResetModel()

    def add_newest(self) -> int:
        entries = self.table.log(replace(self.query, first=self.lines[0].action + 1, limit=None))
        newer = [line for entry in entries for line in _lines(entry, False, self.table.live)]
        if newer:
            self.beginInsertRows(QModelIndex(), 0, len(newer) - 1)
            self.lines[:0] = newer
            self.endInsertRows()
        return len(newer)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            read = "Players were not told this." if line.public is None else f"Players read: {line.public}"
            return tip(
                f"{read}\nRight-click to star, change or strike it. Double-click to see the table as it then stood."
            )
        return line.text if role == Qt.ItemDataRole.DisplayRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._more

    def fetchMore(self, parent: Index) -> None:
        if self._more and (older := self._page(self.lines[-1].action - 1)):
            self.beginInsertRows(QModelIndex(), len(self.lines), len(self.lines) + len(older) - 1)
            self.lines += older
            self.endInsertRows()


class _LinePainter(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, _height(self._view.log.lines[index.row()].text, max(80, self._view.width() - _TEXT - 14)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        line, box, past = view.log.lines[index.row()], view.visualRect(index), view.desk.table.past
        box.setWidth(view.width() - 14)
        if line.action == past or (view.hasFocus() and view.currentIndex().row() == index.row()):
            painter.fillRect(box, ink("warn", 40) if line.action == past else ink("hover"))
        if line.when and index.row():
            painter.fillRect(box.x(), box.y(), box.width(), 1, ink("raised"))
        painter.setFont(font(11))
        painter.setPen(ink("muted"))
        if line.amended and line.when:
            painter.setPen(ink("warn"))
        painter.drawText(box.adjusted(_STAR + 2, 2, 0, 0), line.when and (line.amended.capitalize() or line.when))
        star = QRectF(box.x() + 3, box.y() + 3, 13, 13)
        if is_starred(view.desk.table.live, line):
            draw_icon(painter, "star-filled", star, "warn")
        elif option.state & QStyle.StateFlag.State_MouseOver:  # type: ignore[attr-defined, unused-ignore]
            draw_icon(painter, "star", star, "muted")
        if line.public is None or line.in_part:
            mark = QRectF(box.x() + _WHEN + 2, box.y() + 4, 11, 11)
            draw_icon(painter, "eye-off" if line.public is None else "scissors", mark, "secret")
        lettering = QFont(font(12))
        lettering.setStrikeOut(line.amended == "struck")
        painter.setFont(lettering)
        tone = "text" if not line.written else "secret" if line.public is None else "accent"
        painter.setPen(ink("muted" if line.amended == "struck" or (past and line.action > past) else tone))
        painter.drawText(box.adjusted(_TEXT, 1, 0, 0), _WRAP, line.text)


class LogView(QListView):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.log = desk, LogModel(desk)
        self._starring = False  # which leaves the log where it was scrolled to
        self.setAccessibleName("Log")
        self.setProperty("look", "bare")
        self.setModel(self.log)
        self.setItemDelegate(_LinePainter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(20)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.doubleClicked.connect(self._look_back)
        desk.table.changed.connect(self._changed)
        self.refresh()

    def _look_back(self, index: QModelIndex) -> None:
        self.desk.look_back(self.log.lines[index.row()].action)

    def selected_action(self) -> int | None:
        rows = self.selectedIndexes() if self.isVisible() else []
        return self.log.lines[rows[0].row()].action if rows else None

    def filter(self, text: str, card: int | None, edits: bool) -> None:
        self.log.query = replace(self.log.query, text=text, card=card, edits=edits)
        self.log.load(self.desk.table.past)

    def _changed(self, changes: Changes) -> None:
        """Follows a change. A player's action never takes away the line that the FM is reading."""
        bar = self.verticalScrollBar()
        if self._starring:
            self.viewport().update()
        elif not changes.elsewhere or not self.log.lines or changes.amends:
            self.refresh()
        elif self.desk.table.past is None:
            scrolled, added = bar.value(), self.log.add_newest()
            self.doItemsLayout()
            bar.setValue(scrolled and scrolled + added)

    def refresh(self) -> None:
        past, lines = self.desk.table.past, self.log.lines
        if past is not None and lines and lines[-1].action <= past <= lines[0].action:
            self.scrollTo(self.log.index(next(n for n, line in enumerate(lines) if line.action <= past)))
            self.viewport().update()
        else:
            self.log.load(past)
            self.scrollToTop()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if (index := self.indexAt(event.pos()) if by_mouse else self.currentIndex()).isValid():
            self.setCurrentIndex(index)
            line = self.log.lines[index.row()]
            words = "Take the star off" if is_starred(self.desk.table.live, line) else "Star it, for the summary"
            amend = amend_entries(self.desk, self.desk.table.story_action(line.action))
            look = "See the table as it then stood", partial(self.desk.look_back, line.action)
            pop_up(self, [*amend, None, (words, partial(self._switch_star, line)), look], event.globalPos())

    def _switch_star(self, line: LogLine) -> None:
        self._starring = self.desk.table.past is None
        try:
            switch_star(self.desk, line)
        finally:
            self._starring = False

    def _star_under(self, event: QMouseEvent) -> LogLine | None:
        index = self.indexAt(event.position().toPoint())
        on_it = index.isValid() and event.position().x() < _STAR and event.button() == Qt.MouseButton.LeftButton
        return self.log.lines[index.row()] if on_it else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if line := self._star_under(event):
            self._switch_star(line)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._star_under(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self._look_back(self.currentIndex())
        else:
            super().keyPressEvent(event)
