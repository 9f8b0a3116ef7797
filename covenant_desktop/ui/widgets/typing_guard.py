"""Keeps words that are typed on after Tab from acting as shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QTextBrowser, QWidget

from covenant_desktop.ui.widgets.buttons import ENTER

_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class TypingGuard(QObject):
    """Whoever tabs from a field to a button may think it another field, and an H would then reveal the selected foe.

    So letters do nothing there, until Enter, Escape or a click.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._app, self._is_on = app, False
        app.focusChanged.connect(self._follow_the_keyboard)

    def _turn(self, on: bool) -> None:
        if on != self._is_on:
            self._is_on = on
            (self._app.installEventFilter if on else self._app.removeEventFilter)(self)

    def _follow_the_keyboard(self, old: QWidget | None, new: QWidget | None) -> None:
        # Buttons take the keyboard only from Tab, or from a field that is going away.
        was_typing = self._is_on or (isinstance(old, QLineEdit | QPlainTextEdit) and old.isVisible())
        self._turn(was_typing and isinstance(new, QAbstractButton | QTextBrowser))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._turn(False)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_typed = (event.text() and event.text().isprintable()) or event.key() in _ERASING
            if is_typed and not event.modifiers() & _COMMAND_KEYS:
                event.accept()
                return True
            if event.key() in (*ENTER, Qt.Key.Key_Escape):
                self._turn(False)
        return False
