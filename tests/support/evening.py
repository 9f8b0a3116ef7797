"""Plays an evening at random: the FM and four phones on the real host, with no window and no socket.

After every step it checks promises 1 to 4 of docs/phones.md, against what the phones were sent.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice, pairwise

from covenant_desktop.controller.campaign import Campaign, LogQuery
from covenant_desktop.controller.players.pending import Pending
from covenant_desktop.controller.story import latest_actions, open_action
from covenant_desktop.phones.feed import Caller
from covenant_desktop.phones.host import Host, WindowServices
from covenant_desktop.phones.messages import MESSAGE
from covenant_desktop.presentation.request_words import request_words
from rules_core.amending import Amendment
from rules_core.bids.bidder import Bidder, Extra, Ruling
from rules_core.bids.exchanges import next_exchange
from rules_core.bids.fights.proposals import propose_attack
from rules_core.bids.forms.downtime_forms import is_for_downtime
from rules_core.bids.opposed import OpposedBid
from rules_core.bids.requests import AnyBid
from rules_core.bids.sealing import Contested, Part, parts_of, with_parts
from rules_core.model.cards import Condition, Drain, Place
from rules_core.model.commands import (
    AddCondition,
    CorrectDamage,
    DealDamage,
    End,
    EndTrack,
    GiveHandout,
    Mark,
    Move,
    NextTurn,
    Present,
    SetHidden,
    ShowMap,
    StartChapter,
    StartScene,
    StartTrack,
    WithdrawHandout,
)
from rules_core.model.damage import Damage
from rules_core.model.outcome import Refusal
from rules_core.model.tracks import TrackSide, TrackTerms
from rules_core.players.log import public_lines
from rules_core.players.receipts import entry_of
from rules_core.players.showdown import DRAW_RULE
from rules_core.prepare.commands import Delete
from tests.support.secrets import MARKER

PLAYERS = ("Ines", "Tobiah", "Kessa", "Oolu")
WAITING, CORRECTIONS = ("waiting", "sealed", "ally", "asks"), ("undone", "amended", "redone")
_decoded = lru_cache(4096)(json.loads)
MADE = ("done", "accepted", "changed")


class Broken(AssertionError):
    pass


def promise(number, holds, *evidence):
    if not holds:
        raise Broken(f"promise {number}: {evidence}")


class NoServer:
    """This stands where the host's server would, and keeps the views."""

    def __init__(self, listener, routes):
        self.routes, self.views = routes, {}
        self.start = self.stop = self.admit = lambda *_: None

    def publish(self, keys, views):
        self.keys, self.views = keys, views


def in_a_row(outline, holes, cell, spots, *_):
    return cell, [(0, 0)] * len(spots)


def period_of(state):
    return state.clock.story, state.clock.chapter, state.clock.phase, state.clock.scene


class Phone:
    def __init__(self, who, key):
        self.who, self.caller, self.awake, self.parts = who, Caller(key), False, {}
        self.notes = ""  # as it last saved them
        self.owed = 0  # endings that it has yet to be told
        self.keys, self.shown = set(), {}  # the notices that it has had, and the actions in its journal

    @property
    def notices(self):
        return [*filter(None, [self.parts.get("notice")]), *self.parts.get("earlier", ())]

    def entries(self, journal):
        return [self.parts[f"entry:{journal['card']}:{key}"] for key in reversed(journal["entries"])]


class Evening:
    """The host's `Server` must have been replaced by `NoServer`."""

    def __init__(self, path, chance):
        self.path, self.chance, self.ids, self.seen = path, chance, count(), Counter()
        self._open()
        self.at_first = self.campaign.state
        self.first_action = self.campaign.head
        seats = (self.at_first.card_named(name).id for name in PLAYERS)
        self.phones = [Phone(who, self.host.roster.seats[who].key) for who in seats]
        for phone in self.phones:
            self.wake(phone)

    def _open(self):
        self.campaign = Campaign.open(self.path)
        services = WindowServices(lambda _: None, lambda: None, in_a_row, {"dark": {}, "light": {}}, None, None)
        self.host = Host(self.campaign, None, services)
        self.inbox, self._read_at = self.host.inbox, None
        self.inbox.endings.add(self._ended)
        self.concerned, self.periods = {}, {}  # by what waits: the phones that showed it, and when it began
        self.quotes, self.charged, self.agreed, self.endings = {}, {}, {}, []

    def close(self):
        self.host.close()
        self.campaign.close()

    def _ended(self, ending):
        self.endings.append(ending)
        self.seen[ending.verdict] += 1
        if ending.outcome and getattr(ending.pending.command, "track", None):
            self.seen["scored"] += 1
        if ending.outcome and is_for_downtime(ending.pending.command):
            self.seen["bid for gear" if ending.outcome.paid else "learnt"] += 1

    # The players

    def wake(self, phone):
        phone.awake = True
        self.host.arrive(phone.caller)

    def sleep(self, phone):
        phone.awake = False
        self.host.leave(phone.caller)

    def _look(self, phone):
        parts = self.host.server.views[phone.caller].parts
        assert not any(MARKER.encode() in part for part in parts.values())
        phone.parts = {name: _decoded(part) for name, part in parts.items()}

    def act(self, phone, do, **message):
        message |= {"do": do, "id": str(next(self.ids)), "run": phone.parts["hello"]["run"]}
        refusal = self.host.dispatch.act(phone.caller, MESSAGE.validate_json(json.dumps(message)))
        self.host.publish()
        self._look(phone)
        return refusal

    def _send(self, phone, bid):
        free = phone.parts["sheets"][0]["free"]
        amount = self.chance.choice([11, 11, 21, 30, 45, free // 2 + 1, (free + 1) // 2, free // 2])
        self.act(phone, "amount", openBid=bid["key"], amount=amount)
        costs = re.findall(r"costs ([\d,]+)", phone.parts["openBid"]["working"])
        prompted = [each for each in self.inbox.pending if phone.who in each.awaited]
        earlier, ended = list(self.inbox.pending), len(self.endings)
        if self.act(phone, "send", openBid=bid["key"], amount=amount):
            self.act(phone, "cancel", key=bid["key"])
            return
        everything = [*self.inbox.pending, *(ending.pending for ending in self.endings[ended:])]
        (pending,) = prompted[:1] if bid["prompt"] else [each for each in everything if each not in earlier]
        self.quotes[pending, phone.who] = int(costs[-1].replace(",", "")) if costs else 0
        self.concerned.setdefault(pending, set()).add(phone)

    def _read(self, phone, notice):
        if notice["status"] == "asks":
            pays = self.chance.random() < 0.6
            pending = next(each for each in self.inbox.pending if phone.who in each.questions)
            self.agreed[pending, phone.who] = pays and int(re.search(r"costs (\d+)", notice["lines"][0])[1])
            assert self.act(phone, "answer", key=notice["key"], pays=pays) is None
            self.seen["answered"] += 1
        elif notice["status"] not in WAITING or self.chance.random() < 0.2:
            self.act(phone, "withdraw" if notice["status"] in WAITING else "dismiss", key=notice["key"])

    def _open_downtime(self, phone, sheet):
        assert self.act(phone, "downtime", actor=sheet["card"], action=self.chance.choice(sheet["downtime"])) is None
        bid = phone.parts["openBid"]
        name, *_ = bid["sections"][0]["blanks"]
        self.act(phone, "fill", openBid=bid["key"], key=name["key"], value=f"Knack {next(self.ids)}")
        if self.chance.random() < 0.7:  # or the next scene may start first
            self._send(phone, bid)

    def _start(self, phone, sheet):
        chance, parts = self.chance, phone.parts
        if (open_spends := parts["journals"][0]["takeBack"]) and chance.random() < 0.4:
            key = chance.choice(open_spends)
            assert self.act(phone, "takeBack", actor=sheet["card"], key=key) is None
            self.seen["taken back"] += 1
        elif sheet["downtime"] and chance.random() < 0.6:
            self._open_downtime(phone, sheet)
        elif chance.random() < 0.05:
            phone.notes += chance.choice("abc\n")
            assert self.act(phone, "notes", version=parts["notes"]["version"], text=phone.notes) is None
            self.seen["wrote notes"] += 1
        elif chance.random() < 0.15:
            thing = chance.choice(sheet["things"])
            self.act(phone, "spend", actor=sheet["card"], name=thing["name"], gear=thing["gear"], how="exhaust")
        else:
            kind = chance.choice(["card:", "card:", "area:" if "map" in parts else "card:"])
            self.act(phone, "tap", actor=sheet["card"], target=chance.choice([n[5:] for n in parts if n[:5] == kind]))
            if offers := [offer for offer in phone.parts.get("tapped", {}).get("offers", ()) if offer["open"]]:
                earlier = list(self.inbox.pending)
                self.act(phone, "offer", text=chance.choice(offers)["text"])
                self.concerned |= {each: {phone} for each in self.inbox.pending if each not in earlier}

    def as_a_player(self):
        chance, phone = self.chance, self.chance.choice(self.phones)
        bid, sheets = phone.parts.get("openBid"), phone.parts.get("sheets")
        if not phone.awake or chance.random() < 0.03:
            (self.sleep if phone.awake else self.wake)(phone)
        elif phone.notices and chance.random() < 0.35:
            self._read(phone, phone.notices[0])
        elif bid and chance.random() < 0.3:
            groups = [bid["menu"]] if bid["menu"] else bid["sections"]
            keys = [choice["key"] for group in groups for choice in group["choices"] if choice["key"]]
            self.act(phone, "choose", openBid=bid["key"], key=chance.choice(keys or [""]))
        elif bid:
            self._send(phone, bid)
        elif sheets:
            self._start(phone, sheets[0])

    # The FM

    def _choose_cost(self, pending, command=None):
        rises, keeps = self.inbox.rises(pending, command), self.chance.random() < 0.3
        self.inbox.choose_cost(pending, rises, keeps)
        self.charged |= {(pending, rise.who): 0 if keeps else rise.cost for rise in rises}
        self.seen["kept" if keeps else "charged"] += len(rises)

    def _enter(self, pending):
        """Fills a request in, as in the FM's panel, and perhaps adds a ruling."""
        inbox, command, asked = self.inbox, pending.command, frozenset()
        ruling = Ruling((Extra(MARKER, -1),) if self.chance.random() < 0.3 else ())
        if isinstance(command, Contested):
            phones = (who for who in parts_of(command) if inbox.bids_by_phone(who) and self.chance.random() < 0.9)
            asked = frozenset((*pending.sealed, *phones))
            command = with_parts(command, {who: Part(Bidder(who, 12)) for who in parts_of(command).keys() - asked})
            command = replace(command, attacker=replace(command.attacker, ruling=ruling))
            if not isinstance(command, OpposedBid):
                command = replace(command, ruling=replace(command.ruling, damage=25))
            for who in pending.given.union(parts_of(command)) - asked:
                self.quotes.pop((pending, who), None)
        else:
            command = replace(command, bidder=replace(command.bidder, ruling=ruling))
        if self.chance.random() < 0.7:  # or else the FM has not looked at the cost
            self._choose_cost(pending, command)
        inbox.put(pending, command, ("out_of_reach", "needs_leave", "cannot_afford"), asked)

    def _settle(self):
        chance, inbox = self.chance, self.inbox
        pending, roll = chance.choice(inbox.pending), chance.random()
        if pending.held or roll < 0.05:
            inbox.hold(pending, not pending.held)
        elif roll < 0.12:
            inbox.end(pending, chance.choice(["declined", "called off"]))
        elif pending.sealed and roll < (0.6 if pending.trouble else 0.16):
            inbox.ask_again(pending)
            self.seen["asked again"] += 1
        elif not pending.agreed:
            if roll < 0.6:
                self._choose_cost(pending)
            if (roll > 0.85 or not inbox.accept(pending)) and isinstance(pending.command, AnyBid):
                self._enter(pending)

    def _attack(self):
        state = self.campaign.state
        attacker, target = self.chance.sample(state.characters(), 2)
        self._enter(Pending(propose_attack(state, Bidder(attacker.id, 12), target.id)))

    def _amend(self):
        if actions := list(islice(latest_actions(self.campaign), 6)):
            action = self.chance.choice(actions)
            if action.number > self.first_action and not isinstance(
                amending := open_action(self.campaign, action.number), Refusal
            ):
                other = replace(action.command, amount=7) if isinstance(action.command, DealDamage) else None
                amending.amend(Amendment(other), ["later_refused"])

    def _change_the_table(self):
        chance, campaign, state = self.chance, self.campaign, self.campaign.state
        one = chance.choice(state.characters())
        hidden = tuple(card.id for card in state.characters() if card.hidden)
        area = chance.choice([area.id for area in state.areas.values() if not area.hidden])
        secret = Condition(MARKER, 9999, disadvantages=1, drain=Drain(3))
        rested = CorrectDamage(min(state.characters(), key=lambda card: card.free).id, Damage())
        commands = [
            *[DealDamage((one.id,), chance.choice([10, 60])), AddCondition((one.id,), secret), NextTurn()] * 2,
            *[rested, Move(((one.id, Place(area)),))] * 3,
            SetHidden((one.id,), True),
            SetHidden(hidden, False),
            End(chance.choice(["scene", "chapter"])),
        ]
        phase = state.clock.phase
        if phase != "scene" and chance.random() < 0.3:
            commands = [StartChapter() if phase == "intermission" else StartScene()]
        campaign.do(chance.choice(commands))

    def _tell_the_story(self):
        chance, state = self.chance, self.campaign.state
        handout, who = chance.choice([*state.handouts]), chance.choice([None, (chance.choice(self.phones).who,)])
        hidden = chance.random() < 0.3
        commands = [
            *[StartTrack(TrackTerms(MARKER if hidden else "Chase", ("Party", "Rivals"), 3, True, hidden))] * 2,
            *(GiveHandout(handout, who), WithdrawHandout(handout, who), Present(chance.choice([handout, None]))),
            ShowMap(chance.choice([None, *[*state.maps] * 3])),
        ]
        for track in list(state.tracks)[:1]:
            commands += [Mark(TrackSide(track, chance.randrange(2))), EndTrack(track)]
        self.campaign.do(chance.choice(commands))

    def _exchange(self):
        state = self.campaign.state
        attacker, target = (Bidder(card.id, 12) for card in self.chance.sample(state.characters(), 2))
        if isinstance(bid := next_exchange(state), OpposedBid):
            self._enter(Pending(bid))
        elif state.tracks:
            self._enter(Pending(OpposedBid(attacker, target, track=TrackSide(self.chance.choice([*state.tracks]), 0))))

    def _delete_and_undo(self):
        self.campaign.do(Delete((self.chance.choice(self.campaign.state.characters()).id,)))
        self.check()
        self.campaign.undo()

    def restart(self):
        """Stops the app as a crash would, with no farewell, and starts it again."""
        for phone in (phone for phones in self.concerned.values() for phone in phones):
            phone.owed += 1
        self.seen["lost in a restart"] += len(self.inbox.pending)
        self.campaign.close()
        self._open()
        for phone in self.phones:
            phone.awake, phone.keys, phone.shown = False, set(), {}

    def as_the_fm(self):
        if self.inbox.pending and self.chance.random() < 0.55:
            self._settle()
            return
        undo = self.campaign.undo if self.campaign.head > self.first_action else self.campaign.redo
        deeds = {
            self._change_the_table: 14,
            self._attack: 5,
            self._tell_the_story: 4,
            self._exchange: 2,
            undo: 3,
            self._amend: 2,
            self._delete_and_undo: 1,
            (lambda: self.campaign.redo()): 2,
            (lambda: self.host.trust(not self.inbox.trusting)): 1,
            self.restart: 0.6,
        }
        self.chance.choices(list(deeds), list(deeds.values()))[0]()

    def step(self):
        (self.as_a_player if self.chance.random() < 0.65 else self.as_the_fm)()
        self.check()

    # The promises

    def _read_the_story(self):
        log, self._read_at, self._head = self.campaign.log(LogQuery())[::-1], self.campaign.state, self.campaign.head
        self._public = set(public_lines(note for entry in log for note in entry.notes))
        self._stories = {
            phone.who: {each.action: entry for each in log if (entry := entry_of(each.notes, phone.who))}
            for phone in self.phones
        }

    def check(self):
        self.host.publish()
        if self._read_at is not self.campaign.state or self._head != self.campaign.head:
            self._read_the_story()
        self._every_request_ends()
        for ending in self.endings:
            self._the_quote_holds(ending)
        self.endings = []
        for phone in self.phones:
            promise(1, phone.caller.key in self.host.server.keys, "a link has died")
            if phone.awake:
                self._look(phone)
                if "away" not in phone.parts:
                    news = [notice for notice in phone.notices if notice["key"] not in phone.keys]
                    phone.keys |= {notice["key"] for notice in news}
                    self._is_told(phone, news)
                    self._every_point_has_a_receipt(phone)
                    self._all_is_true_now(phone, news)

    def _every_request_ends(self):
        state, waiting = self.campaign.state, self.inbox.pending
        for pending in waiting:
            assert request_words(state, pending.command, bool(pending.sealed))[0]
            self.inbox.doubts(pending)
            promise(1, self.periods.setdefault(pending, period_of(state)) == period_of(state), "outlived its scene")
            stuck = pending.agreed and not (pending.awaited or pending.questions or pending.held)
            promise(1, not stuck, "it waits for nobody", pending)
            prompted = {phone for phone in self.phones if phone.who in pending.awaited}
            self.concerned[pending] = self.concerned.get(pending, set()) | prompted
        for pending in [each for each in self.concerned if each not in waiting]:
            for phone in self.concerned.pop(pending):
                phone.owed += 1

    def _is_told(self, phone, news):
        endings = [notice for notice in news if notice["status"] not in WAITING]
        told = sum(1 + len(notice["lines"]) * (notice["status"] in CORRECTIONS) for notice in endings)
        promise(1, told >= phone.owed and all(notice["heading"] for notice in news), "not told", phone.owed, news)
        promise(1, all(notice["lines"] for notice in endings if notice["status"] == "dropped"), "no reason", news)
        phone.owed = 0
        self.seen.update(f"told {notice['status']}" for notice in news)
        own = sum(phone in phones for phones in self.concerned.values())
        promise(1, len(phone.parts.get("waits", ())) >= own, "it does not say for whom it waits")
        prompted = any(phone.who in pending.awaited for pending in self.inbox.pending)
        promise(1, phone.parts.get("openBid", {}).get("prompt", False) == prompted, "prompt")

    def _every_point_has_a_receipt(self, phone):
        for sheet, journal in zip(phone.parts["sheets"], phone.parts["journals"], strict=True):
            lines = [line for entry in phone.entries(journal) for line in entry["lines"]]
            totals = [journal["opening"], *(line[end] for line in lines for end in ("before", "after")), sheet["free"]]
            promise(2, totals[::2] == totals[1::2], "the receipts do not add up", totals)
            promise(2, not any("+" in key for key in journal["entries"]), "a change has no receipt", lines)
            for line, (before, after) in zip(lines, list(pairwise(totals))[1::2], strict=True):
                promise(2, str(abs(after - before)) in line["text"], "it names another amount", line)
            self.seen["receipts"] = max(self.seen["receipts"], len(lines))

    def _the_quote_holds(self, ending):
        for phone in self.phones if ending.outcome else ():
            key, paid = (ending.pending, phone.who), [each for each in ending.outcome.paid if each.actor == phone.who]
            if (cost := sum(each.cost for each in paid)) > self.quotes.get(key, cost):
                promise(3, cost <= self.charged.get(key, 0), "the FM did not choose", self.quotes[key], cost)
                receipts = (note.receipt for note in ending.outcome.notes if note.receipt)
                if any(r.card == phone.who and r.words.startswith("paid") and not r.after for r in receipts):
                    promise(3, self.agreed.get(key) == cost, "the player was not asked", cost)
                    self.seen["paid to 0"] += 1

    def _all_is_true_now(self, phone, news):
        state, parts = self.campaign.state, phone.parts
        public = self._public
        on_show = [line for notice in phone.notices if notice["status"] in MADE for line in notice["lines"]]
        on_show += parts.get("reveal", {}).get("lines", ())
        promise(4, {*public, DRAW_RULE}.issuperset(on_show), "no longer in the story", set(on_show) - public)
        promise(4, all(f"card:{side['card']}" in parts for side in parts.get("reveal", {}).get("sides", ())), "reveal")
        waits = json.dumps([parts.get("waits"), [notice for notice in phone.notices if notice["status"] in WAITING]])
        promise(4, not any(card.name in waits for card in state.characters() if card.hidden), "names the hidden", waits)
        promise(4, len(parts.get("waits", ())) <= len(self.inbox.pending), "nothing waits")
        tracks = [[score.marks for score in track.scores] for track in state.tracks.values() if not track.hidden]
        promise(4, [[side["marks"] for side in each["sides"]] for each in parts.get("tracks", ())] == tracks, "pips")
        held = {
            each.name
            for each in state.handouts.values()
            if phone.who in each.holders or each.id == state.clock.presented
        }
        promise(4, {parts[f"handout:{key}"]["name"] for key in parts["handouts"]} == held, "handouts")
        promise(4, ("presented" in parts) == (state.clock.presented is not None), "presented")
        promise(4, parts["notes"]["text"] == phone.notes, "notes")
        if not parts["journals"]:
            phone.shown = {}
            return
        story = self._stories[phone.who]
        entries = phone.entries(parts["journals"][0])
        latest = dict(list(story.items())[len(story) - len(entries) :])
        true = [vars(entry) | {"lines": [vars(line) for line in entry.lines]} for entry in latest.values()]
        promise(4, entries == true and len(entries) >= min(len(story), 20), "the journal is not the story's")
        if any(action not in story or story[action].gist != entry.gist for action, entry in phone.shown.items()):
            promise(4, any(notice["status"] in (*CORRECTIONS, "withdrawn") for notice in news), "it does not say so")
        phone.shown = latest
