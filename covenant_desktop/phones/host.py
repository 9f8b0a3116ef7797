"""Runs the table's side of the phones, on the window's thread: the seats, and what each is shown."""

import socket
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from covenant_desktop.controller.campaign import Campaign, Commit
from covenant_desktop.controller.commits import Subscribers
from covenant_desktop.controller.players.accounts import Accounts, Retelling
from covenant_desktop.controller.players.audience import Audience
from covenant_desktop.controller.players.inbox import Inbox
from covenant_desktop.controller.players.latest_lines import LatestLines
from covenant_desktop.controller.players.pending import Ending
from covenant_desktop.controller.players.player import Player
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.phones.dispatch import Dispatch
from covenant_desktop.phones.feed import Caller, View, encoded
from covenant_desktop.phones.fetches import Fetches, SheetFile
from covenant_desktop.phones.journal_parts import JournalParts
from covenant_desktop.phones.kept_parts import KeptParts
from covenant_desktop.phones.lobby import Lobby
from covenant_desktop.phones.making import Maker, Making
from covenant_desktop.phones.own_parts import own_parts
from covenant_desktop.phones.page import Themes, page_files, page_version
from covenant_desktop.phones.public_address import PublicAddress
from covenant_desktop.phones.remote_routes import RemoteRoutes
from covenant_desktop.phones.roster import characters_differ, new_key, open_roster
from covenant_desktop.phones.routes import OnUi, Routes
from covenant_desktop.phones.seats import Seats
from covenant_desktop.phones.server import Listener, Server
from covenant_desktop.phones.sheets import encoded_sheet
from covenant_desktop.phones.table_parts import LOG_LINES, Arrange, TableParts
from covenant_desktop.phones.transfers import Job
from rules_core.model.cards import Id
from rules_core.players.pings import Ping
from rules_core.players.sight import Viewer, shared_viewer


@dataclass(frozen=True)
class WindowServices:
    """These are the services that the host needs from the window."""

    on_ui: OnUi
    soon: Callable[[], object]  # has `Host.publish` called once, when the work in hand is done
    arrange: Arrange
    themes: Themes
    shrinking: Job  # makes a portrait of an upload
    sheet_file: SheetFile


class Host:
    def __init__(self, campaign: Campaign, listener: socket.socket | None, services: WindowServices) -> None:
        self.campaign, self._services = campaign, services
        self.roster, self._run = open_roster(campaign.path, campaign.state), new_key()
        self.seats = Seats(self.roster)
        # The order is that in which they hear of a commit.
        self._subscriptions = [campaign.subscribe_early(self._follow_seats)]
        self._accounts, self.inbox = Accounts(campaign), Inbox(campaign, self._has_a_phone)
        self._log = LatestLines(campaign, LOG_LINES)
        self.making = Making(campaign, self.roster, self._drafts_changed)
        self._subscriptions.append(campaign.subscribe_early(self._committed))
        self.lobby, self._journals = Lobby(self.roster, new_key().encode()), JournalParts()
        self.changes: Subscribers[None] = Subscribers()  # to the seats, the claims or the connections
        self.news: Subscribers[str] = Subscribers()  # for the FM
        self.pings: Subscribers[Ping] = Subscribers()  # from phones
        self._ping: tuple[str, Ping] | None = None  # with a key that tells it from the last
        self.key_checks: set[bool] = set()  # has True once a request has had a good key, and False once one has not
        self._streams: Counter[Caller] = Counter()
        self.players: dict[Id, Player] = {}  # of the seats whose phones have come since phones were turned on
        self._tables: dict[Viewer, TableParts] = {}
        self._kept: dict[str, KeptParts] = {}  # by the seat's key
        self.dispatch = Dispatch(self, self._run, services.soon)
        self.fetches = Fetches(self, services.shrinking, services.sheet_file)
        self._guests: frozenset[str] = frozenset()  # phones that have no seat yet, and a draft
        self.remote: RemoteRoutes | None = None
        self._remote_join_key = ""  # it is never saved
        self._is_on = True
        self._update_seats()
        self._files = files = page_files(services.themes)
        self._page_version = page_version(files)
        self._greet(is_paused=False)
        self.server = Server(listener, Routes(self, self._if_on, files, self.roster.join_key))
        self.server.routes.keys, self.server.routes.stopped = self.seats.keys, self.seats.stopped
        self._accounts.retellings.add(self._retell)
        self.inbox.changes.add(lambda _: services.soon())
        self.inbox.endings.add(self.announce)
        self.server.start()

    def _leave_campaign(self) -> None:
        for stop in (*self._subscriptions, self._accounts.close, self.inbox.close, self._log.close):
            stop()
        self.making.drafts.close()
        while self._tables:
            self._tables.popitem()[1].close()

    def close(self) -> None:
        self._keep_untold()
        self._is_on = False
        self._leave_campaign()
        self.server.stop()

    def carry_on_in(self, copy: Campaign) -> None:
        """Goes on in a copy of the campaign, with the same links, and with all that waits."""
        self._leave_campaign()
        self.campaign, self._subscriptions = copy, [copy.subscribe_early(self._follow_seats)]
        self._accounts.carry_on_in(copy)
        self.inbox.carry_on_in(copy)
        self._log = LatestLines(copy, LOG_LINES)
        self.making.open_in(copy)
        self._subscriptions.append(copy.subscribe_early(self._committed))
        self.roster.move_to(copy.path)
        for player in self._seated().values():
            player.reopen_prompt()
        self.refresh()

    def _if_on(self, work: Callable[[], object]) -> None:
        self._services.on_ui(lambda: self._is_on and work())

    # The seats

    def _update_seats(self) -> None:
        """Updates the claims, seats and players. Call it when the roster or the characters change."""
        state, roster, seats = self.campaign.state, self.roster, self.seats
        seats.follow(state)
        if self.remote:
            self.remote.stopped = seats.stopped
            stands_for = {seat.remote_key: seat.key for seat in roster.seats.values()}
            self.remote.stands_for = stands_for | {self._remote_join_key: roster.join_key}
        self.players = {who: player for who, player in self.players.items() if who in roster.seats}
        self._kept = {key: kept for key, kept in self._kept.items() if key in seats.keys}
        self._save_roster()
        self.lobby.follow(state)
        for who, player in self.players.items():
            player.plays = seats.plays(who)

    def _save_roster(self) -> None:
        try:
            self.roster.save()
        except OSError as error:
            self.news.tell(f"The phones' seats cannot be saved, and will not outlast the app: {error.strerror}.")

    def _keep_untold(self) -> None:
        """Saves with each seat what its player would have to be told if the app stopped now."""
        untold = {who: player.unfinished() for who, player in self.players.items()}
        if any(self.roster.seats[who].untold != each for who, each in untold.items()):
            for who, each in untold.items():
                self.roster.seats[who].untold = each
            self._save_roster()

    def link(self, who: Id | None = None) -> str:
        """Gives the table's link, or a character's own."""
        return f"http://{self.server.host}/#{self.roster.join_key if who is None else self.roster.seats[who].key}"

    def serve_remote(self, listener: socket.socket | None, address: PublicAddress | None = None) -> None:
        """Opens the listener for players elsewhere, or with None closes it. Its address may be given later."""
        self.server.serve_remote(None)
        self.remote = None
        if listener:
            self.remote = RemoteRoutes(self, self._if_on, self._files, self.roster.join_key)
            self.remote.address = address
            self.server.serve_remote(Listener(listener, self.remote, is_remote=True))
        self.renew_remote_link()

    def renew_remote_link(self) -> None:
        """Makes a new link for joining from elsewhere. Those who have a seat keep it."""
        self._remote_join_key = new_key()
        self.refresh()

    def remote_link(self, who: Id | None = None) -> str:
        """Gives the table's link for players elsewhere, or a character's own, if there is an address."""
        key = self._remote_join_key if who is None else self.roster.seats[who].remote_key
        return f"{self.remote.address}#{key}" if self.remote and self.remote.address else ""

    def is_connected(self, who: Id) -> bool:
        return self._streams[Caller(self.roster.seats[who].key)] > 0

    def is_seated(self, who: Id) -> bool:
        """Says whether the seat's phone has connected since phones were turned on."""
        return who in self.players

    def _has_a_phone(self, who: Id) -> bool:
        """Says whether a card is played from a phone, even one that is asleep."""
        return any(who in player.plays and who in player.cards for player in self.players.values())

    def _table_for(self, plays: list[Id]) -> TableParts:
        viewer = shared_viewer(self.campaign.state, Viewer(frozenset(plays)))
        if viewer not in self._tables:
            salt = new_key().encode()  # so that no public id of an earlier view means anything in this one
            audience = Audience(self.campaign, viewer, salt, on_pictures=self._services.soon)
            self._tables[viewer] = TableParts(audience, self._services.arrange, self._log)
        return self._tables[viewer]

    def _seated(self) -> dict[Id, Player]:
        """Gives the seated players, each updated with what xi sees now."""
        for player in self.players.values():
            for who in player.plays:
                self._accounts.of(who)  # it is kept from now on, even while the phone sleeps
            player.audience = self._table_for(player.plays).audience
        return self.players

    def player(self, who: Id) -> Player:
        if who not in self.players:
            plays = self.seats.plays(who)
            player = self.players[who] = Player(self.inbox, self._accounts, self._table_for(plays).audience, plays)
            for untold in self.roster.seats[who].untold:
                player.results.add(*untold, when="Before phones were last turned on")
        return self._seated()[who]

    def let_in(self, phone: str) -> None:
        self.lobby.let_in(phone)
        self.refresh()

    def turn_down(self, phone: str) -> None:
        self.lobby.turn_down(phone)
        self.refresh()

    def vacate(self, who: Id) -> None:
        """Empties a seat. Its phone and its personal code stop working, and what it has asked for is dropped."""
        self.dispatch.forget(self.roster.seats[who].key)
        self.players.pop(who, None)
        self.roster.seats[who].vacate()
        self.refresh()

    def lend(self, npc: Id, to: Id | None) -> None:
        """Lends an NPC to a seat for this sitting and this phone, or with None takes it back."""
        self.seats.lend(npc, to)
        self._accounts.forget(npc)
        self.refresh()

    def stop_joins(self, closed: bool) -> None:
        self.roster.closed = closed
        self.refresh()

    def trust(self, trusting: bool) -> None:
        self.inbox.trusting = trusting
        self.refresh()

    def _admit_guests(self) -> None:
        phones = self._guests | {caller.phone for caller in self._streams if caller.phone}
        self._guests = frozenset(filter(self.making.key_of, phones))
        self.server.admit(self._guests | {seat.phone for seat in self.roster.seats.values()})

    def refresh(self) -> None:
        self._update_seats()
        self._admit_guests()
        self.inbox.follow_seats()
        self.publish()
        self.changes.tell(None)

    def _drafts_changed(self) -> None:
        if self.making.seat_the_accepted([caller.phone for caller in self._streams if caller.phone]):
            self._update_seats()
        self._admit_guests()
        self._services.soon()
        self.changes.tell(None)

    # What phones are shown

    def _greet(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self._hello = encoded({"run": self._run, "pageVersion": self._page_version, "paused": is_paused})

    def pause(self, is_paused: bool) -> None:
        """Raises the X-Card, or clears it. Every screen is told alike, and nothing is saved."""
        self._greet(is_paused)
        self.publish()
        self.changes.tell(None)

    def _follow_seats(self, commit: Commit) -> None:
        if characters_differ(commit.before, commit.after, commit.changes.ids):
            self._update_seats()
        else:
            self.lobby.follow(commit.after)

    def _retell(self, retelling: Retelling) -> None:
        commit = retelling.commit
        for player in self.players.values():
            if commit.rewords or commit.dropped or player.spends.any_open:  # a plain new action corrects nothing
                player.hear_retelling(retelling)

    def _committed(self, commit: Commit) -> None:
        if commit.by and commit.outdated:
            self.news.tell(f"{commit.by} takes back a spend: {commit.label}.")
        # The FM's window paints first, unless it has tokens or turns to lay out, which would keep the phones waiting.
        phones_first = (commit.passes_the_turn or commit.moves_or_hides) and not commit.changes_the_map
        if not self.inbox.is_making:  # or phones would show it as made, and still waiting
            (self.publish if phones_first else self._services.soon)()
        self.changes.tell(None)

    def show_ping(self, ping: Ping | None) -> None:
        self._ping = (new_key(), ping) if ping else None
        self._services.soon()

    def announce(self, ending: Ending) -> None:
        for who, player in self._seated().items():
            player.hear(ending, awake=self.is_connected(who))
        (self.publish if ending.outcome else self._services.soon)()

    def kept_for(self, caller: Caller) -> KeptParts:
        if caller.key not in self._kept:
            self._kept[caller.key] = KeptParts(self.campaign, self.seats.by_key[caller.key])
        return self._kept[caller.key]

    def _view(self, caller: Caller) -> View:
        if caller.key not in self.seats.by_key:
            lobby = self.lobby.view(self.campaign.state, caller.phone, list(self.seats.in_party))
            return View({"hello": self._hello, "lobby": encoded(lobby), **self.making.parts(caller.phone)})
        player = self.players[self.seats.by_key[caller.key]]
        if not player.plays:
            return View({"hello": self._hello, "away": b"true"})
        table = self._tables[player.audience.viewer]
        player.follow()
        parts = {name: encoded(part) for name, part in own_parts(player).items() if part is not None}
        parts |= self._journals.of(player)
        parts |= self.making.parts(self.seats.by_key[caller.key])
        parts["sheets"] = b"[%s]" % b",".join([player.audience.from_known(encoded_sheet, who) for who in player.cards])
        if self._ping and (ping := player.audience.ping(self._ping[1])):
            where = "card" if isinstance(ping.target, str) else "at"
            parts["ping"] = encoded({"key": self._ping[0], where: ping.target, "by": ping.by})
        kept = self.kept_for(caller).of(self.campaign.state, player.plays)
        return View({"hello": self._hello} | parts, table.shared(), kept)

    def publish(self) -> None:
        if not self._is_on:
            return
        players = self._seated()
        in_use = {player.audience.viewer for player in players.values()}
        for viewer in self._tables.keys() - in_use:
            self._tables.pop(viewer).close()
        callers = (c for c in self._streams if c.key == self.roster.join_key or self.seats.by_key.get(c.key) in players)
        self.server.routes.stopped = self.seats.stopped
        self.server.publish(self.seats.keys, {caller: self._view(caller) for caller in callers})
        self._keep_untold()

    # What the server asks

    def key_checked(self, admitted: bool) -> None:
        self.key_checks.add(admitted)
        self.changes.tell(None)

    def key_used(self, key: str) -> None:
        """Notes which of a seat's two keys a page has come with. The page's arrival follows, and saves that."""
        for seat in self.roster.seats.values():
            seat.used |= {key} & {seat.key, seat.remote_key}

    @contextmanager
    def serving_a_phone(self) -> Iterator[None]:
        self.inbox.is_a_phones_doing = True
        try:
            yield
        finally:
            self.inbox.is_a_phones_doing = False

    def arrive(self, caller: Caller) -> None:
        self._streams[caller] += 1
        if (who := self.seats.by_key.get(caller.key)) is not None:
            self.roster.seats[who].taken = True
            self.player(who)
        self.lobby.come_back(caller.phone)
        self.making.follow_page(caller.phone, is_open=True)
        with self.serving_a_phone():
            if not caller.phone or self.making.seat_the_accepted([caller.phone]):
                self.refresh()
            else:  # visitors may come in floods, which then share one publishing
                self.lobby.follow(self.campaign.state)
                self._admit_guests()
                self._services.soon()
                self.changes.tell(None)

    def leave(self, caller: Caller) -> None:
        self._streams -= Counter([caller])
        if caller not in self._streams:
            self.lobby.leave(caller.phone)
            self.making.follow_page(caller.phone, is_open=False)
        with self.serving_a_phone():
            self.changes.tell(None)

    def maker(self, caller: Caller) -> Maker:
        """Says whose drafts a caller works on. Raises Refused."""
        if not caller.phone and self.seats.of(caller) is None:
            raise Refused("This phone has no seat.")
        return caller.phone or self.seats.by_key[caller.key]
