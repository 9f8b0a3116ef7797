"""Provides buttons and menus. A double click on a button acts once."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, SignalInstance, Slot
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QPushButton, QWidget

from covenant_desktop.ui.widgets.icons import icon as themed_icon
from covenant_desktop.ui.widgets.text import elided, literal, tip

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

Handler = Callable[[], object]


def finish_typing() -> None:
    """Saves the field that the cursor is in. A click has to do so, since buttons leave the cursor where it is."""
    if save := getattr(QApplication.focusWidget(), "save", None):
        save()


class _Follower(QObject):
    """Lets a plain function listen to a signal only for as long as a widget lives."""

    def __init__(self, parent: QObject, handler: Handler) -> None:
        super().__init__(parent)
        self._handler = handler

    @Slot()
    def call(self) -> None:
        self._handler()


def _beside(icon: str, text: str) -> str:
    """Gives a button's text, with a space before it if there is an icon, since Qt leaves too little room."""
    return literal(f" {text}" if icon and text else text)


class Button(QPushButton):
    """A button runs its handler on a click. `look` is one of the style sheet's: primary, danger, link or icon."""

    def __init__(
        self, text: str, run: Handler | None = None, *, icon: str = "", look: str = "", name: str = ""
    ) -> None:
        super().__init__(_beside(icon, text))
        self._icon = ""
        self._run = run
        self.setProperty("look", look)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.explain(name or text, name)
        self.show_icon(icon)
        self.clicked.connect(self._clicked)

    @Slot()
    def _clicked(self) -> None:
        finish_typing()
        if self._run:
            self._run()

    def explain(self, name: str, hint: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))

    def label(self, text: str, width: int = 220) -> None:
        self.setText(_beside(self._icon, elided(text, width)))

    def show_icon(self, name: str) -> None:
        self._icon = name
        if name:
            tone = {"primary": "on_tone", "danger": "danger", "link": "link"}.get(self.property("look"), "text")
            self.setIcon(themed_icon(name, tone if self.isEnabled() else "edge"))

    def follow(self, signal: SignalInstance, handler: Handler) -> None:
        signal.connect(_Follower(self, handler).call)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.EnabledChange):
            self.show_icon(self._icon)
        super().changeEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class Tick(QCheckBox):
    """A tick is a check box whose `on_click` hears only the FM's own clicks, never `setChecked`."""

    def __init__(self, text: str, on_click: Callable[[bool], object] | None = None, checked: bool = False) -> None:
        super().__init__(literal(text))
        self._on_click = on_click
        self.setAccessibleName(text)
        self.setChecked(checked)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._clicked)

    @Slot()
    def _clicked(self) -> None:
        checked = self.isChecked()
        finish_typing()
        if self._on_click:
            self._on_click(checked)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


# A label with what it does (None: greyed out) or with a submenu; an action of the registry; or None, a separator.
MenuEntry = tuple[str, "Handler | list[MenuEntry] | None"] | QAction | None


def fill_menu(menu: QMenu, entries: Iterable[MenuEntry]) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QAction):
            menu.addAction(entry)
        elif isinstance(entry[1], list):
            submenu = menu.addMenu(literal(entry[0]))
            submenu.setEnabled(bool(entry[1]))
            fill_menu(submenu, entry[1])
        else:
            # PySide never frees the wrapper of an action that `addAction(text)` made, once its signal is used.
            action = QAction(literal(entry[0]), menu)
            menu.addAction(action)
            action.setEnabled(entry[1] is not None)
            if entry[1] is not None:
                action.triggered.connect(_Follower(action, entry[1]).call)


def pop_up(anchor: QWidget, entries: Iterable[MenuEntry], at: QPoint | None = None) -> QMenu:
    """Opens a menu below `anchor`, or at a global position. The window owns it, as its choice may remove the anchor."""
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, entries)
    if menu.isEmpty():  # newer Qt would not show it, and the button would seem dead
        fill_menu(menu, [("Nothing to choose from yet", None)])
    menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft()) if at is None else at)
    return menu


def menu_button(
    text: str, entries: Callable[[], Iterable[MenuEntry]], icon: str = "", look: str = "", name: str = ""
) -> Button:
    button = Button(text, lambda: pop_up(button, entries()), icon=icon, look=look, name=name)
    return button
