"""Keeps what one player has yet to read of how things ended, and corrects it when the story changes."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from covenant_desktop.controller.campaign import Campaign, FileTrouble, LogQuery
from covenant_desktop.controller.players.accounts import Accounts, Retelling
from rules_core.model.cards import Id
from rules_core.players.log import public_lines
from rules_core.players.showdown import Contest

MADE = ("done", "accepted", "changed")
CORRECTIONS = ("undone", "amended", "redone")  # several of one kind are read, and dismissed, as one
WATCHED = "watched"  # a contest in which the player had no part
_MOST_UNREAD, _MOST_REMEMBERED = 50, 200


@dataclass(frozen=True)
class Result:
    key: str
    status: str  # a verdict, a correction, or WATCHED
    heading: str
    lines: tuple[str, ...] = ()
    action: int | None = None
    contest: Contest | None = None  # to be revealed, with only the sides that the player saw
    when: str = ""
    passing: bool = False  # it corrects a contest that the player only watched, so the next one overtakes it
    change: int = 0  # is the same for the corrections that one change caused


def _effect(retelling: Retelling, cards: list[Id]) -> list[str]:
    """Says what a correction did to the free Discipline of a player's cards."""
    before, after = retelling.commit.before.cards, retelling.commit.after.cards
    pairs = [(before[who], after[who]) for who in cards if who in before]
    changes = [f"{new.name} went from {old.free} to {new.free} free." for old, new in pairs if old.free != new.free]
    return changes or ["Your free Discipline did not change."]


class Results:
    def __init__(self, accounts: Accounts, keys: Iterator[str], now: Callable[[], str]) -> None:
        self._accounts, self._keys, self._now = accounts, keys, now
        self.unread: list[Result] = []  # oldest first
        self._made: dict[int, Result] = {}  # by action, whether read or not
        self._gone: set[int] = set()  # the actions that the player was told are undone
        self._changes = 0

    def add(
        self,
        status: str,
        heading: str,
        lines: Collection[str] = (),
        action: int | None = None,
        contest: Contest | None = None,
        *,
        when: str = "",
        shown: bool = True,
        passing: bool = False,
    ) -> None:
        """Adds a result. One that is not `shown` is only remembered, so that its undoing or change can be told."""
        key, when = next(self._keys), when or self._now()
        result = Result(key, status, heading, tuple(lines), action, contest, when, passing, self._changes)
        if contest:
            self.drop(lambda earlier: earlier.passing)
        if shown:
            self.unread = [*self.unread, result][-_MOST_UNREAD:]
        if status in (*MADE, WATCHED) and action:
            self._made = dict([*self._made.items(), (action, result)][-_MOST_REMEMBERED:])

    def drop(self, is_over: Callable[[Result], object]) -> None:
        self.unread = [result for result in self.unread if not is_over(result)]

    def dismiss(self, key: str) -> None:
        """Dismisses a result. A correction takes along the earlier ones of its kind, which were shown with it."""
        for index, read in enumerate(self.unread):
            if read.key == key:
                alike = (each for each in self.unread[:index] if each.status == read.status in CORRECTIONS)
                self.drop([read, *alike].__contains__)
                return

    def follow(self, campaign: Campaign, retelling: Retelling, cards: list[Id], taken_back: int | None) -> set[int]:
        """Takes back what a commit outdates, and says so. Gives this player's own actions that now read otherwise.

        It compares only what xi was shown, so a change to a secret tells xir nothing.
        """
        if retelling.commit.dropped:  # their numbers now mean other actions
            head = campaign.head
            self._gone = {action for action in self._gone if action < head}
            self._made = {action: made for action, made in self._made.items() if action < head}
            self.unread = [replace(r, action=None) if (r.action or 0) >= head else r for r in self.unread]
        if not retelling.commit.rewords:
            return set()
        self._changes += 1
        self._reread(campaign, retelling.first)
        old = [retelling.replaced.get(who, {}) for who in cards]
        new = [self._accounts.of(who).entries for who in cards]
        shown = {action for each in (*old, self._made, self._gone) for action in each if action >= retelling.first}
        outdated = set()
        # The earliest comes last, and so heads the notice: it is the cause of the others.
        for action in sorted(shown, reverse=True):
            was, now = ([entries[action] for entries in both if action in entries] for both in (old, new))
            made, lines = self._made.get(action), tuple(public_lines(retelling.told.get(action, ())))
            if not (now or (made and action in retelling.told)):
                status = "" if action in self._gone else "withdrawn" if action == taken_back else "undone"
                self._gone.add(action)
            elif action in self._gone:
                status = "redone"
                self._gone.remove(action)
            else:
                same = [entry.gist for entry in was] == [entry.gist for entry in now]
                status = "" if same and (not made or made.lines == lines) else "amended"
            if made and action in retelling.told:
                self._made[action] = replace(made, lines=lines)
            if status:
                watched = not (was or now) and made is not None and made.status == WATCHED
                if not watched:
                    outdated.add(action)
                self.drop(lambda result: result.action == action)  # noqa: B023
                heading = made.heading if made else (now or was)[0].name
                self.add(status, heading, _effect(retelling, cards), action, passing=watched)
        return outdated

    def _reread(self, campaign: Campaign, first_retold: int) -> None:
        """Checks the lines on show against the log, from which hiding a thing again takes the line that revealed it."""
        for result in list(self.unread):
            if (action := result.action) and (
                result.status == WATCHED or (result.status in MADE and action < first_retold)
            ):
                with suppress(FileTrouble):
                    entries = campaign.log(LogQuery(action, action))
                    if (lines := tuple(public_lines(n for entry in entries for n in entry.notes))) != result.lines:
                        self.unread.remove(result)
                        if result.status != WATCHED:
                            self.add("amended", result.heading, action=action)
                            self._made[action] = replace(result, lines=lines)
