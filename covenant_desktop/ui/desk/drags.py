"""Dragging cards and tokens anywhere in the window: to move them, or to aim a bid."""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.chips import Tone
from covenant_desktop.presentation.map_looks import TRAY, token_of
from covenant_desktop.ui.canvas.painting import arrow_head
from covenant_desktop.ui.canvas.token_painting import paint_token
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.drag_guard import DragGuard
from covenant_desktop.ui.widgets.theme import font, ink, metrics
from rules_core.model.cards import Id, Place, Point
from rules_core.model.commands import Move
from rules_core.model.outcome import Refusal

# A token moves and a handle aims. A card from the list does whichever suits what it is over.
Purpose = Literal["move", "aim", "card"]


class Spot(NamedTuple):
    card: Id | None = None
    area: Id | None = None
    offset: Point | None = None


class Drop(NamedTuple):
    """What letting go would do."""

    label: str = ""
    tone: Tone = "muted"
    run: Callable[[Spot], object] | None = None


def label_box(pointer: QPoint, within: QRect, text: str) -> QRect:
    box = QRect(
        pointer.x() + 16, pointer.y() + 22, min(metrics(13).horizontalAdvance(text) + 24, within.width() - 8), 26
    )
    box.moveRight(min(box.right(), within.right() - 4))
    return box if box.bottom() < within.bottom() else box.translated(0, -70)


def paint_label(painter: QPainter, pointer: QPoint, within: QRect, text: str, tone: Tone) -> None:
    box = label_box(pointer, within, text)
    painter.setPen(QPen(ink("ground"), 2))
    painter.setBrush(ink(tone))
    painter.drawRoundedRect(box, 13, 13)
    painter.setPen(ink("on_tone"))
    painter.setFont(font(13))
    painter.drawText(
        box, Qt.AlignmentFlag.AlignCenter, metrics(13).elidedText(text, Qt.TextElideMode.ElideRight, box.width() - 16)
    )


class CardDrags(QWidget):
    """A clear sheet over the window. Whichever widget has the mouse passes it the pointer, in global pixels."""

    aiming = Signal(object)  # the actor, or None when it is over

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self.desk = desk
        self.ids: tuple[Id, ...] = ()
        self.outcome = Drop()
        self.purpose: Purpose = "move"
        self._zones: list[tuple[QWidget, Callable[[QPoint], Spot | None]]] = []
        self._origin = self._pointer = QPoint()
        self._over: Spot | None = None
        self._aims = False
        self._painted = QRegion()
        self._guard = DragGuard(self, self.cancel)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        desk.table.changed.connect(self.cancel)

    @property
    def active(self) -> bool:
        return bool(self.ids)

    def add_zone(self, widget: QWidget, spot_at: Callable[[QPoint], Spot | None]) -> None:
        self._zones.append((widget, spot_at))

    def begin(self, purpose: Purpose, ids: tuple[Id, ...], origin: QPoint) -> None:
        if not self.desk.table.check_is_live():
            return
        self.setGeometry(self.window().rect())
        self.ids, self.purpose, self._origin = ids, purpose, self.mapFromGlobal(origin)
        self._over, self._aims, self._painted = Spot(card=-1), purpose == "aim", QRegion()
        self._guard.watch(True)
        self.raise_()
        self.show()
        if purpose == "aim" or (
            purpose == "card" and len(ids) == 1 and self.desk.table.state.cards[ids[0]].is_character
        ):
            self.aiming.emit(ids[0])

    def cancel(self) -> None:
        if self.active:
            self.ids = ()
            self._guard.watch(False)
            self.hide()
            if self.purpose != "move":
                self.aiming.emit(None)

    def spot_under(self, pointer: QPoint) -> Spot:
        for widget, spot_at in self._zones:
            if widget.isVisible() and widget.rect().contains(local := widget.mapFromGlobal(pointer)):
                return spot_at(local) or Spot()
        return Spot()

    def follow(self, pointer: QPoint) -> None:
        spot, self._pointer = self.spot_under(pointer), self.mapFromGlobal(pointer)
        if spot._replace(offset=None) != self._over:
            self._over = spot._replace(offset=None)
            self._aims = self.purpose == "aim" or self._card_aims(spot)
            self.outcome = self._aim(spot) if self._aims else self._carry(spot)
        shapes = QRegion(QRect(self._pointer, self._pointer).adjusted(-34, -34, 34, 34))
        if self._aims:
            # Piece by piece: the box around a long arrow is most of the map.
            arrow = self._arrow()
            for start, end in pairwise(arrow.pointAtPercent(step / 6) for step in range(7)):
                shapes += QRectF(start, end).normalized().toAlignedRect().adjusted(-9, -9, 9, 9)
        shapes += label_box(self._pointer, self.rect(), self.outcome.label).adjusted(-2, -2, 2, 2)
        self.update(shapes + self._painted)
        self._painted = shapes

    def drop(self, pointer: QPoint) -> None:
        self.follow(pointer)
        run, spot = self.outcome.run, self.spot_under(pointer)
        self.cancel()
        if run:
            run(spot)

    def _card_aims(self, spot: Spot) -> bool:
        cards = self.desk.table.state.cards
        if self.purpose != "card" or spot.card is None or spot.card in self.ids or len(self.ids) > 1:
            return False
        boards = not cards[spot.card].is_character and cards[spot.card].form in ("vehicle", "building")
        return cards[self.ids[0]].is_character and not boards

    def _aim(self, spot: Spot) -> Drop:
        from rules_core.bids.proposals import aim_at_area, aim_at_card

        state, actor = self.desk.table.state, self.ids[0]
        if spot.card is not None:
            aim = aim_at_card(state, actor, spot.card)
            # Even an illegal drop opens the bid, since a rally has no reach and the FM may waive the rest.
            tone: Tone = "danger" if not aim.legal else "warn" if "Mobile" in aim.text else "accent"
            return Drop(aim.text, tone, lambda at: self.desk.aimed.emit(actor, at.card, None))
        if spot.area not in (None, TRAY) and (aim := aim_at_area(state, actor, spot.area or TRAY)).legal:
            return Drop(aim.text, "accent", lambda at: self.desk.aimed.emit(actor, None, at.area))
        return Drop("Let go over a target, or here to cancel")

    def _carry(self, spot: Spot) -> Drop:
        state = self.desk.table.state
        ids = state.outermost(self.ids)
        first = state.cards[ids[0]]
        who = first.name if len(ids) == 1 else f"{len(ids)} cards"
        holder = None if spot.card is None or spot.card in self.ids else state.cards[spot.card]

        def move(at: Spot) -> Move:
            place = Place(holder=holder.id) if holder else Place(at.area, spot=at.offset) if at.area else Place()
            return Move(tuple((card_id, place) for card_id in ids))

        if holder is None and spot.area is None:
            return Drop("Let go over an area or a holder, or here to cancel")
        if isinstance(refusal := self.desk.table.preview(move(spot)), Refusal):
            return Drop(refusal.message, "danger")
        if holder is None:
            label = f"Move {who} to {state.areas[spot.area].name}" if spot.area else f"Take {who} off the map"
            if not spot.area and all(state.cards[card_id].place == Place() for card_id in ids):
                return Drop("Already off the map")
        elif holder.is_character:
            label = f"{holder.name} carries {who}" if first.is_character else f"Give {who} to {holder.name}"
        else:
            label = f"Put {who} in {holder.name}"
        return Drop(label, "link", lambda at: self.desk.table.do(move(at)))

    def _arrow(self) -> QPainterPath:
        line = QLineF(QPointF(self._origin), QPointF(self._pointer))
        path = QPainterPath(line.p1())
        bow = QLineF.fromPolar(
            min(70, line.length() / 5), line.angle() + (90 if line.dx() > 0 or line.dy() > abs(line.dx()) else -90)
        )
        path.quadTo(line.center() + bow.p2(), line.p2())
        return path

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.active or self._painted.isEmpty():
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._aims:
                arrow, colour = self._arrow(), ink("accent" if self.outcome.tone == "muted" else self.outcome.tone)
                painter.strokePath(arrow, QPen(colour, 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                heading = arrow.angleAtPercent(1)
                tip = QLineF.fromPolar(5, heading).translated(QPointF(self._pointer)).p2()
                painter.drawPolygon(arrow_head(tip, heading, 18))
            else:
                state = self.desk.table.state
                painter.setOpacity(0.85)
                look = token_of(state, state.cards[self.ids[0]])
                paint_token(painter, look, QRectF(QRect(self._pointer, self._pointer)).center(), 20, self.desk.pictures)
                painter.setOpacity(1)
            paint_label(painter, self._pointer, self.rect(), self.outcome.label, self.outcome.tone)
