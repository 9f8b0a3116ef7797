"""Keeps words that are typed on after Tab from acting as shortcuts."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QTextBrowser, QWidget

from covenant_desktop.ui.widgets.buttons import ENTER

_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class TypingGuard(QObject):
    """This drops the words that are typed on a button which Tab has reached from a field, and says so.

    The FM may take the button for another field, and an H would reveal the selected foe. Enter, Escape or a click
    makes letters shortcuts again.
    """

    def __init__(self, window: QWidget, say: Callable[[str], object]) -> None:
        super().__init__(window)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._app, self._say = app, say
        self._is_on = self._has_typed = False
        app.focusChanged.connect(self._follow_the_keyboard)

    def _turn(self, on: bool) -> None:
        self._has_typed = False
        if on != self._is_on:
            self._is_on = on
            (self._app.installEventFilter if on else self._app.removeEventFilter)(self)

    def _follow_the_keyboard(self, old: QWidget | None, new: QWidget | None) -> None:
        # Buttons take the keyboard only from Tab, or from a field that is going away.
        was_typing = self._is_on or (isinstance(old, QLineEdit | QPlainTextEdit) and old.isVisible())
        self._turn(was_typing and isinstance(new, QAbstractButton | QTextBrowser) and new.window() is self.parent())

    def _is_stray(self, event: QKeyEvent) -> bool:
        if event.modifiers() & _COMMAND_KEYS:
            return False
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            return self._has_typed
        return bool(event.text() and event.text().isprintable()) or event.key() in _ERASING

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress:
            self._turn(False)
        if not isinstance(event, QKeyEvent) or not watched.isWidgetType():
            return False
        if is_stray := self._is_stray(event):
            event.accept()  # an accepted ShortcutOverride keeps a shortcut from acting
            if not self._has_typed:
                self._has_typed = True
                self._say("The keyboard is on a button, so nothing is being typed. Click a field, or press Escape.")
        if kind == QEvent.Type.KeyPress and event.key() in (*ENTER, Qt.Key.Key_Escape):
            self._turn(False)
        return is_stray
