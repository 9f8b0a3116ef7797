"""Shows the FM every draft of a character as it fills in, with the guide to edit it and the ways to answer it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QWidget

from covenant_desktop.controller.jobs import spawn
from covenant_desktop.controller.players.drafts import Drafts, Shown, ready_characters
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.formats.pictures import portrait_of
from covenant_desktop.formats.reading import BadFile, quietly
from covenant_desktop.formats.worker import in_own_process
from covenant_desktop.presentation.card_words import dotted
from covenant_desktop.presentation.chips import Tone
from covenant_desktop.presentation.draft_words import Line
from covenant_desktop.ui.cards.open_to_players import open_ordinary_gear
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.phones.guide_view import Keyed, StepView, Tile
from covenant_desktop.ui.phones.joining import Joining
from covenant_desktop.ui.phones.second_look import SecondLook
from covenant_desktop.ui.widgets.buttons import ENTER, Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.dialogs import Dialog, ask_to_open
from covenant_desktop.ui.widgets.field_faults import note_refusal
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row, scrolling, tab_in_reading_order
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import Label, LineLabel, heading, title
from covenant_desktop.ui.widgets.unsaved import save_typing
from rules_core.making.drafts import CharacterDraft

if TYPE_CHECKING:
    from covenant_desktop.phones.host import Host

_SHEET, _START, _NONE = "Sheet", "Start", "None"  # the pages that are no step of the guide
_UNNAMED, _REMOVE_PICTURE = "New character", "Remove the picture"
_STATUS: dict[str, tuple[str, Tone]] = {
    "writing": ("Being written on a phone", "muted"),
    "sent": ("Waits for you", "warn"),
    "returned": ("Sent back", "muted"),
}
_HOW_TO_ARM = "Choose from the open gear under Gear, above, or accept and then click Arm… on the card."
_EMPTY = (
    "Nobody is making a character just now.\n\n"
    "With phones on (F4), players scan the code and choose Make a character, and their drafts fill in here. "
    "Without phones, start one yourself."
)


def _status(draft: CharacterDraft) -> tuple[str, Tone]:
    return _STATUS[draft.status] if draft.has_a_player else ("Being written here", "muted")


class _Editing:
    """This makes the guide's changes to one draft."""

    def __init__(self, dialog: "DraftsDialog", key: str) -> None:
        self._dialog, self._key = dialog, key

    def type(self, field: str, old: str, new: str) -> bool:
        return self._dialog.attempt(self._dialog.drafts.type, self._key, field, old, new)

    def add(self, listing: str, name: str) -> bool:
        return self._dialog.attempt(self._dialog.drafts.add, self._key, listing, name)


class _LineView(QWidget):
    def __init__(self, settle: Callable[[str, bool], object]) -> None:
        super().__init__()
        self._heading, self._text, self._clash, self._key = heading(""), Label(), Label(tone="warn", size=12), ""
        self._mine = Button("Keep mine", lambda: settle(self._key, False))
        self._xirs = Button("Take the player's", lambda: settle(self._key, True))
        self.setLayout(column(self._heading, self._text, self._clash, row(self._mine, self._xirs, STRETCH), gap=2))

    def present(self, line: Line) -> None:
        self._key = line.key
        self._heading.setText(line.heading.upper())
        self._text.setText(line.text)
        self._clash.say(line.clash)
        self._mine.setVisible(bool(line.clash))
        self._xirs.setVisible(line.can_insist)


class DraftsDialog(Dialog):
    """It is not modal, and nothing that a phone does changes its focus or the draft on show."""

    def __init__(self, window: QWidget, desk: Desk, host: Callable[[], "Host | None"]) -> None:
        super().__init__(window, "Characters in the making")
        self.desk, self._host, self.drafts = desk, host, Drafts(desk.table.campaign)
        self._key, self._page, self._is_mine = "", _SHEET, False
        self._seen: object = None  # what Accept would act on
        self._second_look = SecondLook(desk, self)
        self._pictures = Pictures(self._picture)
        self._list = Keyed(lambda key: Tile(partial(self.turn_to, key), 2, has_a_face=True), gap=6)
        self._pages = Keyed(self._new_page)
        self._name, self._status, self._steps = title(), LineLabel(size=12), ChipRow("Steps")
        self._fault, self._word = Label(tone="danger", size=12), TextField("A word for the player", limit=300)
        self._word.setPlaceholderText("A word for the player")
        self._back = Button("Send it back", lambda: self._answer(self.drafts.send_back, self._word.text()))
        self._accept = Button("Accept", lambda: self._answer(self._accept_it), look="primary")
        self._more = menu_button("", self._menu, "ellipsis", "icon", "More for this draft")
        begin = Button("Start one here", self._begin, icon="user-plus")
        open_gear = partial(self.attempt, open_ordinary_gear, desk)
        self._open_gear = Button("Open the ordinary gear to players", open_gear, look="link")
        self.joining, listing = Joining(desk, host), scrolling(column(self._list, STRETCH))
        left = framed(column(heading("Drafts"), (listing, 1), self.joining, self._open_gear, begin))
        left.setFixedWidth(270)
        self._body = scrolling(column(self._pages, STRETCH, margin=(4, 2)))
        foot = row((self._word, 1), self._back, self._accept, Button("Close", self.close))
        top, self._unarmed = row((self._name, 1), self._status, self._more), Label(tone="warn", size=12)
        right = column(top, self._steps, (self._body, 1), self._unarmed, self._fault, foot)
        self.setLayout(row(left, (right, 1), gap=18, margin=16))
        self.size_to(1000, 660)
        self.drafts.changes.add(lambda _: self.refresh())
        desk.table.live_changed.connect(self.refresh)
        desk.table.leaving.connect(self.close)
        self.destroyed.connect(self.drafts.close)
        self._fault.say("")
        self.joining.refresh()
        self.turn_to(next(iter(self._listed()), ""))
        self._give_the_keyboard()

    def _listed(self) -> dict[str, Shown]:
        return {key: shown for key in self.drafts.open if (shown := self.drafts.shown(key))}

    def _picture(self, sha256: str) -> bytes | None:
        return next(filter(None, (self.drafts.picture(key, sha256) for key in ("", *self.drafts.open))), None)

    def _portrait(self, sha256: str | None) -> QPixmap | None:
        return self._pictures.pixmap(sha256, 46 * self.devicePixelRatioF())

    # What the FM does

    def attempt(self, work: Callable[..., object], *arguments: object) -> bool:
        """Makes a change of the FM's own, and says why if it is refused."""
        self._is_mine = True
        try:
            work(*arguments)
        except Refused as refusal:
            note_refusal(str(refusal))
            self._fault.say(str(refusal))
            return False
        finally:
            self._is_mine = False
        self._fault.say("")
        return True

    def turn_to(self, key: str, page: str = "") -> None:
        if save_typing(self._pages):
            return
        if is_another := key != self._key:
            self._word.clear()
            self._fault.say("")
        is_mine = key in self.drafts.open and not self.drafts.open[key].has_a_player
        self._key, self._page, self._seen = key, page or ("Who" if is_mine else _SHEET), None
        self.refresh()
        self._body.verticalScrollBar().setValue(0)
        if is_another:
            self._give_the_keyboard()

    def _give_the_keyboard(self) -> None:
        """Takes the focus off the buttons, which a space in stray typing would press."""
        (view,) = self._pages.widgets.values()
        if self._word.isEnabled():
            self._word.setFocus()
        elif isinstance(view, StepView) and self._page == "Who" and not self._listed()[self._key].name:
            view.focus_first_blank()
        else:
            self.setFocus()

    def _begin(self) -> None:
        untouched = (key for key, draft in self.drafts.open.items() if not draft.has_a_player and draft.start is None)
        self.attempt(lambda: self.turn_to(next(untouched, None) or self.drafts.begin()))

    def _start_from(self, start: str | None) -> None:
        if self.attempt(self.drafts.start_from, self._key, start):
            self.turn_to(self._key, _SHEET if start else "Who")
            self._give_the_keyboard()

    def _accept_it(self, key: str) -> None:
        if self.desk.table.check_is_live():
            self.drafts.accept(key, self.desk.table.do)
            if key not in (listed := self._listed()):
                self.turn_to(min(listed, key=lambda each: self.drafts.open[each].status != "sent", default=""))

    def _answer(self, answer: Callable[..., object], *arguments: object) -> None:
        if self._second_look.is_due():
            self._fault.say("The draft changed just now, so nothing was done. Look again.")
        elif not save_typing(self._pages) and self.attempt(answer, self._key, *arguments):
            self._word.clear()

    def _choose_picture(self) -> None:
        key = self._key

        async def take(path: Path) -> None:
            try:
                self.attempt(self.drafts.set_picture, key, await in_own_process(partial(portrait_of, path), quietly))
            except BadFile as error:
                self._fault.say(str(error))

        def chosen(path: Path) -> None:
            job = spawn(take(path))
            self.finished.connect(lambda: job.cancel())

        ask_to_open(self, "Choose a picture", "Pictures (*.png *.jpg *.jpeg *.webp *.avif)", chosen)

    def _menu(self) -> list[MenuEntry]:
        host, key = self._host(), self._key
        phones: list[MenuEntry] = [
            (name, partial(self.attempt, host.making.hand_over, key, phone))
            for phone, name in (host.making.asking.items() if host else ())
            if host
        ]
        again: list[MenuEntry] = [("Drop all that is filled in", partial(self._start_from, None))]
        new: list[MenuEntry] = [("Give it to a phone that is asking", phones), ("Start again", again)]
        discard = partial(self.attempt, self.drafts.discard, key, self._word.text())
        return [*(new if self.drafts.open[key].of is None else ()), ("Discard", [("Discard it for good", discard)])]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_in_reading_order(self)
        return super().focusNextPrevChild(forwards)

    def done(self, result: int) -> None:
        save_typing(self._pages)
        self.drafts.close()
        self.desk.table.live_changed.disconnect(self.refresh)
        super().done(result)

    # Drawing

    def _new_page(self, name: str) -> QWidget:
        page, editing = name.rpartition(" ")[2], _Editing(self, self._key)
        if page == _NONE:
            return Label(_EMPTY if not self._listed() else "Choose a draft on the left.", "muted")
        if page == _SHEET:
            return Keyed(lambda _: _LineView(partial(self._answer, self.drafts.settle)), gap=2)
        if page == _START:
            starts = Keyed(lambda start: Tile(partial(self._start_from, start), 2, has_a_face=bool(start)), gap=6)
            *tiles, blank = starts.keep([*ready_characters(), ""])
            taken = self.drafts.taken(self._key)
            for tile, ((card, _), _) in zip(tiles, ready_characters().values(), strict=True):
                traits = ", ".join(trait.name for trait in card.traits)
                traits += " · chosen already" if card.name in taken else ""
                tile.present(card.name, [(card.notes, "text"), (traits, "muted")], self._portrait(card.picture))
            blank.present("A blank sheet", [("Fill in the steps in any order.", "muted")])
            return starts
        step = next(step for step in self._listed()[self._key].steps if step.title == page)
        more: list[QWidget] = []
        if step.picture is not None:
            more.append(Button("Choose a picture…", self._choose_picture, look="link"))
            more.append(Button(_REMOVE_PICTURE, self._remove_picture, look="link"))
            more[-1].setObjectName(_REMOVE_PICTURE)
        return StepView(editing, step, more)

    def _remove_picture(self) -> None:
        _Editing(self, self._key).type("picture", self._listed()[self._key].picture or "", "")

    def refresh(self) -> None:
        listed = self._listed()
        for tile, (key, each) in zip(self._list.keep(list(listed)), listed.items(), strict=True):
            draft = self.drafts.open[key]
            ticks = dotted(step.title for step in each.steps if step.done)
            about = "Changes to the sheet" if draft.of is not None else f"✓ {ticks}" if ticks else "Nothing yet"
            tile.present(
                each.name or _UNNAMED,
                [_status(draft), (about, "muted")],
                self._portrait(each.picture) or each.figure,
                key == self._key,
            )
        shown = listed.get(self._key)
        seen, self._seen = self._seen, shown
        if seen not in (None, shown) and not self._is_mine:
            self._second_look.start()
        has_a_player = bool(shown) and self.drafts.open[self._key].has_a_player
        for widget in (self._word, self._back):
            widget.setEnabled(has_a_player)
        is_reviewed = self._page == _SHEET and shown and self.drafts.open[self._key].start is not None
        unarmed = shown.unarmed if shown and is_reviewed else ""
        self._unarmed.say(unarmed and f"{unarmed} {_HOW_TO_ARM}")
        self._more.setVisible(bool(shown))
        self._open_gear.setVisible(not self.drafts.gear)
        self._accept.setEnabled(bool(shown))
        self._name.setText(shown.name or _UNNAMED if shown else "Characters in the making")
        self._status.setText(_status(self.drafts.open[self._key])[0] if shown else "")
        if shown is None or self.drafts.open[self._key].start is None:
            self._steps.present([])
            self._accept.setEnabled(False)
            self._pages.keep([f"{self._key} {_START}" if shown else f"{len(listed)} {_NONE}"])
        else:
            self._present(shown)

    def _present(self, shown: Shown) -> None:
        last = _SHEET if self.drafts.open[self._key].of is None else "Changes"
        pages = [(step.title, f"✓ {step.title}" if step.done else step.title) for step in shown.steps]
        turn = partial(self.turn_to, self._key)
        self._steps.present(
            [choice(t, page == self._page, partial(turn, page)) for page, t in [*pages, (_SHEET, last)]]
        )
        (view,) = self._pages.keep([f"{self._key} {self._page}"])
        if self._page == _SHEET:
            lines = [*shown.lines, *(Line("Still to do", problem) for problem in shown.problems)]
            for each, line in zip(view.keep(list(map(str, range(len(lines))))), lines, strict=True):
                each.present(line)
        else:
            view.present(next(step for step in shown.steps if step.title == self._page))
            if remove := view.findChild(Button, _REMOVE_PICTURE):
                remove.setVisible(bool(shown.picture))
