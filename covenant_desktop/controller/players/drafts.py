"""Keeps the drafts of characters in the campaign, apart from its history. The window and the phones each open one."""

import base64
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from covenant_desktop.controller.campaign import Campaign, Commit, FileTrouble, asset_id
from covenant_desktop.controller.commits import Subscribers
from covenant_desktop.controller.players.open_gear import GEAR, open_gear
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.presentation.draft_words import Line, change_lines, item_words, sheet_lines, unarmed_words
from covenant_desktop.resources import resource
from rules_core.making import drafts, guide
from rules_core.making.drafts import BLANK, CharacterDraft
from rules_core.making.ready import READY
from rules_core.making.sheet_fields import Sheet, sheet_of
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Command
from rules_core.model.emblems import Figure, figure_of
from rules_core.model.names import listed, one_line
from rules_core.model.outcome import Refusal
from rules_core.model.tidying import BadValue

MAX_DRAFTS = 12  # of new characters at a time; as many that have ended are remembered
_DRAFT, _PORTRAIT = "draft:", "portrait:"
_ENDED = ("accepted", "discarded")
_UNDONE = "The FM has undone accepting your draft."


@dataclass(frozen=True)
class Kept:
    """This is a draft as it is stored. It counts as accepted for as long as its action stands."""

    draft: CharacterDraft
    number: int = 0  # orders the drafts
    first_name: str = ""  # of the character whom it changes, since an undo can give that id to another card
    action: tuple[int, str] | None = None  # the number and the label
    made: Id | None = None  # the new character
    told: bool = False  # its player knows how it ended
    left_out: tuple[str, ...] = ()  # the headings of the changes that gave way to the FM's since it was sent


@dataclass(frozen=True)
class Shown:
    """This is all that the window and a phone draw of a draft that has not ended."""

    name: str
    picture: str | None
    figure: Figure  # for want of a picture
    steps: tuple[guide.Step, ...]
    lines: list[Line]  # the whole of a new character, or else the changes
    problems: list[str]
    unarmed: str  # says so, if a new character has no weapon


_KEPT = TypeAdapter(Kept)


@cache
def ready_characters() -> dict[str, tuple[Sheet, bytes]]:
    """Gives each ready character, and xir portrait, by name."""
    portraits = ((sheet, resource(f"ready/{sheet.card.name.lower()}.png").read_bytes()) for sheet in READY)
    return {s.card.name: (s._replace(card=replace(s.card, picture=asset_id(p))), p) for s, p in portraits}


class Drafts:
    """A method that cannot do as it is asked raises Refused, and then nothing has changed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.changes: Subscribers[str] = Subscribers()  # with the draft's key, or none for the gear
        self.gear: tuple[Card, ...] = ()
        self.all: dict[str, Kept] = {}  # oldest first, each as it stands now
        self.open: dict[str, CharacterDraft] = {}  # those that have not ended
        self._stored: dict[str, Kept] = {}
        self._last_accepted = 0
        self._shown: dict[str, tuple[object, Shown]] = {}
        self._subscriptions = campaign.subscribe_to_player_texts(self._read), campaign.subscribe_early(self._committed)
        self._read(GEAR)
        self._read(_DRAFT)

    def close(self) -> None:
        for stop in self._subscriptions:
            stop()

    # Reading

    def _read(self, key: str) -> None:
        with suppress(FileTrouble):  # the next save says so
            if key.startswith(GEAR):
                self.gear = open_gear(self.campaign)
                self.changes.tell("")
            elif key.startswith(_DRAFT):
                texts = self.campaign.player_texts(key)
                self._stored.pop(key, None)
                for each, text in texts.items():
                    with suppress(ValidationError):
                        self._stored[each] = _KEPT.validate_json(text)
                self._follow(key)

    def _committed(self, _: Commit) -> None:
        if self.campaign.head <= self._last_accepted:
            with suppress(FileTrouble):
                self._follow("")

    def _standing(self, kept: Kept) -> Kept:
        if kept.action and self.campaign.label_of(kept.action[0]) == kept.action[1]:
            left_out = listed(f"“{heading}”" for heading in kept.left_out)
            word = f"all but {left_out}, which the FM had changed too." if kept.left_out else ""
            return replace(kept, draft=replace(kept.draft, status="accepted", word=word))
        word = _UNDONE if kept.action else kept.draft.word
        return replace(kept, draft=replace(kept.draft, word=word), action=None, made=None, told=False)

    def _follow(self, key: str) -> None:
        stored = sorted(self._stored.items(), key=lambda pair: pair[1].number)
        self.all = {each: self._standing(kept) for each, kept in stored}
        self.open = {each: kept.draft for each, kept in self.all.items() if kept.draft.status not in _ENDED}
        self._shown = {each: shown for each, shown in self._shown.items() if each in self.open}
        self._last_accepted = max((kept.action[0] for _, kept in stored if kept.action), default=0)
        self.changes.tell(key)

    def is_of(self, key: str, who: Id) -> bool:
        kept = self.all[key]
        with suppress(FileTrouble):
            return kept.draft.of == who and kept.first_name == self.campaign.first_name_of(who)
        return False

    def _sheet(self, key: str) -> Sheet | None:
        if (draft := self.open.get(key)) is None:
            return None
        if draft.of is None:
            return ready[0] if (ready := ready_characters().get(draft.start or "")) else BLANK
        return sheet_of(self.campaign.state, draft.of) if self.is_of(key, draft.of) else None

    def shown(self, key: str) -> Shown | None:
        """Describes a draft, with the same object until it changes. One of a character who is away has none."""
        if (sheet := self._sheet(key)) is None:
            return None
        draft, kept = self.open[key], self._shown.get(key)
        if kept is None or kept[0] != (draft, sheet, self.gear):
            made = drafts.result_of(draft, sheet, self.gear)
            steps = guide.guide_of(draft, sheet, self.gear, item_words)
            lines = sheet_lines(made) if draft.of is None else change_lines(draft, sheet)
            problems = drafts.problems(made) if lines or draft.of is None else ["Nothing is changed yet."]
            name = one_line((made if draft.of is None else sheet).card.name)
            unarmed = unarmed_words(made) if draft.of is None else ""
            shown = Shown(name, made.card.picture, figure_of(made.card), steps, lines, problems, unarmed)
            kept = self._shown[key] = (draft, sheet, self.gear), shown
        return kept[1]

    def taken(self, key: str) -> set[str | None]:
        """Names the ready characters that other drafts start from, or that were lately accepted."""
        chosen = {draft.start for other, draft in self.open.items() if other != key}
        return chosen | {kept.draft.start for kept in self.all.values() if kept.made}

    def picture(self, key: str, sha256: str) -> bytes | None:
        """Gives a ready character's portrait, or the one that this draft shows, and no other."""
        for sheet, portrait in ready_characters().values():
            if sheet.card.picture == sha256:
                return portrait
        if (shown := self.shown(key)) and shown.picture == sha256:
            with suppress(FileTrouble):
                content = base64.b64decode(self.campaign.player_texts(_PORTRAIT + key).get(_PORTRAIT + key, ""))
                return content if asset_id(content) == sha256 else self.campaign.picture(sha256)
        return None

    # Writing

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except BadValue as error:
            raise Refused(str(error)) from None
        except FileTrouble:
            raise Refused("The FM's computer could not save that. The FM has been told.") from None

    def _store(self, key: str, kept: Kept | None) -> None:
        with self._refusing():
            self.campaign.set_player_text(key, _KEPT.dump_json(kept, exclude_defaults=True).decode() if kept else "")
            if key not in self.open or not self.open[key].changes.get("picture", ("", ""))[1]:
                self._drop_portrait(key)

    def _drop_portrait(self, key: str) -> None:
        if self.campaign.player_texts(_PORTRAIT + key):
            self.campaign.set_player_text(_PORTRAIT + key, "")

    def _at_hand(self, key: str) -> tuple[CharacterDraft, Sheet]:
        if (sheet := self._sheet(key)) is None:
            raise Refused("That is no longer there.")
        return self.open[key], sheet

    def _edit(self, key: str, change: Callable[..., CharacterDraft], *arguments: object) -> None:
        with self._refusing():
            draft = change(*self._at_hand(key), *arguments)
        self._store(key, replace(self.all[key], draft=draft))

    def _set(self, key: str, **fields: Any) -> None:
        self._edit(key, lambda draft, _: replace(draft, **fields))

    def begin(self, owner: str = "", of: Id | None = None) -> str:
        """Starts a draft of a new character, or of changes to one, and gives its key."""
        if of is None and sum(draft.of is None for draft in self.open.values()) >= MAX_DRAFTS:
            raise Refused(f"There are {MAX_DRAFTS} new characters in the making, which is the most at a time.")
        for ended in [key for key in self.all if key not in self.open][:-MAX_DRAFTS]:
            self._store(ended, None)
        key, number = _DRAFT + secrets.token_hex(8), max((kept.number for kept in self.all.values()), default=0) + 1
        with self._refusing():
            first_name = "" if of is None else self.campaign.first_name_of(of)
        self._store(key, Kept(CharacterDraft(owner, of, None if of is None else ""), number, first_name))
        return key

    def start_from(self, key: str, start: str | None) -> None:
        """Starts again from a ready character; from a blank sheet if `start` is empty; or with None from the choice."""
        if self._at_hand(key)[0].of is not None or (start and start not in ready_characters()):
            raise Refused("That is no longer there.")
        self._set(key, start=start, changes={}, status="writing", word="")

    def type(self, key: str, field: str, old: str, new: str) -> None:
        self._edit(key, guide.typed_into, field, old, new)

    def add(self, key: str, listing: str, name: str) -> None:
        self._edit(key, guide.added_to, listing, name, self.gear)

    def set_picture(self, key: str, content: bytes) -> None:
        """Takes a picture that has been checked and shrunk. It joins the campaign's own only when it is accepted."""
        with self._refusing():
            draft = drafts.with_values(*self._at_hand(key), {"picture": asset_id(content)})
            self.campaign.set_player_text(_PORTRAIT + key, base64.b64encode(content).decode())
        self._edit(key, lambda *_: draft)

    def send(self, key: str) -> None:
        if (shown := self.shown(key)) and shown.problems:
            raise Refused(shown.problems[0])
        draft = replace(self._at_hand(key)[0], status="sent", word="")
        self._store(key, replace(self.all[key], draft=draft, left_out=()))

    def take_back(self, key: str) -> None:
        self._set(key, status="writing", word="")

    def mark_told(self, key: str) -> None:
        if self.all[key].draft.status in _ENDED:
            self._store(key, replace(self._stored[key], told=True) if self.all[key].action else None)

    def drop(self, key: str) -> None:
        """Drops a draft and its picture, and tells nobody."""
        self._store(key, None)

    # What the FM does

    def send_back(self, key: str, word: str) -> None:
        self._set(key, status="returned", word=one_line(word))

    def discard(self, key: str, word: str = "") -> None:
        """Drops all of a draft but the news of that, for its player."""
        if self._at_hand(key)[0].has_a_player:
            self._set(key, status="discarded", word=one_line(word), changes={})
        else:
            self.drop(key)

    def hand_over(self, key: str, owner: str) -> None:
        self._set(key, owner=owner)

    def settle(self, key: str, field: str, for_the_player: bool) -> None:
        """Settles a clash between a draft and the card."""
        draft, sheet = self._at_hand(key)
        if field not in drafts.clashes(draft, sheet):
            return
        if for_the_player:
            self._edit(key, drafts.insisting, field)
        else:
            kept, headings = self.all[key], (line.heading for line in change_lines(draft, sheet) if line.key == field)
            self._store(key, replace(kept, draft=drafts.without(draft, field), left_out=(*kept.left_out, *headings)))

    def accept(self, key: str, do: Callable[[Command, tuple[()], list[bytes]], object]) -> None:
        """Has `do` make the action that accepts a draft. Undoing that action brings the draft back."""
        (draft, sheet), shown = self._at_hand(key), self.shown(key)
        assert shown
        if reasons := shown.problems + [f"Settle this first: {line.heading}." for line in shown.lines if line.clash]:
            raise Refused(reasons[0])
        command = drafts.command_of(draft, sheet, self.gear)
        if isinstance(outcome := self.campaign.preview(command), Refusal):
            raise Refused(outcome.message)
        picture = shown.picture and self.picture(key, shown.picture)
        action, made = (self.campaign.head + 1, outcome.label), outcome.created[0] if draft.of is None else None
        for undone in [other for other in self.open if self._stored[other].action == action]:
            self._store(undone, self.all[undone])
        # This is saved first, so that no crash leaves both the character and the draft.
        self._store(key, replace(self.all[key], action=action, made=made))
        do(command, (), [picture] if picture else [])
        if key not in self.open:
            with suppress(FileTrouble):
                self._drop_portrait(key)
