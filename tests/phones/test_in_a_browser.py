"""Tests the page in real Chromium and WebKit, as phones on an insecure origin, beside the real window."""

import json
from dataclasses import replace

import pytest

from rules_core.model.cards import Card
from rules_core.model.commands import DealDamage
from tests.support.browser import in_both_browsers
from tests.support.fm import sample_script
from tests.support.phones import turn_on, until
from tests.support.secrets import MARKER, with_secrets


def requests(fm):
    return fm.words(fm.window.phones.session.requests)


@in_both_browsers
def test_a_player_picks_a_character_and_the_fm_lets_xir_in_with_one_click(fm, host, phone):
    kessa = phone(host)
    assert kessa.run("isSecureContext") is False
    kessa.sees("Who do you play?")
    assert "Marrow" not in kessa.text
    kessa.tap("Kessa")
    kessa.sees("Waiting for the FM")
    assert f"Phone {kessa.run('document.querySelector(`.huge`).innerText')} asks to play Kessa" in requests(fm)
    fm.click("Let in")
    kessa.sees(f"{fm.card('Kessa').free} free of 300", "Bleeding", "Breaching pike", "The old regiment")
    kessa.sees("exhausted, back when this scene ends")
    kessa.reload()
    kessa.sees("free of 300")
    kessa.go(host.link())  # scanning again asks nobody
    kessa.sees("free of 300")
    host.vacate(fm.card("Kessa").id)
    kessa.sees("This phone has no seat")


@in_both_browsers
def test_a_heal_is_accepted_with_one_key_and_a_spend_needs_none(fm, host, phone):
    ines, tobiah = phone(host, "Ines"), fm.card("Tobiah")
    ines.tap("Trauma kit*", "Scanner (tap)*")
    ines.sees("Done: tap Scanner")
    assert fm.saved().card_named("Trauma kit").cooldown == "tapped"
    ines.tap("Map", "Tobiah,*", "Heal Tobiah*")
    ines.type("Your bid", 40)
    ines.sees("Bid 40, doubled: costs 80")
    ines.tap("Medicine")
    ines.sees("Bid 40: costs 40", f"{tobiah.free} to {tobiah.free + 40}")
    ines.tap("Send to the FM")
    ines.sees("Waiting for the FM")
    assert "Ines heals Tobiah" in requests(fm) and fm.card("Tobiah") == tobiah
    fm.press("Y")
    ines.sees("The FM accepted it", "260 free of 300")
    assert fm.saved().card_named("Tobiah").free == tobiah.free + 40


@in_both_browsers
def test_a_sealed_attack_takes_four_gestures_and_three_and_is_revealed_on_every_screen(fm, host, phone):
    kessa, ines = phone(host, "Kessa"), phone(host, "Ines", width=320)
    fm.press("F2")
    fm.activate(fm.window)
    board, before = fm.window.players.screen.showdown, fm.card("Captain Marrow").free
    kessa.tap("Map")
    kessa.taps = fm.gestures = 0
    kessa.tap("Captain Marrow,*", "Attack Captain Marrow*")
    kessa.type("Your bid", 73)
    kessa.tap("Seal my bid")
    kessa.sees("Your bid is sealed")
    ines.sees("Waiting for the FM · Kessa attacks Captain Marrow")
    fm.press("Y")
    assert fm.amounts == ["", ""] and "73" not in fm.words(fm.window)
    assert [(side.locked, side.amount) for side in board.shown.sides] == [(True, None), (False, None)]
    fm.type(21)
    fm.press("Return")
    for each in (kessa, ines):
        each.sees("The reveal", "73 to 21, a hit")
    assert [side.amount for side in board.shown.sides] == [73, 21]
    assert (kessa.taps, fm.gestures) == (4, 3)
    assert fm.saved().card_named("Captain Marrow").free < before - 21


@in_both_browsers
def test_two_players_seal_at_once_and_neither_is_stale(fm, host, phone):
    host.trust(True)
    kessa, ines = phone(host, "Kessa"), phone(host, "Ines")
    fm.drag(fm.handle("Kessa"), fm.token("Ines"))
    fm.click("Oppose")
    fm.press("Return")
    for each, label, amount in ((kessa, "Your bid", 31), (ines, "Your defence", 32)):
        each.type(label, amount)
        each.sees(f"costs {amount}")
    press = "setTimeout(() => document.querySelector('footer .primary').click(), 100)"
    kessa.run(press)
    ines.run(press)
    kessa.sees("You lose", "31 to 32")
    ines.sees("You win")
    assert fm.saved().card_named("Ines").free == 300 - 32


def test_a_cut_connection_mends_itself_and_a_double_tap_or_a_retry_counts_once(fm, host, phone):
    oolu = phone(host, "Oolu")
    oolu.relay.cut()
    oolu.sees("Not connected")
    fm.table.do(DealDamage((fm.card("Oolu").id,), 17))
    oolu.relay.is_cut = False
    oolu.sees(f"{fm.card('Oolu').free} free of 300")
    oolu.no_longer_sees("Not connected")
    head, oolu.relay.loses_answers = fm.table.campaign.head, 2
    oolu.tap("Echo Sense*")
    oolu.do(lambda: oolu.button("Listen (use)*").evaluate("(button) => { button.click(); button.click(); }"))
    oolu.sees("Done: use Listen")
    assert (oolu.relay.loses_answers, fm.table.campaign.head) == (0, head + 1)


def test_a_stream_that_dies_without_a_word_is_noticed(fm, host, phone):
    oolu = phone(host, "Oolu")
    oolu.do(oolu.page.clock.install)
    oolu.do(oolu.page.reload)
    oolu.sees("300 free")
    oolu.relay.is_silent = True
    fm.table.do(DealDamage((fm.card("Oolu").id,), 17))
    oolu.do(lambda: oolu.page.clock.fast_forward(12_100))
    oolu.sees("Not connected", "300 free")
    oolu.relay.is_silent = False
    oolu.sees("283 free")


@in_both_browsers
def test_a_sleeping_phone_wakes_to_its_prompt(fm, host, phone):
    kessa, hide = (
        phone(host, "Kessa"),
        """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""",
    )
    kessa.run(hide, True)
    until(lambda: not host.is_connected(fm.card("Kessa").id))
    fm.drag(fm.handle("Scavenger 1"), fm.token("Kessa"))
    fm.type(20)
    fm.press("Return")
    kessa.run(hide, False)
    kessa.sees("Scavenger 1 attacks Kessa", "With Scrap carbine.", "A usual weapon would deal you")
    kessa.tap("Do not defend")
    kessa.sees("20 to 0, a hit")


def test_a_seat_survives_a_restart_of_the_app(fm, host, phone, sit_down):
    tobiah = phone(host)
    tobiah.tap("Tobiah")
    until(lambda: host.lobby.claims)
    fm.click("Let in")
    tobiah.sees("free of 300")
    path, port = fm.table.campaign.path, host.server.port
    fm.close()
    fm.table.campaign.close()
    tobiah.sees("Phones are off")
    again = sit_down(path=path)
    tobiah.find(turn_on(again, port))
    tobiah.no_longer_sees("Phones are off")
    tobiah.tap("Piloting", "Tap")
    tobiah.sees("Done: tap Piloting")
    assert again.saved().card_named("Tobiah").trait("Piloting").cooldown == "tapped"


def test_the_map_pans_and_pinches_and_neither_is_a_tap(fm, host, phone):
    ines = phone(host, "Ines")
    ines.tap("Map")
    touch = ines.do(lambda: ines.page.context.new_cdp_session(ines.page))

    def view():
        return [float(n) for n in ines.run("document.querySelector('.map').getAttribute('viewBox')").split()]

    def stroke(*steps):
        for index, points in enumerate([*steps, []]):
            kind = "touchMove" if index and points else "touchStart" if points else "touchEnd"
            event = {"type": kind, "touchPoints": [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]}
            ines.do(lambda event=event: touch.send("Input.dispatchTouchEvent", event))

    start = view()
    stroke(*([(200 - gap, 400), (200 + gap, 400)] for gap in (40, 60, 80)))
    closer = view()
    assert closer[2] == pytest.approx(start[2] / 2, rel=0.02)
    stroke(*([(x, 400)] for x in (250, 200, 150)))
    assert view()[0] == pytest.approx(closer[0] + closer[2] * 100 / 412, rel=0.02)
    ines.tap("The whole map", "Med bay,*")
    ines.sees("Move Ines to Med bay: costs 11")
    assert ines.relay.received.count(b'"tapped":{') == 1


@in_both_browsers
def test_no_planted_secret_is_in_any_byte_and_names_stay_text(sit_down, phone):
    fm = sit_down(with_secrets(sample_script()))
    name = "<img src=x onerror=alert(1)> & co"
    fm.table.edit(Card, fm.card("Tobiah").id, lambda card: replace(card, name=name))
    host = turn_on(fm)
    host.trust(True)
    stranger, oolu = phone(host), phone(host, "Oolu")
    stranger.sees(name)
    oolu.tap("Log", "Party", "Captain Marrow*", "Help…", "Diagnose")
    oolu.sees("Oolu diagnoses Captain Marrow", "out of reach")
    oolu.tap("Cancel the bid", f"{name}*", "Heal*", "Triage*")
    oolu.sees("Scavenger 2")
    oolu.tap("Close", "Cancel the bid", "Map", "The whole map", "Cargo bay,*", "Attack")
    oolu.type("Your bid", 9)
    oolu.tap("Seal my bid")
    oolu.sees("Your bid is sealed")
    fm.press("Y")
    assert MARKER in json.dumps([side.title for side in fm.page.form.sides])  # the blast does catch the lurker
    for _ in range(2):
        fm.type(3)
        fm.press("Return")
    oolu.sees("The reveal")
    assert oolu.run("document.querySelectorAll('img').length") == 0
    for each in (stranger, oolu):
        assert b"Oolu" in each.relay.received
        assert MARKER.lower().encode() not in each.relay.received.lower()
        assert b"Stowaway" not in each.relay.received and b"Radiation" not in each.relay.received


def every_screen(fm, host, open_phone):
    """Goes through every screen, and yields the phone at each, with the screen's name."""
    kessa = open_phone()
    kessa.sees("Who do you play?")
    yield kessa, "lobby"
    kessa.tap("Kessa")
    kessa.sees("Waiting for the FM")
    yield kessa, "waiting"
    fm.click("Let in")
    steps = (
        ("sheet", (), "free of"),
        ("spend", ("Breaching pike*",), "Make a bid on it"),
        ("party", ("Close", "Party"), " · now"),
        ("log", ("Log",), "Chapter 2"),
        ("map", ("Map",), "Spine"),
        ("tapped", ("Scavenger 2,*",), "Attack Scavenger 2"),
        ("attack", ("Attack Scavenger 2*", "+5"), "costs"),
        ("heal", ("Cancel the bid", "The whole map", "Tobiah,*", "Heal Tobiah*"), "costs"),
        ("menu", ("Triage*",), "Oolu"),
        ("asked", ("Close", "Send to the FM"), "Waiting for the FM"),
    )
    for name, taps, text in steps:
        kessa.tap(*taps)
        kessa.sees(text)
        yield kessa, name
    fm.click("Decline")
    kessa.sees("The FM declined it")
    fm.drag(fm.handle("Scavenger 1"), fm.token("Kessa"))
    fm.type(20)
    fm.press("Return")
    kessa.type("Your defence", 25)
    kessa.tap("Defense")
    kessa.sees("costs 13", "Nobody sees this until the reveal. A draw goes to the defender.")
    yield kessa, "prompt"
    kessa.tap("Seal my bid")
    kessa.sees("You win")
    yield kessa, "reveal"


@pytest.mark.parametrize(("width", "theme"), [(320, "dark"), (412, "light")])
def test_axe_finds_nothing_on_any_screen(fm, host, phone, width, theme):
    screens = every_screen(fm, host, lambda: phone(host, width=width, theme=theme))
    assert {name: faults for kessa, name in screens if (faults := kessa.faults())} == {}


def test_the_first_page_is_at_most_130_kb(fm, host, phone):
    ines = phone(host, "Ines")
    ines.run("document.fonts.ready.then(() => 0)")
    assert 30_000 < len(ines.relay.received) <= 130_000
