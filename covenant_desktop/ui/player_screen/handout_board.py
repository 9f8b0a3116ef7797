"""Shows a presented handout over the scene, with the party's faces beneath it."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.map_looks import TokenLook
from covenant_desktop.ui.canvas.token_painting import paint_token
from covenant_desktop.ui.player_screen.boards import write
from covenant_desktop.ui.player_screen.sheet import Sheet
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import elided
from covenant_desktop.ui.widgets.theme import font, ink
from covenant_desktop.ui.widgets.timers import one_shot
from rules_core.players.seen import SeenHandout

FOOT = 6.0  # units, for the faces
_READING = 14  # letters a second, at which pages turn by themselves
_PICTURE_SHARE = 0.46  # of the width, beside a text


class HandoutBoard(QWidget):
    paged = Signal()  # the number of pages may have changed

    def __init__(self, screen: QWidget, pictures: Pictures) -> None:
        super().__init__(screen)
        self._pictures = pictures
        self.shown: SeenHandout | None = None
        self.sheet: Sheet | None = None
        self.unit, self.page = 13.0, 0
        self._faces: list[TokenLook] = []
        self._turning = one_shot(self, 0, self._turn_by_itself)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @property
    def pages(self) -> int:
        return self.sheet.pages if self.sheet else 1

    def present(self, handout: SeenHandout | None, faces: list[TokenLook]) -> None:
        if faces != self._faces:
            self._faces = faces
            self.update(self._foot())
        if handout != self.shown:
            self.shown, self.page = handout, 0
            self._set_text()
            self.setVisible(handout is not None)
            self.update()

    def _set_text(self) -> None:
        shown, room = self.shown, self._room().size()
        self._turning.stop()
        self.sheet = None
        if shown and (shown.text.strip() or not shown.picture):
            room.setWidth(room.width() * (1 - _PICTURE_SHARE if shown.picture else 1))
            self.sheet = Sheet(shown.name, shown.text, room, self.unit)
            self.page %= self.pages
            if self.pages > 1:
                self._turning.start(1000 * (10 + len(shown.text) // self.pages // _READING))
        self.paged.emit()

    def turn_page(self) -> None:
        """Shows the next page, or after the last the first. Pages then no longer turn by themselves."""
        self._turning.stop()
        self.page = (self.page + 1) % self.pages
        self.update()

    def _turn_by_itself(self) -> None:
        self.turn_page()
        self._turning.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.shown:
            self._set_text()

    def _foot(self) -> QRect:
        return self.rect().adjusted(0, self.height() - round(self.unit * FOOT), 0, 0)

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(self.unit * 2, self.unit * 1.2, -self.unit * 2, -self.unit * (FOOT + 1.2))

    def _paint_handout(self, painter: QPainter, shown: SeenHandout) -> None:
        unit, room, sheet = self.unit, self._room(), self.sheet
        most = (
            QSizeF(room.width() * _PICTURE_SHARE - unit * 2, room.height())
            if sheet
            else room.size() - QSizeF(0, unit * 3)
        )
        wide = min(most.width(), most.height() * 1.6) * self.devicePixelRatioF()
        picture = self._pictures.soon(shown.picture, wide, self, self.update)
        size = picture.size().toSizeF().scaled(most, Qt.AspectRatioMode.KeepAspectRatio) if picture else most
        left = room.center().x() - (size.width() / 2 if shown.picture else 0)
        if sheet:
            left -= sheet.size.width() / 2 + (unit if shown.picture else 0)
            beside = size.width() + unit * 2 if shown.picture else 0
            sheet.paint(painter, QPointF(left + beside, room.center().y() - sheet.size.height() / 2), self.page)
        box = QRectF(QPointF(left, room.top() + (most.height() - size.height()) / 2), size)
        if picture:
            painter.drawPixmap(box, picture, QRectF(picture.rect()))
        if not sheet:
            pixels = round(unit * 1.9)
            painter.setFont(font(pixels, title=True))
            painter.setPen(ink("text"))
            caption = QRectF(room.x(), box.bottom() + unit * 0.6, room.width(), unit * 3)
            painter.drawText(
                caption, Qt.AlignmentFlag.AlignCenter, elided(shown.name, room.width(), pixels, title=True)
            )

    def _paint_faces(self, painter: QPainter) -> None:
        foot = QRectF(self._foot())
        painter.fillRect(foot, ink("panel"))
        across = min(self.unit * 15, foot.width() / max(1, len(self._faces)))
        unit = min(self.unit, across / 9)
        for index, face in enumerate(self._faces):
            left, middle = foot.center().x() + (index - len(self._faces) / 2) * across, foot.center().y()
            paint_token(painter, face, QPointF(left + unit * 3, middle), unit * 2.1, self._pictures)
            line = QRectF(left + unit * 5.9, middle - unit * 1.9, across - unit * 5.9, unit * 1.7)
            write(painter, line, face.name, unit * 1.2, "accent" if face.active else "muted")
            size = unit * (1.7 if face.caption.isdigit() else 1.2)  # a word such as "incapacitated" is long
            write(painter, line.translated(0, unit * 1.9), face.caption, size, "text", title=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            if self.shown and event.rect().top() < self._foot().top():
                painter.fillRect(self.rect(), ink("ground", 110))
                self._paint_handout(painter, self.shown)
            self._paint_faces(painter)
