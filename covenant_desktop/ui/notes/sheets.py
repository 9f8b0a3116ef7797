"""Shows the thing that is open in the Notes tab: a note, a campaign page or a handout."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.chips import FM_ONLY
from covenant_desktop.presentation.markdown import literal
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.note_box import NoteBox
from covenant_desktop.ui.notes.handing_out import PresentButton, giving_menu, receivers, who_has
from covenant_desktop.ui.notes.subjects import note_of, save_note
from covenant_desktop.ui.notes.thumbnail import Thumbnail
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, toggle
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import column, row
from covenant_desktop.ui.widgets.text import LineLabel, heading
from covenant_desktop.ui.widgets.theme import font
from rules_core.model.cards import Id
from rules_core.model.commands import GiveHandout, WithdrawHandout
from rules_core.model.game_time import period_name
from rules_core.model.limits import MAX_HANDOUT, MAX_PAGE
from rules_core.model.state import STORED_KINDS
from rules_core.model.writings import Handout, Page
from rules_core.play.places import name_of
from rules_core.prepare.commands import Delete

_TITLE_SIZE = 17


class Sheet(QWidget):
    """A sheet shows one thing, and is made anew for the next, so that what is typed stays with its own."""

    lists_share = 0.36  # of the tab's height, which a long text leaves to the lists under it

    def __init__(self, desk: Desk, thing: Id, box: NoteBox) -> None:
        super().__init__()
        self.desk, self.thing, self.box = desk, thing, box
        self.subject = "notes", thing  # under which refused text waits
        self.about = LineLabel(tone="secret", size=11)
        self._switch = Button("", self._toggle, look="link")
        box.toggled.connect(self._name_the_switch)
        self._name_the_switch()

    def _name_the_switch(self) -> None:
        words, icon = ("Done", "check") if self.box.editing else ("Edit", "pencil")
        self._switch.show_icon(icon)
        self._switch.label(words)
        self._switch.setAccessibleName("Done editing" if self.box.editing else "Edit the text")

    def _toggle(self) -> None:
        (self.box.finish if self.box.editing else self.box.edit)()

    def start_writing(self) -> None:
        self.box.edit()

    def refresh(self) -> None:
        raise NotImplementedError


class NoteSheet(Sheet):
    """Shows the FM notes of a scene, a plan, an area or a card."""

    def __init__(self, desk: Desk, thing: Id) -> None:
        hint = "What happens here, what to read aloud, and who is there"
        super().__init__(desk, thing, NoteBox(desk, partial(save_note, desk, thing), "Note", hint, whole=True))
        self.title = LineLabel(size=_TITLE_SIZE, title=True)
        self.setLayout(column(self.title, row((self.about, 1), self._switch), self.box, gap=3))

    def refresh(self) -> None:
        state = self.desk.table.state
        clock, thing = state.clock, state.thing(self.thing)
        self.title.setText(name_of(state, thing) if thing else period_name("scene", clock.scene, clock.title))
        kind = "this scene" if thing is None or self.thing == clock.plan else STORED_KINDS[type(thing)].noun
        self.about.setText(f"{kind.capitalize()} · {FM_ONLY}")
        self.box.present(self.thing, note_of(state, self.thing))


class _Writing(Sheet):
    """A page or a handout has a title to edit, and a menu."""

    def __init__(self, desk: Desk, thing: Id, box: NoteBox, kind: type[Page] | type[Handout]) -> None:
        super().__init__(desk, thing, box)
        self.title = TextField("Title", lambda name: desk.table.edit(kind, thing, lambda old: replace(old, name=name)))
        self.title.setProperty("look", "title")
        self.title.setFont(font(_TITLE_SIZE, title=True))
        self.title.returnPressed.connect(self._after_the_title)
        more = menu_button("", self._menu, "ellipsis", "icon", f"More for this {STORED_KINDS[kind].noun}")
        self._top = column(self.title, row((self.about, 1), self._switch, more, gap=0), gap=0)

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Has Tab lead from the title to a text that is still to be written."""
        if onward and self.title.hasFocus() and not self._text():
            self.box.edit()
            return True
        return super().focusNextPrevChild(onward)

    def _text(self) -> str:
        raise NotImplementedError

    def _after_the_title(self) -> None:
        if self._text():
            self.desk.focus_asked.emit("map")
        else:
            self.box.edit()

    def start_writing(self) -> None:
        if self._text():
            self.box.edit()
        else:
            self.title.setFocus()
            self.title.selectAll()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(f"# {literal(self.title.text())}\n\n{self._text()}".strip() + "\n")
        self.desk.said.emit("The title and the text are copied, as Markdown.")

    def _menu(self) -> list[MenuEntry]:
        return [("Copy as Markdown", self._copy), None, ("Delete", partial(self.desk.table.do, Delete((self.thing,))))]


class PageSheet(_Writing):
    def __init__(self, desk: Desk, page: Id) -> None:
        save = partial(save_note, desk, page)
        box = NoteBox(desk, save, "Page's text", "A plot, a faction or a clue", whole=True, limit=MAX_PAGE)
        super().__init__(desk, page, box, Page)
        self.about.setText(f"Page · {FM_ONLY}")
        self.setLayout(column(self._top, self.box, gap=3))

    def _text(self) -> str:
        return self.desk.table.state.pages[self.thing].text

    def refresh(self) -> None:
        self.title.present(self.desk.table.state.pages[self.thing].name)
        self.title.setReadOnly(self.desk.table.past is not None)
        self.box.present(self.thing, self._text())


class HandoutSheet(_Writing):
    """Shows who has a handout, the FM's own notes, and what players will get."""

    lists_share = 0.1

    def __init__(self, desk: Desk, handout: Id) -> None:
        self._edit = desk.table.editor(Handout, handout)
        box = NoteBox(
            desk,
            lambda text: self._edit(lambda old: replace(old, text=text)),
            "Handout's text",
            "A letter, a map's legend or a message",
            whole=True,
            secret=False,
            limit=MAX_HANDOUT,
        )
        super().__init__(desk, handout, box, Handout)
        box.view.setProperty("look", "paper")
        self.picture, self.holders = Thumbnail(desk.pictures), ChipRow("Who has it")
        self.picture.setFixedHeight(140)
        self.button = PresentButton(desk, "primary")
        give = menu_button("Give to…", partial(giving_menu, desk, handout), "user-plus")
        self.fm_notes = NoteBox(desk, partial(save_note, desk, handout), "Notes on the handout", whole=True)
        self.fm_notes.view.setProperty("look", "secret")
        private = column(heading(f"Notes · {FM_ONLY}", "secret"), self.fm_notes, gap=2)
        public = column(heading("What the players get"), self.picture, box, gap=2)
        # The text grows as it is edited. Were the notes below it, a click meant for them would put a secret in it.
        self.setLayout(column(self._top, row((self.button, 1), (give, 1)), self.holders, private, public))
        for field in (self.title, box.field):
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leaves Ctrl+V to the window while there is a picture to paste, and no text."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        held = QGuiApplication.clipboard().mimeData() if event.matches(QKeySequence.StandardKey.Paste) else None
        return held is not None and held.hasImage() and not held.hasText()

    def _text(self) -> str:
        return self.desk.table.state.handouts[self.thing].text

    def start_writing(self) -> None:
        if self.desk.table.state.handouts[self.thing].summary_of is None:
            super().start_writing()
        else:  # a summary has its title already
            self.box.edit()

    def _menu(self) -> list[MenuEntry]:
        remove = partial(self._edit, lambda old: replace(old, picture=None))
        return [
            ("Choose a picture…", partial(self.desk.actions.run, "handouts.picture")),
            ("Remove the picture", remove if self.desk.table.state.handouts[self.thing].picture else None),
            None,
            ("Print…", partial(self.desk.print_asked.emit, self.thing)),
            *super()._menu(),
        ]

    def refresh(self) -> None:
        table = self.desk.table
        state, handout = table.state, table.state.handouts[self.thing]
        self.title.present(handout.name)
        self.title.setReadOnly(table.past is not None)
        self.about.tone = "muted" if handout.holders else "secret"
        self.about.setText(f"{'Handout' if handout.summary_of is None else 'Summary'} · {who_has(state, handout)}")
        self.button.show_for(state, handout)
        offers = []
        for card in receivers(state, handout):
            has = card.id in handout.holders
            command = (WithdrawHandout if has else GiveHandout)(handout.id, (card.id,))
            offers.append(toggle(card.name, has, partial(table.do, command), "Withdraw it" if has else "Give it"))
        self.holders.present(offers)
        self.picture.present(handout.picture)
        self.picture.setVisible(handout.picture is not None)
        self.box.present(self.thing, handout.text)
        self.fm_notes.present(self.thing, handout.fm_notes)


def sheet_for(desk: Desk, thing: Id) -> Sheet:
    if thing in desk.table.state.handouts:
        return HandoutSheet(desk, thing)
    return PageSheet(desk, thing) if thing in desk.table.state.pages else NoteSheet(desk, thing)
