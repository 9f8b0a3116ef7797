"""Tests turning phones on, the codes, and who has a seat."""

from dataclasses import replace
from types import SimpleNamespace

import ifaddr
import pytest
import zxingcpp
from PIL import ImageQt

from covenant_desktop.controller import jobs
from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.phones.addresses import PhonesError, addresses, chosen_address, parse_address
from covenant_desktop.ui.phones import session
from rules_core.model.cards import Card
from rules_core.model.commands import End
from tests.support.fm import sample_script
from tests.support.phones import LOOPBACK, BarePhone, fetch, opens, turn_on, until
from tests.support.tables import write_campaign


def pretend(monkeypatch, adapters):
    """Fakes the list of adapters. Nothing here listens on any of them but loopback."""
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr("covenant_desktop.phones.addresses.is_up", lambda _: True)


def scanned(widget):
    return [code.text for code in zxingcpp.read_barcodes(ImageQt.fromqimage(widget.grab().toImage()))]


def claim(phone, name):
    card = next(card["card"] for card in phone.part("lobby")["cards"] if card["name"] == name)
    return phone.act("claim", card=card)


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"VMware Virtual Ethernet Adapter": "192.168.56.1", "Realtek PCIe GbE": "10.0.0.7"}, "10.0.0.7"),
        ({"docker0": "172.17.0.1", "eth0": "192.168.0.4", "Intel(R) Wi-Fi 6": "192.168.1.9"}, "192.168.1.9"),
        ({"eth0": "203.0.113.5", "eth1": "169.254.3.3", "eth2": ("fe80::1", 0, 0)}, LOOPBACK),
        ({}, LOOPBACK),
    ],
)
def test_the_likeliest_address_is_chosen_and_never_a_public_one(monkeypatch, adapters, best):
    pretend(monkeypatch, adapters)
    assert chosen_address("192.168.77.77") == addresses()[0].ip == best
    assert chosen_address(addresses()[-1].ip) == addresses()[-1].ip


def test_phones_are_off_until_the_fm_turns_them_on_and_both_codes_scan(fm, monkeypatch):
    pretend(monkeypatch, {"lo": LOOPBACK})
    monkeypatch.setattr(session, "USUAL_PORT", 0)
    fm.press("F2")
    fm.activate(fm.window)
    screen = fm.window.players.screen
    fm.press("F4")
    assert fm.window.phones.session is None and scanned(screen) == [] and "not encrypted" in fm.words(fm.top)
    fm.click("Turn phones on")
    host = fm.window.phones.session.host
    assert scanned(screen) == scanned(fm.top) == [host.link()]
    fm.click("Oolu's seat")
    fm.choose("Show the personal code")
    assert scanned(fm.top) == [host.link(fm.card("Oolu").id)] and scanned(screen) == [host.link()]
    oolu = BarePhone(scanned(fm.top)[0])
    until(lambda: "Oolu\nconnected" in fm.words(fm.top))
    fm.click("Show the code on the players' screen")
    assert scanned(screen) == []
    fm.click("Turn phones off")
    assert until(lambda: oolu.ended) == "off"
    with pytest.raises(ConnectionError):
        fetch(host.link())
    fm.click("Turn phones on")
    assert fm.window.phones.session.host.link() == host.link()


def test_if_nobody_arrives_the_app_says_what_to_check(fm, monkeypatch):
    pretend(monkeypatch, {"lo": LOOPBACK})
    host = turn_on(fm)
    fm.press("F4")
    assert "guest network" not in fm.words(fm.top)
    fm.window.phones.session.join_timer.timeout.emit()
    assert "guest network" in fm.words(fm.top)
    assert not opens(f"http://{host.server.host}/")
    until(lambda: "not by the present code" in fm.words(fm.top))
    assert opens(host.link())
    until(lambda: "not by the present code" not in fm.words(fm.top))
    pretend(monkeypatch, {"lo": "127.0.0.2"})
    fm.window.phones.session.address_timer.timeout.emit()
    assert "no longer has the address 127.0.0.1" in fm.words(fm.top)


def test_a_phone_with_no_seat_gets_only_names_and_can_do_nothing(fm, host, bare):
    stranger, ines = bare(host), bare(host, "Ines")
    assert stranger.parts.keys() == {"hello", "lobby"}
    assert stranger.act("spend", actor=ines.me, name="Medicine", how="tap") == "This phone has no seat."
    assert [claim(stranger, "Kessa") for _ in range(2)] == [None, None] and len(host.lobby.claims) == 1
    fm.click("Turn down")
    stranger.part("lobby", turnedDown=True)
    assert not any(seat.key.encode() in b"".join(stranger.heard) for seat in host.seats.in_party.values())


def test_a_seat_moves_to_another_phone_and_the_old_one_is_out(fm, host, bare):
    old, new, other = bare(host, "Ines"), bare(host, phone="1" * 32), bare(host, phone="2" * 32)
    claim(new, "Ines")
    assert "moves the seat" in fm.words(fm.window.phones.session.requests)
    fm.click("Let in")
    assert until(lambda: old.ended) == "gone" and not opens(old.link)
    assert host.link(fm.card("Ines").id).endswith(until(lambda: new.parts["lobby"].get("enter")))
    assert "enter" not in other.parts["lobby"]
    moved = bare(host, "Ines")
    fm.press("F4")
    fm.click("Ines's seat")
    fm.choose("Move to another phone")
    assert until(lambda: moved.ended) == "gone"
    assert scanned(fm.top) == [host.link(fm.card("Ines").id)] != [moved.link]
    until(lambda: "enter" not in new.parts["lobby"])


def test_stopping_new_joins_keeps_those_who_are_in(fm, host, bare):
    ines, late = bare(host, "Ines"), bare(host)
    kessa = next(card["card"] for card in late.parts["lobby"]["cards"] if card["name"] == "Kessa")
    fm.press("F4")
    fm.click("Stop new joins")
    late.part("lobby", closed=True, cards=[], title="")
    assert late.act("claim", card=kessa) == "The FM has stopped new joins."
    assert [opens(host.link(fm.card(name).id)) for name in ("Ines", "Kessa")] == [True, False]
    fm.click("Ines's seat")
    fm.choose("Remove the phone")
    assert until(lambda: ines.ended) == "gone"


def test_a_seat_follows_a_rename_and_shows_nothing_once_its_character_leaves_the_party(fm, host, bare):
    ines, who = bare(host, "Ines"), fm.card("Ines").id
    fm.table.edit(Card, who, lambda card: replace(card, name="Doc"))
    ines.part(f"card:{ines.me}", name="Doc")
    fm.table.edit(Card, who, lambda card: replace(card, side="scavengers"))
    until(lambda: ines.parts.keys() == {"hello", "away"})


def test_another_campaign_ends_every_seat_and_keys_stay_in_their_own_file(fm, host, bare, tmp_path, home):
    ines = bare(host, "Ines")
    ines.act("spend", actor=ines.me, name="Medicine", how="tap")
    fm.table.switch_to(Campaign.open(write_campaign(tmp_path / "other.covenant", sample_script())))
    assert until(lambda: ines.ended) == "off" and fm.window.phones.session is None
    again = turn_on(fm, host.server.port)
    assert not opens(ines.link) and again.link() != host.link()
    until(lambda: not jobs.running())  # a backup's files come and go
    # Windows lets no one read a lock that is held.
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock"}
    for key in (host.roster.join_key, *(seat.key for seat in host.roster.seats.values())):
        assert [path.parent for path, content in files.items() if key.encode() in content] == [home / "data/phones"]


def test_every_address_at_once_is_no_address():
    with pytest.raises(PhonesError, match="one address"):
        parse_address("0.0.0.0:80")
    assert [parse_address(text) for text in ("", ":0", "localhost")] == [(None, None), (None, 0), (LOOPBACK, None)]


def test_the_code_leaves_the_players_screen_as_a_scene_starts_until_it_is_asked_for(fm, host):
    fm.press("F2")
    fm.activate(fm.window)
    screen = fm.window.players.screen
    fm.table.do(End("scene"))
    assert scanned(screen) == [host.link()]
    fm.desk.actions.run("time.start_scene")
    assert fm.table.state.clock.phase == "scene" and scanned(screen) == []
    fm.press("F4")
    fm.click("Show the code on the players' screen")
    assert scanned(screen) == [host.link()]


def test_letting_newcomers_in_keeps_no_code_beside_a_scene_whose_seats_are_taken(fm, host, bare):
    fm.press("F2")
    fm.activate(fm.window)
    host.making.hold_session_zero(True)
    for seat in list(host.seats.in_party.values()):
        assert scanned(fm.window.players.screen) == [host.link()]
        bare(host, seat.name)
    assert scanned(fm.window.players.screen) == []


def test_after_a_restart_the_code_is_on_the_players_screen_only_until_the_phones_are_back(fm, host, bare, sit_down):
    names, path = [seat.name for seat in host.seats.in_party.values()], fm.table.campaign.path
    for name in names:
        bare(host, name).close()
    fm.window.phones.turn_off()
    fm.close()
    fm.table.campaign.close()
    fm = sit_down(path=path)
    fm.press("F2")
    assert scanned(fm.window.players.screen) == []
    host = turn_on(fm)
    assert all(seat.taken for seat in host.seats.in_party.values())
    for name in names:
        assert scanned(fm.window.players.screen) == [host.link()]
        bare(host, name)
    assert scanned(fm.window.players.screen) == []
