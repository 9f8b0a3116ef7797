"""Tests players elsewhere in real browsers, behind real nginx and Caddy with TLS on loopback. No tunnel is tried."""

import base64
import io
import random
from urllib.parse import urlsplit

import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication

from covenant_desktop.phones.public_address import parse_public_address
from covenant_desktop.ui.phones import session
from rules_core.model.commands import DealDamage, Present
from tests.phones.test_handouts import add
from tests.phones.test_no_secret_shows import png
from tests.phones.test_seats import pretend, scanned
from tests.phones.test_session_zero import CHOOSE_A_FILE, accept
from tests.support.phones import LOOPBACK, free_port, look_again, opens, past_the_proxy, serve_remote, until
from tests.support.proxies import Proxy

pytestmark = pytest.mark.browser


@pytest.fixture
def proxy(tmp_path):
    proxies = []

    def starter(name, to):
        proxies.append(Proxy(name, tmp_path / f"proxy-{len(proxies)}", to))
        return proxies[-1]

    yield starter
    for each in proxies:
        each.stop()


def behind(proxy, name, host):
    started = proxy(name, serve_remote(host))
    host.remote.address = parse_public_address(started.url)
    return started


def big_photo():
    Image.frombytes("RGB", (1200, 1600), random.Random(0).randbytes(1200 * 1600 * 3)).save(made := io.BytesIO(), "JPEG")
    assert len(made.getvalue()) > 2**20
    return base64.b64encode(made.getvalue()).decode()


@pytest.mark.timeout(900)
@pytest.mark.parametrize(("name", "engines"), [("nginx", ("chromium", "webkit")), ("caddy", ("webkit", "chromium"))])
def test_a_fight_a_handout_and_a_new_character_outlast_a_restart_of_the_proxy(fm, host, phone, proxy, name, engines):
    front, ines = behind(proxy, name, host), phone(host, "Ines")
    newcomer = phone(host, link=host.remote_link(), engine=engines[0])
    kessa = phone(host, link=host.remote_link(fm.card("Kessa").id), engine=engines[1], width=1366)
    kessa.sees("Take my seat")
    assert not host.roster.seats[fm.card("Kessa").id].taken and kessa.run("document.title") == "Covenant"
    kessa.tap("Take my seat")
    kessa.sees("free of 300")
    newcomer.tap("Make a character")
    until(lambda: host.making.asking)
    look_again(fm)
    fm.click("Let in")
    newcomer.tap("Start from a blank sheet")
    newcomer.type("Name", "Ana")
    newcomer.tap("Human")
    newcomer.run(CHOOSE_A_FILE, big_photo())
    newcomer.wait("document.querySelector('.portrait img')?.naturalHeight === 512")

    fm.drag(fm.handle("Kessa"), fm.token("Ines"))
    fm.click("Oppose")
    fm.press("Return")
    ines.type("Your defence", 32)
    ines.keys("Enter")
    kessa.type("Your bid", 31)
    kessa.sees("costs 31")
    head, free = fm.table.campaign.head, fm.card("Kessa").free
    front.stop()
    kessa.sees("Not connected")
    kessa.keys("Enter")
    newcomer.tap("Traits", "Computers*")
    fm.table.do(DealDamage((fm.card("Oolu").id,), 17))
    front.start()
    for each in (kessa, ines):
        each.sees("The reveal")
    ines.sees("You win")
    assert (fm.table.campaign.head, fm.saved().card_named("Kessa").free) == (head + 2, free - 31)

    newcomer.sees("2 of about 6")
    newcomer.tap("Sheet", "Send to the FM")
    accept(fm, "Ana")
    newcomer.sees("Ana", "free of 300")
    assert [trait.name for trait in fm.card("Ana").traits] == ["Human", "Computers"]
    kessa.tap("Party")
    ines.tap("Party")
    fm.table.do(Present(add(fm, "Plans", "Go **left**.", png("red", (600, 400)))))
    for each in (kessa, ines, newcomer):
        each.sees("Go left.")
        each.wait("document.querySelector('.plate img').naturalWidth === 600")

    secrets = [urlsplit(host.remote_link(who)).fragment for who in (None, *host.seats.in_party)]
    secrets.append(newcomer.run("localStorage.phone"))
    assert "/our/table/poll" in front.log and not any(secret in front.log for secret in secrets)


def test_last_weeks_link_leads_only_its_own_player_back_to_a_seat_that_is_still_xirs(fm, host, phone, proxy):
    behind(proxy, "nginx", host)
    link = host.remote_link()
    kessa = phone(host, link=link)
    kessa.tap("Kessa")
    kessa.sees("Waiting for the FM")
    look_again(fm)
    fm.click("Let in")
    kessa.sees("free of 300")
    host.renew_remote_link()
    kessa.go(link)
    kessa.sees("free of 300")
    phone(host, link=link).sees("This link does not lead to a seat")
    host.vacate(fm.card("Kessa").id)
    kessa.go(link)
    kessa.sees("This link does not lead to a seat")


def test_a_proxys_own_errors_cost_no_seat_and_a_sheet_downloads_with_no_key_in_its_address(fm, host, phone):
    oolu = phone(host, "Oolu")
    statuses, head = [404, 502, 200], fm.table.campaign.head

    def in_the_apps_place(route):
        route.fulfill(status=statuses.pop(), body='{"refused":"Proxy"}') if statuses else route.fallback()

    oolu.do(lambda: oolu.page.route("**/act", in_the_apps_place))
    oolu.do(lambda: oolu.page.route("**/poll", lambda route: route.fulfill(status=404), times=1))
    oolu.tap("Echo Sense*", "Listen (use)*")
    oolu.sees("Done: use Listen")
    assert (statuses, fm.table.campaign.head) == ([], head + 1)
    oolu.no_longer_sees("Not connected")
    downloads = []
    oolu.do(lambda: oolu.page.on("download", lambda download: downloads.append(download)))
    oolu.tap("PDF")
    oolu.wait("true", holds=lambda _: downloads)
    assert downloads[0].suggested_filename == "Oolu.pdf" and downloads[0].url.startswith("blob:")
    assert oolu.do(downloads[0].path).read_bytes().startswith(b"%PDF")


def test_the_fm_goes_from_a_command_to_a_link_with_or_without_wifi(fm, proxy, monkeypatch):
    pretend(monkeypatch, {"lo": LOOPBACK})
    monkeypatch.setattr(session, "USUAL_PORT", 0)
    monkeypatch.setattr(session, "USUAL_REMOTE_PORT", 0)
    fm.press("F4")
    phones = fm.top
    fm.click("Players elsewhere…")
    dialog = fm.top
    assert fm.window.phones.session is None
    fm.click("Turn on")
    host = fm.window.phones.session.host
    port = host.server.remote.port
    assert (host.server.wifi, host.server.remote.address, host.remote_link()) == (None, LOOPBACK, "")
    fm.click("Copy the command for Cloudflare")
    assert QGuiApplication.clipboard().text() == f"cloudflared tunnel --url http://127.0.0.1:{port}"
    front = proxy("nginx", port)

    def check(address, words):
        dialog.address.setText(address)
        fm.click("Check")
        until(lambda: words in fm.words(dialog))

    check(front.url.replace("https", "http"), "must begin with https://")
    check(front.url, "certificate is not trusted")
    monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
    check(front.url.replace("our", "their"), "Something else answered there, with status 404")
    check(f"{front.url}deeper", "It leads to the app, but not")
    check(f"https://{LOOPBACK}:{free_port()}", "Nothing answered")
    assert host.remote_link() == ""
    check(f"|  {front.url[:-1]}  |", f"{front.url}#")
    fm.click("Copy the link for players elsewhere")
    link = QGuiApplication.clipboard().text()
    assert scanned(phones) == [link] and opens(past_the_proxy(link, port))
    fm.click("Make a new link")
    assert not opens(past_the_proxy(link, port)) and opens(past_the_proxy(dialog.link.text(), port))

    for wifi_is_on in (True, False, True):
        phones.power.click()
        assert bool(host.server.wifi) == wifi_is_on and opens(past_the_proxy(host.remote_link(), port))
    fm.click("Turn off")
    assert opens(host.link())
    with pytest.raises(ConnectionError):
        opens(past_the_proxy(link, port))
