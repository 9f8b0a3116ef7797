"""Two games that differ only in their secrets look the same to a phone, byte for byte, whatever it tries."""

import io
import json
import random
from dataclasses import replace
from itertools import count

import pytest
from PIL import Image

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.controller.players.own_notes import save_own_notes
from covenant_desktop.controller.players.pending import Pending
from covenant_desktop.controller.story import open_action
from covenant_desktop.phones import host as hosting
from covenant_desktop.phones.feed import Caller, Feed, View
from covenant_desktop.phones.messages import MESSAGE
from covenant_desktop.phones.server import listen
from covenant_desktop.ui.canvas.arrangement import arrange
from rules_core.amending import Amendment
from rules_core.bids.bidder import Bidder, Extra, Ruling
from rules_core.bids.fights.attack import Attack, AttackRuling, Defence
from rules_core.bids.fights.travel import Travel
from rules_core.bids.opposed import OpposedBid
from rules_core.bids.requests import holds_a_ruling
from rules_core.model.cards import Card, Condition, Place
from rules_core.model.commands import (
    AddCondition,
    DealDamage,
    GiveHandout,
    Mark,
    Move,
    NextTurn,
    Present,
    SetHidden,
    ShowMap,
    StartTrack,
    WithdrawHandout,
)
from rules_core.model.outcome import Outcome
from rules_core.model.tracks import TrackSide, TrackTerms
from rules_core.model.writings import Handout
from rules_core.prepare.commands import Add, Edit
from tests.support.fm import sample_script
from tests.support.phones import LOOPBACK, fetch, until
from tests.support.players import ask_to_defend
from tests.support.secrets import MARKER, with_secrets
from tests.support.tables import campaign_from


class Game:
    """A game runs the real host and the real encoding of answers, with no socket between, so the order is fixed."""

    def __init__(self, script, name, monkeypatch):
        monkeypatch.setattr(hosting, "new_key", map(str, count()).__next__)
        self.campaign, self.feed, self.parts, self._ids = campaign_from(script), Feed(), {}, count()
        services = hosting.WindowServices(lambda _: None, lambda: None, arrange, {"dark": {}, "light": {}}, None, None)
        self.host = hosting.Host(self.campaign, listen(LOOPBACK, 0, or_any=False), services)
        self.caller = Caller(self.host.roster.seats[self.campaign.state.card_named(name).id].key)
        self.host.server.publish = lambda keys, views: self.feed.offer(views.get(self.caller, View()))
        self.host.arrive(self.caller)

    def news(self):
        self.host.publish()
        if news := self.feed.next_answer():
            merged = self.parts | [*json.loads(news).values()][1]
            self.parts = {name: part for name, part in merged.items() if part is not None}
        return news

    def act(self, message):
        message = message | {"id": str(next(self._ids)), "run": self.parts["hello"]["run"]}
        return self.host.dispatch.act(self.caller, MESSAGE.validate_json(json.dumps(message))), self.news()

    def close(self):
        self.host.close()
        self.campaign.close()


def any_message(chance, parts):
    me, public_ids = parts["sheets"][0]["card"], [name[5:] for name in parts if name.startswith(("card:", "area:"))]
    if bid := parts.get("openBid"):
        groups = (
            [bid["menu"]] if bid["menu"] else [*bid["sections"], {"choices": bid["kinds"][:: chance.randint(1, 9)]}]
        )
        keys = [choice["key"] for group in groups for choice in group["choices"] if choice["key"]]
        blanks = [blank for section in bid["sections"] for blank in section["blanks"]]
        options = [{"do": "choose", "key": chance.choice(keys or [""])}] * 6
        options += [{"do": do, "amount": chance.choice([0, 5, 21, 34, 48, 160, 999])} for do in ("amount", "send")]
        options += [{"do": "fill", "key": b["key"], "value": 7 if b["number"] else "Grit"} for b in blanks]
        return (
            {"do": "cancel", "key": bid["key"]}
            if chance.random() < 0.15
            else chance.choice(options) | {"openBid": bid["key"]}
        )
    if (tapped := parts.get("tapped")) and tapped["offers"]:
        return {"do": "offer", "text": chance.choice(tapped["offers"])["text"]}
    if chance.random() < 0.05:
        return {"do": "endTurn"}
    if chance.random() < 0.05:
        return {"do": "spend", "actor": me, "gear": chance.choice(public_ids), "how": "use"}
    return {"do": "tap", "actor": me, "target": chance.choice(public_ids)}


@pytest.mark.parametrize(("seed", "name"), list(enumerate(("Ines", "Tobiah", "Kessa", "Oolu"))))
def test_games_that_differ_only_in_secrets_send_the_same_bytes(monkeypatch, seed, name):
    plain, secret = (Game(script, name, monkeypatch) for script in (sample_script(), with_secrets(sample_script())))
    chance, asked, refusals = random.Random(seed), 0, set()
    assert plain.news() == secret.news() != b""
    for step in range(300):
        message = any_message(chance, plain.parts)
        answer = plain.act(message)
        assert answer == secret.act(message), message
        refusals.add(answer[0])
        for game in (plain, secret):
            for pending in list(game.host.inbox.pending):
                assert not holds_a_ruling(pending.command)
                game.host.inbox.end(pending, "declined")
                asked += 1
            if step % 100 == 99:
                game.campaign.do(NextTurn())
        assert plain.news() == secret.news()
        if step % 25 == 0:
            state = secret.campaign.state
            secret.campaign.do(DealDamage((state.card_named(f"{MARKER} lurker").id,), 1))
            secret.campaign.do(
                AddCondition((state.card_named(name).id,), Condition(f"{MARKER} {step}", disadvantages=1))
            )
            assert secret.news() == b""
    assert asked >= 3 and len(refusals) >= 3
    plain.close()
    secret.close()


def test_a_hiding_or_a_move_goes_out_without_waiting_for_the_window(monkeypatch):
    game = Game(sample_script(), "Ines", monkeypatch)
    state, _ = game.campaign.state, game.news()
    marrow, kessa = (state.card_named(name).id for name in ("Captain Marrow", "Kessa"))
    for command, goes_first in (
        (SetHidden((marrow,), True), True),
        (Move(((kessa, Place(state.area_named("Med bay").id)),)), True),
        (SetHidden((state.area_named("Bridge").id,), True), True),
        (DealDamage((kessa,), 1), False),
    ):
        game.campaign.do(command)
        assert (bool(game.feed.next_answer()), bool(game.news())) == (goes_first, not goes_first), command
    game.close()


def test_every_tap_offers_the_same_whatever_the_secrets(monkeypatch):
    script = with_secrets(sample_script())
    for card in script["characters"]:
        card["sapient"] = card.get("sapient", True) and card.get("side", "party") == "party"
    plain, secret = (Game(each, "Ines", monkeypatch) for each in (sample_script(), script))
    assert plain.news() == secret.news()
    for public_id in [name[5:] for name in plain.parts if name.startswith(("card:", "area:"))]:
        tap = {"do": "tap", "actor": plain.parts["sheets"][0]["card"], "target": public_id}
        assert plain.act(tap) == secret.act(tap)
    plain.close()
    secret.close()


def test_names_that_nobody_chose_make_no_difference_to_a_phone(monkeypatch):
    def script(first):
        text = json.dumps(sample_script())
        for number, area in enumerate(sample_script()["areas"], first):
            text = text.replace(json.dumps(area["name"]), f'"Area {number}"')
        return json.loads(text)

    one, other = games = [Game(script(first), "Ines", monkeypatch) for first in (1, 501)]
    moves = 0
    assert one.news() == other.news()

    def act(**message):
        assert one.act(message) == other.act(message), message

    for area in [name[5:] for name in one.parts if name.startswith("area:") and name != "area:0"]:
        act(do="tap", actor=one.parts["sheets"][0]["card"], target=area)
        for offer in [offer for offer in one.parts["tapped"]["offers"] if offer["open"]][:1]:
            act(do="offer", text=offer["text"])
            act(do="send", amount=11, openBid=one.parts["openBid"]["key"])
            if "openBid" in one.parts:
                act(do="cancel", key=one.parts["openBid"]["key"])
        for game in games:
            for pending in list(game.host.inbox.pending):
                moves += isinstance(pending.command, Travel) and isinstance(game.campaign.do(pending.command), Outcome)
                game.host.inbox.end(pending, "accepted")
        assert one.news() == other.news()
    assert moves > 2
    one.close()
    other.close()


def contests_against(state, name, secret):
    """Lists contests that differ, if `secret`, in all that their defender may not know."""

    def side(who, amount=1, using=None):
        return Bidder(state.card_named(who).id, amount, using=using and state.card_named(using).id)

    amount, lurker, me = (
        (61, f"{MARKER} lurker", Defence(side(name))) if secret else (20, "Stowaway", Defence(side(name)))
    )
    caught = (me, Defence(side("Ines")), *([Defence(side(lurker))] if secret else ()))
    ruling = AttackRuling(inflicts=Condition(MARKER)) if secret else AttackRuling()
    return [
        Attack(side("Captain Marrow", amount, "Boarding sabre"), (me,), ruling=ruling),
        Attack(side("Oolu", amount, "Flash charges"), caught, ruling=ruling),
        Attack(side("Oolu", amount, f"{MARKER} bug" if secret else None), (me,), ruling=AttackRuling(damage=amount)),
        Attack(side(lurker, amount), caught if secret else (me,), ruling=AttackRuling(damage=amount)),
        OpposedBid(side("Captain Marrow", amount), me.bidder, "Grapple", ruling.inflicts),
        OpposedBid(side(lurker, amount), me.bidder, MARKER if secret else "Trip"),
    ]


@pytest.mark.parametrize("name", ["Kessa", "Tobiah"])
def test_a_prompt_is_the_same_whatever_the_secrets(monkeypatch, name):
    games = [Game(script, name, monkeypatch) for script in (sample_script(), with_secrets(sample_script()))]
    (plain, secret), chance, facts = games, random.Random(0), set()
    assert plain.news() == secret.news()
    for contests in zip(*(contests_against(game.campaign.state, name, game is secret) for game in games), strict=True):
        for game, contest in zip(games, contests, strict=True):
            ask_to_defend(game.host.inbox, contest, game.campaign.state.card_named(name).id)
        assert plain.news() == secret.news() != b""
        facts.update(plain.parts["openBid"]["facts"])
        for message in (any_message(chance, plain.parts) for _ in range(25)):
            if message["do"] != "send":
                assert plain.act(message) == secret.act(message), message
        for game in games:
            game.host.inbox.end(*game.host.inbox.pending, "called off")
        assert plain.news() == secret.news()
    assert {"With Boarding sabre.", "Also caught: Ines.", "What for: Grapple"} < facts
    plain.close()
    secret.close()


def png(colour, size=(64, 64)):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def test_only_the_pictures_of_a_phones_own_view_are_served(fm, host, bare):
    ines, state = bare(host, "Ines"), fm.table.live
    seen, hidden, whole_map = png("red"), png("blue"), png("green", (880, 560))
    for name, picture in (("Kessa", seen), ("Stowaway", hidden)):
        fm.table.edit(Card, fm.card(name).id, lambda card, p=picture: replace(card, picture=asset_id(p)), [picture])
    backed = replace(state.maps[state.clock.live_map], picture=asset_id(whole_map), picture_box=(0, 0, 44, 28))
    fm.table.do(Edit(backed), pictures=[whole_map])
    piece = until(lambda: ines.parts[f"area:{ines.public_id('Spine')}"]["picture"])["key"]
    assert fetch(ines.link, f"pictures/{asset_id(seen)}")[:2] == (200, seen)
    assert Image.open(io.BytesIO(fetch(ines.link, f"pictures/{piece}")[1])).size == (340, 140)
    refusals = {fetch(ines.link, f"pictures/{key}")[:2] for key in (asset_id(hidden), asset_id(whole_map), "0" * 64)}
    assert refusals == {(404, b"There is no such picture.")}
    assert fetch(host.link(), f"pictures/{asset_id(seen)}{ines.query}")[0] == 404


def behind_the_screen(chance, campaign, name):
    """Does, undoes or strikes something of which the players see nothing."""
    state = campaign.state
    me, lurker = state.card_named(name), state.card_named(f"{MARKER} lurker")
    campaign.do(chance.choice([DealDamage((lurker.id,), 1), Edit(replace(me, fm_notes=f"{MARKER} {campaign.head}"))]))
    if (roll := chance.random()) < 0.3:
        campaign.undo()
    elif roll < 0.6:
        open_action(campaign, campaign.head).amend(Amendment())


@pytest.mark.parametrize(("seed", "name"), list(enumerate(("Kessa", "Tobiah"))))
def test_receipts_results_and_what_waits_are_the_same_whatever_the_secrets(monkeypatch, seed, name):
    games = [Game(script, name, monkeypatch) for script in (sample_script(), with_secrets(sample_script()))]
    (plain, secret), chance, heard = games, random.Random(seed), b""

    def both(do, **message):
        nonlocal heard
        answer = plain.act({"do": do} | message)
        assert answer == secret.act({"do": do} | message), message
        heard += answer[1]

    def the_same():
        nonlocal heard
        news = plain.news()
        assert news == secret.news()
        heard += news
        behind_the_screen(chance, secret.campaign, name)
        assert secret.news() == b""

    def contest(game, attacker, amount, ruling, defender):
        cards = [game.campaign.state.card_named(who).id for who in (attacker, defender)]
        attack = Attack(
            Bidder(cards[0], amount, ruling=Ruling(untick=("size",))),
            (Defence(Bidder(cards[1], 1, ruling=ruling)),),
            ruling=AttackRuling(9),
        )
        game.host.inbox.put(Pending(attack), attack, ["out_of_reach"], frozenset(cards[1:]))

    the_same()
    sheet = plain.parts["sheets"][0]
    for step in range(12):
        both("spend", actor=sheet["card"], name=sheet["things"][step % 2]["name"], how="tap")
        the_same()
        if step % 3:
            (key,) = plain.parts["journals"][0]["takeBack"][-1:] or ["0"]
            both("takeBack", actor=sheet["card"], key=key)
        unseen = step % 2
        contest(plain, "Stowaway" if unseen else "Scavenger 2", 10, Ruling((Extra("Mud", 1),)), name)
        contest(secret, f"{MARKER} lurker" if unseen else "Scavenger 2", 10 + unseen, Ruling((Extra(MARKER, 1),)), name)
        the_same()
        both("send", openBid=plain.parts["openBid"]["key"], amount=chance.choice([4, 14]))
        if step % 4 == 0:
            for game in games:
                game.campaign.do(DealDamage((game.campaign.state.card_named(name).id,), 1))
                game.campaign.undo()
        the_same()
    told = (b"You are hit", b"misses you", b"Waiting for", b'"undone"', b'"withdrawn"', b"the FM's ruling")
    assert all(words in heard for words in told) and MARKER.encode() not in heard
    for game in games:
        game.close()


def _named(shelf, name):
    return next(each.id for each in shelf.values() if each.name == name)


def _in_the_open(chance, state, me, step):
    """Picks something that is done to handouts, tracks or the stage in this player's sight."""
    handout = _named(state.handouts, chance.choice(["The contract", "Star chart", "A letter from home"]))
    chase = TrackSide(_named(state.tracks, "Chase"), chance.randrange(2))
    return chance.choice(
        [
            *(GiveHandout(handout), GiveHandout(handout, (me,)), WithdrawHandout(handout, (me,))),
            *(Present(handout), Present(None), Mark(chase), ShowMap(chance.choice([None, *state.maps]))),
            Add(handouts=(Handout(-1, f"Clue {step}", "Look up.", holders=(me,)),)),
        ]
    )


@pytest.mark.parametrize(("seed", "name"), list(enumerate(("Ines", "Tobiah", "Kessa", "Oolu"))))
def test_handouts_notes_tracks_and_the_stage_are_the_same_whatever_other_seats_have(monkeypatch, seed, name):
    games = [Game(script, name, monkeypatch) for script in (sample_script(), with_secrets(sample_script()))]
    (plain, secret), chance, heard = games, random.Random(seed), b""
    me, hidden = secret.campaign.state.card_named(name).id, png("blue")
    others = [who for who in secret.host.seats.in_party if who != me]
    secret.campaign.do(StartTrack(TrackTerms(f"{MARKER} alarm", (MARKER, "Crew"), 30, True, True)))
    for game in games:
        game.campaign.do(StartTrack(TrackTerms("Chase", ("Crew", "Foes"), 30, True)))
    for step in range(60):
        roll = chance.random()
        for game in games:
            state = game.campaign.state
            game.campaign.do(_in_the_open(random.Random(roll), state, state.card_named(name).id, step))
        news = plain.news()
        assert news == secret.news()
        heard += news
        for _ in range(3):
            message = any_message(chance, plain.parts)
            assert plain.act(message) == secret.act(message), message
        for game in games:
            for pending in list(game.host.inbox.pending):
                game.host.inbox.end(pending, "declined")
        assert plain.news() == secret.news()
        campaign, other = secret.campaign, chance.choice(others)
        made = Handout(-1, f"{MARKER} {step}", MARKER, asset_id(hidden), summary_of=chance.choice([None, 9]))
        (key,) = campaign.do(Add(handouts=(made,)), pictures=[hidden]).created
        held = _named(campaign.state.handouts, "The contract")
        for command in (
            GiveHandout(key, (other,)),
            GiveHandout(held, (other,)),
            Edit(replace(campaign.state.handouts[held], fm_notes=f"{MARKER} {step}")),
            Mark(TrackSide(_named(campaign.state.tracks, f"{MARKER} alarm"), step % 2)),
        ):
            campaign.do(command)
            assert secret.news() == b""
        save_own_notes(campaign, other, MARKER)
        assert secret.news() == b"" and secret.host.fetches.source(secret.caller, "small", asset_id(hidden)) is None
    assert all(words in heard for words in (b'"presented"', b'"stage"', b'"tracks"', b"Clue", b"Star chart"))
    assert MARKER.encode() not in heard
    for game in games:
        game.close()


def test_a_question_about_a_higher_cost_does_not_tell_its_cause(monkeypatch):
    games, heard = [Game(sample_script(), "Ines", monkeypatch) for _ in range(2)], []
    for game, cause in zip(
        games, (Condition("Fear", disadvantages=1), Condition(MARKER, 9, disadvantages=3)), strict=True
    ):
        inbox = game.host.inbox
        game.campaign.do(AddCondition((game.campaign.state.card_named("Ines").id,), cause))
        news = [game.news(), game.act({"do": "general", "actor": game.parts["sheets"][0]["card"]})]
        news.append(game.act({"do": "send", "openBid": game.parts["openBid"]["key"], "amount": 150}))
        inbox.choose_cost(*inbox.pending, inbox.rises(*inbox.pending), keep_the_quote=False)
        inbox.accept(*inbox.pending)
        news += [game.news(), game.act({"do": "answer", "key": game.parts["notice"]["key"], "pays": True})]
        assert game.parts["sheets"][0]["free"] == 0
        heard.append(news)
        game.close()
    assert heard[0] == heard[1]
