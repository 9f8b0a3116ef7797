"""Shows who asks to join inside the drafts' window, since that covers the list of requests."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFrame

from covenant_desktop.phones.host import Host
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.phones.requests import WaitingRow, joining_entries
from covenant_desktop.ui.phones.second_look import SecondLook
from covenant_desktop.ui.widgets.buttons import Button, Handler
from covenant_desktop.ui.widgets.layouts import STRETCH, clear, column, row
from covenant_desktop.ui.widgets.text import Label


class Joining(QFrame):
    """This shows one phone at a time, and keeps to it until it is answered or leaves."""

    def __init__(self, desk: Desk, host: Callable[[], Host | None]) -> None:
        super().__init__()
        self._desk, self._host, self._second_look = desk, host, SecondLook(desk, self)
        self._shown: WaitingRow | None = None
        self._more, self._heading = Label(tone="muted", size=11), Label(tone="warn", bold=True)
        self._detail, self._answers = Label(tone="muted", size=12), column(gap=3)
        self.setProperty("look", "box")
        self.setLayout(column(self._more, self._heading, self._detail, self._answers, gap=3, margin=10))

    def _if_seen(self, run: Handler) -> None:
        if not self._second_look.is_due():
            run()

    @Slot()
    def refresh(self) -> None:
        host, was = self._host(), self._shown
        waiting = joining_entries(self._desk, host) if host else []
        self._shown = shown = next((e for e in waiting if was and e.about == was.about), next(iter(waiting), None))
        self.setVisible(shown is not None)
        if host is None or shown is None:
            return
        self._more.say(f"{len(waiting)} phones wait" if waiting[1:] else "")
        self._heading.say(shown.heading)
        self._detail.say(shown.detail)
        if was is None or was.meaning != shown.meaning:
            if host.inbox.is_a_phones_doing:
                self._second_look.start()
            self._offer(shown)

    def _offer(self, shown: WaitingRow) -> None:
        clear(self._answers)
        looks = ["primary", *["link"] * (len(shown.buttons) - 2), ""]
        yes, *others, no = (
            Button(text, partial(self._if_seen, run), look=look)
            for (text, run), look in zip(shown.buttons, looks, strict=True)
        )
        for line in (*([each] for each in others), [yes, no]):
            self._answers.addLayout(row(*line, STRETCH))
            for button in line:
                button.show()
