"""Shows the turn order as chips. Drag one between two others to reorder, or onto one to share its place."""

from bisect import bisect
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from covenant_desktop.controller.campaign import Changes
from covenant_desktop.presentation.chips import ChipLook, Tone
from covenant_desktop.presentation.map_looks import face_of
from covenant_desktop.ui.canvas.turn_chips import Placed, Turn, full_length, in_one_line, paint_turn
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.timeline.strip import Strip
from covenant_desktop.ui.widgets.buttons import ENTER, MenuEntry, pop_up
from covenant_desktop.ui.widgets.drag_guard import DragGuard, has_dragged
from covenant_desktop.ui.widgets.text import tip
from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.cards import Id
from rules_core.model.commands import SetOrder
from rules_core.model.derived import Derived
from rules_core.model.game_time import Order, grouped, moved
from rules_core.model.names import group_name
from rules_core.model.state import State, takers, turn_to_come, yet_to_act
from rules_core.players.sight import EVERYONE, sees

_SIZE = 13
_MARGIN = 3
_WIDER_THAN_ANY_SCREEN = 100  # turns
_HOW = "Drag to reorder, or onto another to share a turn. Right-click for more."


def _turn(state: State, place: tuple[Id, ...]) -> Turn:
    cards = [state.cards[who] for who in place]
    active, waiting = any(who in state.clock.has_the_turn for who in place), yet_to_act(state, place)
    can_act = turn_to_come(state, place)
    name = group_name([card.name for card in cards])
    if active and waiting:
        name += f" · {len(waiting)} to act"
    secret = not any(sees(state, EVERYONE, card) for card in cards)
    tone: Tone = "secret" if secret else "accent" if active else "text" if can_act else "muted"
    hint = "now" if active else "yet to act" if can_act else "cannot act" if waiting else "has acted"
    chip = ChipLook(name, tone, active, not takers(state, place), hint)
    return Turn(chip, face_of(state, cards[0]), len(cards), can_act)


class TurnOrder(Strip):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.chips: list[Placed] = []
        self._turns: list[Turn] = []
        self._full_length = 0
        self._derived = Derived(State())
        self._current = 0  # for the keyboard
        self._pressed: tuple[int, QPoint] | None = None
        self._dragged_to: int | None = None
        self._guard = DragGuard(self, self._cancel)
        self.setAccessibleName("Turn order")
        self.setFixedHeight(32)
        desk.table.changed.connect(self._changed)
        self.refresh()

    @property
    def order(self) -> Order:
        return self.desk.table.state.clock.order

    def sizeHint(self) -> QSize:
        return QSize(self._full_length, 32)

    def _changed(self, changes: Changes) -> None:
        if not changes.elsewhere or self._derived.source.clock.order != self.order:
            self._cancel()
        self.refresh()

    def refresh(self) -> None:
        self._derived.follow(self.desk.table.state)
        if (turns := self._derived.each(_turn, self.order)) == self._turns:
            return
        self._turns = turns
        self.setAccessibleDescription(", ".join([f"{turn.chip.text} ({turn.chip.hint})" for turn in turns]))
        if self._full_length != (length := full_length(turns[:_WIDER_THAN_ANY_SCREEN], _SIZE) + 2 * _MARGIN):
            self._full_length = length
            self.updateGeometry()
        self._current = min(self._current, max(0, len(self._turns) - 1))
        self.resizeEvent(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.chips = in_one_line(self._turns, self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0), _SIZE)
        self.length = self.chips[-1].box.right() + 1 + _MARGIN if self.chips else 0
        self.keep_in_view(next((each.box for each in self.chips if each.turn.chip.filled), QRect()))

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        index = self._index_at(event.x())
        chip = None if index is None else self._turns[index].chip
        QToolTip.showText(event.globalPos(), tip(f"{chip.text}: {chip.hint}\n{_HOW}" if chip else ""), self)
        return True

    def _set(self, order: Order) -> None:
        if order != self.order:
            self.desk.table.do(SetOrder(order))

    def _index_at(self, x: int) -> int | None:
        return next(
            (n for n, (_, box, _, _) in enumerate(self.chips) if box.left() <= x + self.offset <= box.right()), None
        )

    def _landing(self, x: int) -> tuple[int, bool]:
        """Says where a drop lands, as (index, onto): a chip's middle third is onto it; elsewhere is before `index`."""
        for index, (_, box, _, _) in enumerate(self.chips):
            along = (x + self.offset - box.left()) / box.width()
            if along < 2 / 3:
                return index, along > 1 / 3
        return len(self.chips), False

    def _cancel(self) -> None:
        self._guard.watch(False)
        if self._dragged_to is not None:
            self.update()
        self._pressed = self._dragged_to = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (index := self._index_at(at.x())) is not None:
            self._pressed = index, at

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed and (self._dragged_to is not None or has_dragged(self._pressed[1], at)):
            self._guard.watch(True)
            self._dragged_to = at.x()
            self.scroll_to(self.offset + (12 if at.x() > self.width() else -12 if at.x() < 0 else 0))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, order = self._pressed, self._dragged_to is not None, self.order
        self._cancel()
        if pressed and not dragged:
            self.desk.select(order[pressed[0]])
        elif pressed and abs(event.position().y() - 16) < 60:
            index, onto = self._landing(round(event.position().x()))
            if not onto:
                self._set(moved(order, pressed[0], index))
            elif index != pressed[0]:
                self._set(grouped(order, order[index] + order[pressed[0]]))

    def _menu(self, index: int) -> list[MenuEntry]:
        order, place = self.order, self.order[index]
        before, after = order[:index], order[index + 1 :]
        return [
            ("Earlier", partial(self._set, moved(order, index, index - 1)) if before else None),
            ("Later", partial(self._set, moved(order, index, index + 2)) if after else None),
            ("Share the turn before", partial(self._set, grouped(order, before[-1] + place)) if before else None),
            (
                "Split the group",
                partial(self._set, (*before, *((who,) for who in place), *after)) if place[1:] else None,
            ),
            None,
            ("Take out of the order", partial(self._set, before + after)),
        ]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self._index_at(event.x()) if event.reason() == QContextMenuEvent.Reason.Mouse else self._current
        if index is not None and self.chips:
            pop_up(self, self._menu(index), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()), 0)
        if step and 0 <= self._current + step < len(self.chips):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self._set(moved(self.order, self._current, self._current + (2 if step > 0 else -1)))
            self._current += step
            self.keep_in_view(self.chips[self._current].box)
        elif event.key() in ENTER and self.chips:
            pop_up(self, self._menu(self._current))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.offset, 0)
            first, stop = (
                bisect(self.chips, self.offset + x, key=lambda chip: chip.box.left())
                for x in (event.rect().left(), event.rect().right() + 2)
            )
            for index in range(max(0, first - 1), stop):
                lifted = self._dragged_to is not None and self._pressed and self._pressed[0] == index
                painter.setOpacity(0.35 if lifted else 1)
                paint_turn(painter, self.chips[index], self.desk.pictures)
            painter.setOpacity(1)
            painter.setPen(QPen(ink("text"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            index, onto = (self._current, True) if self._dragged_to is None else self._landing(self._dragged_to)
            if self.chips and onto and (self.hasFocus() or self._dragged_to is not None):
                painter.drawRoundedRect(QRectF(self.chips[index].box).adjusted(-1, -1, 1, 1), 15, 15)
            elif not onto:
                x = self.chips[index].box.left() - 2 if index < len(self.chips) else self.length - 3
                painter.drawLine(x, 1, x, 31)
            self.paint_fades(painter)
