"""Tests the server's guards, on our own server on loopback."""

import asyncio
import json
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from covenant_desktop.phones import limits
from covenant_desktop.phones.feed import Caller, View
from covenant_desktop.phones.polls import Polls, Tab
from covenant_desktop.resources import resource
from rules_core.model.commands import DealDamage
from tests.support.browser import NODE_MODULES
from tests.support.phones import LOOPBACK, PHONE, fetch, turn_on, until


def test_without_a_key_there_are_only_the_pages_files(host):
    root, key = f"http://{host.server.host}/", host.roster.join_key
    assert fetch(root)[:2] == fetch(host.link())[:2] == (200, resource("phone/index.html").read_bytes())
    for link in (root, f"{root}#{key[:-1]}", f"{root}#{key}x"):
        for method, name in (("POST", "poll"), ("POST", "act"), ("GET", "sheet.pdf"), ("GET", "%ff/")):
            assert fetch(link, name, method)[:2] == (404, b"This link does not lead to a seat.")
    for name in ("../pyproject.toml", "%2e%2e/sample.json", "parts.d.ts"):
        assert fetch(host.link(), name)[0] == 404


def test_a_link_of_release_2_still_leads_to_its_seat(fm, host, phone):
    page, key = phone(host), host.roster.seats[fm.card("Ines").id].key
    page.go(f"http://{host.server.host}/{key}/")
    page.sees("Ines", "free of 300")
    assert fetch(f"http://{host.server.host}/", f"{key}/events")[1] == b"event: parts\ndata: {}\n\n"


def test_another_sites_page_can_neither_read_nor_act(fm, host, bare):
    ines, head = bare(host, "Ines"), fm.table.campaign.head
    spend = {
        "id": "a",
        "run": ines.parts["hello"]["run"],
        "do": "spend",
        "actor": ines.me,
        "name": "Medicine",
        "how": "tap",
    }
    for headers in (
        ines.headers | {"Origin": "http://other.test"},
        ines.headers | {"Origin": "null"},
        ines.headers | {"Host": "other.test", "Origin": "http://other.test"},
        ines.headers | {"Content-Type": "text/plain"},
        {"Content-Type": "application/json"},
    ):
        assert fetch(ines.link, "act", "POST", json.dumps(spend), headers)[0] == 403
    assert fetch(ines.link, "poll", "POST", headers={"Host": "other.test"})[0] == 403
    headers = fetch(ines.link)[2]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"] and "Access-Control" not in str(headers)
    assert fm.table.campaign.head == head
    assert fetch(ines.link, "act", "POST", json.dumps(spend), ines.headers)[0] == 200


def test_bad_and_oversized_requests_never_reach_the_window(host, bare, monkeypatch):
    ines = bare(host, "Ines")
    monkeypatch.setattr(host.dispatch, "act", lambda *_: pytest.fail("it reached the window"))
    send = {"do": "send", "openBid": "1", "amount": 5}
    for wrong in ({"amount": -1}, {"amount": 10**30}, {"amount": 1.5}, {"amount": True}, {"cost": 0}, {"do": "damage"}):
        assert ines.post(send | wrong)[0] == 400
    for body in (b"", b"[]", b"\xff", b"[" * 8000, b'{"id":"\\ud800"}'):
        assert fetch(ines.link, "act", "POST", body, ines.headers)[0] == 400
    assert fetch(ines.link, "act", "POST", b" " * (limits.MAX_BODY + 1), ines.headers)[0] == 413


def test_a_retry_counts_once_and_one_from_before_a_restart_not_at_all(fm, host, bare):
    oolu, head = bare(host, "Oolu"), fm.table.campaign.head
    spend = {"actor": oolu.me, "name": "Echo Sense", "how": "use"}
    assert [oolu.act("spend", id="same", **spend) for _ in range(3)] == [None] * 3
    assert "restarted" in oolu.act("spend", run="earlier", **spend)
    assert fm.table.campaign.head == head + 1


def test_one_phone_that_asks_too_often_is_refused_and_no_other(fm, bare, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS_A_SECOND", 0)
    host = turn_on(fm)
    ines, kessa = bare(host, "Ines"), bare(host, "Kessa")
    statuses = [ines.post({"do": "dismiss", "key": ""})[0] for _ in range(limits.ACTIONS_AT_ONCE + 2)]
    assert statuses == [200] * (limits.ACTIONS_AT_ONCE - 1) + [429] * 3
    assert kessa.act("dismiss", key="") is None


def test_stalled_and_surplus_connections_are_dropped_and_no_key_is_logged(fm, monkeypatch, caplog, capfd):
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT", 0.2)
    caplog.set_level(logging.DEBUG)
    host = turn_on(fm)
    place, path = (LOOPBACK, host.server.port), urlsplit(host.link()).path
    post = f"POST {path}act HTTP/1.1\r\nHost: {host.server.host}\r\nOrigin: http://{host.server.host}\r\n"
    post += f"Authorization: Bearer {host.roster.join_key}.{PHONE}\r\n"
    cases = {"": b"", f"GET {path}": b"", f"GET {path} nonsense\r\n\r\n": b"400"}
    cases[f"{post}Content-Type: application/json\r\nContent-Length: 50\r\n\r\n{{"] = b"408"
    for sent, status in cases.items():
        with socket.create_connection(place, timeout=30) as client:
            client.sendall(sent.encode())
            assert client.recv(4096)[9:12] == status
    assert host.roster.join_key not in caplog.text + "".join(capfd.readouterr())
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 0)
    with pytest.raises(ConnectionError):
        fetch(host.link())


def test_an_old_tab_gives_way_to_new_ones(host, bare):
    tabs = [bare(host, "Ines") for _ in range(limits.MAX_TABS + 1)]
    until(lambda: tabs[0].ended)
    assert [tab.ended for tab in tabs] == ["elsewhere"] + [None] * limits.MAX_TABS


@pytest.mark.browser
def test_the_vendored_preact_is_the_pinned_one():
    assert resource("phone/vendor/preact.js").read_text() == (NODE_MODULES / "preact/dist/preact.mjs").read_text()
    version = json.loads((NODE_MODULES / "preact/package.json").read_bytes())["version"]
    assert resource("notices/Preact.txt").read_text("utf-8").startswith(f"Preact {version},")


def poll(link, after):
    return json.loads(fetch(link, "poll", "POST", headers={"Covenant-Poll": f"{'a' * 32} {after}"})[1])


def test_a_page_that_has_missed_an_answer_gets_the_whole_view(fm, host):
    ines = fm.card("Ines").id
    first = poll(host.link(ines), 0)
    fm.table.do(DealDamage((ines,), 17))
    lost, again = poll(host.link(ines), first["number"]), poll(host.link(ines), first["number"])
    assert "hello" not in lost["changed"] and again["whole"] == first["whole"] | lost["changed"]
    assert first["number"] < lost["number"] < again["number"]
    fm.window.phones.turn_off()
    assert "whole" in poll(turn_on(fm).link(ines), 1)


def test_a_poll_with_no_news_ends_and_a_page_that_stops_polling_has_gone(fm, host, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.05)
    ines = fm.card("Ines").id
    number = until(lambda: poll(host.link(ines), 0).get("number"))
    assert poll(host.link(ines), number) == {} and host.is_connected(ines)
    monkeypatch.setattr(limits, "BETWEEN_POLLS", 0.05)
    poll(host.link(ines), number)
    until(lambda: not host.is_connected(ines))


def test_a_change_that_a_page_cannot_see_neither_ends_its_poll_nor_puts_the_end_off():
    async def hold():
        polls, caller, tab, sent = Polls(id, id), Caller("key"), Tab("key", "tab"), asyncio.Queue()
        loop, timers = asyncio.get_running_loop(), []
        loop.call_later = lambda delay, *work: timers.append(work) or asyncio.TimerHandle(0, id, (), loop)
        for after in (0, 1):
            timers.clear()
            held = asyncio.create_task(polls.hold(caller, tab, after, sent.put_nowait))
            for _ in range(5):
                await asyncio.sleep(0)
                polls.publish(bool, {caller: View({"hello": b"1"})})
        assert sent.get_nowait() == b'{"number":1,"whole":{"hello":1}}' and sent.empty()
        ((beat, *arguments),) = timers
        beat(*arguments)
        await held
        assert sent.get_nowait() == b"{}"

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, hold()).result()
