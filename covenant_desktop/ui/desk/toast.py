"""Shows a passing message over the map. A refusal comes with its rule and, where allowed, the FM's waiver."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from covenant_desktop.controller.campaign import Changes
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.layouts import row
from covenant_desktop.ui.widgets.text import Label
from covenant_desktop.ui.widgets.timers import one_shot
from rules_core.model.outcome import Refusal

_WAIVER = "Waive the rule for this one action"
_OFFER_MS = 30_000  # since the FM may be talking to the table


class Toast(QFrame):
    def __init__(self, desk: Desk, over: QWidget, top: Callable[[], int | None]) -> None:
        """`top` says how far down it goes. With None, that is at the foot."""
        super().__init__(over)
        self._over, self._top = over, top
        self._code = ""
        self._anyway: Callable[[], object] | None = None
        self.text = Label()
        self.why = Button("Why?", lambda: desk.rule_asked.emit(self._code), look="link")
        self.waive = Button("", self._waive)
        close = Button("", self.hide, icon="x", look="icon", name="Dismiss")
        self.setProperty("look", "float")
        self.setLayout(row((self.text, 1), self.why, self.waive, close, margin=(12, 6)))
        self._fade = one_shot(self, 0, self.hide)
        self.hide()
        desk.said.connect(self.say)
        desk.offered.connect(self.offer)
        desk.table.noticed.connect(self.say)
        desk.table.refused.connect(self._refused)
        desk.table.changed.connect(self._changed)

    def _changed(self, changes: Changes) -> None:
        if not changes.elsewhere:
            self.hide()

    def say(self, text: str, code: str = "", anyway: Callable[[], object] | None = None) -> None:
        self._code, self._anyway = code, anyway
        self.text.setText(text)
        self.why.setVisible(bool(code))
        self.waive.label("Allow it")
        self.waive.explain(_WAIVER, _WAIVER)
        self.waive.setVisible(anyway is not None)
        self.show()
        self.place()
        self._fade.start(6000 + 60 * len(text))

    def offer(self, text: str, verb: str, run: Callable[[], object]) -> None:
        self.say(text, anyway=run)
        self._fade.start(_OFFER_MS)
        self.waive.label(verb)
        self.waive.explain(verb, "")

    def _refused(self, refusal: Refusal, anyway: Callable[[], object] | None) -> None:
        code = refusal.problems[0].code
        self.say(refusal.message, "" if code in ("missing", "bad_value") else code, anyway)

    def _waive(self) -> None:
        self.hide()
        if self._anyway:
            self._anyway()

    def place(self) -> None:
        width = min(600, self._over.width() - 40)
        height = max(42, self.heightForWidth(width))
        top = self._top() or self._over.height() - height - 14
        self.setGeometry((self._over.width() - width) // 2, top, width, height)
