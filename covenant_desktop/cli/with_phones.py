"""Runs `covenant CAMPAIGN --phones`: opens the window with phones on, and prints their links as one line of JSON."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from covenant_desktop.cli.failure import fail
from covenant_desktop.phones.addresses import PhonesError, parse_address
from covenant_desktop.phones.public_address import parse_public_address
from covenant_desktop.ui.phones.session import listen_as_usual, listen_for_a_proxy
from covenant_desktop.ui.shell.app import run_app
from covenant_desktop.ui.shell.main_window import MainWindow
from rules_core.model.cards import Id


def run(
    path: Path | None, sample: bool, player_screen: bool, place: str, trust: bool, url: str | None, port: int | None
) -> int:
    """Opens the window with phones on, and gives the exit status. Raises CampaignError."""

    def turn_on(window: MainWindow) -> None:
        host = window.phones.turn_on(listener).host
        host.trust(trust)

        def links(link: Callable[[Id | None], str]) -> dict[str, object]:
            return {"join": link(None), "seats": {seat.name: link(who) for who, seat in host.seats.in_party.items()}}

        printed = links(host.link)
        if remote:
            host.serve_remote(remote, address)
            printed["remote"] = links(host.remote_link) | {"port": remote.getsockname()[1]}
        print(json.dumps(printed, ensure_ascii=False), flush=True)

    with ExitStack() as sockets:
        try:
            address = None if url is None else parse_public_address(url)
            listener = sockets.enter_context(listen_as_usual(*parse_address(place)))
            remote = sockets.enter_context(listen_for_a_proxy(port)) if address else None
        except PhonesError as error:
            return fail(error)
        return run_app(path, sample, player_screen, in_terminal=True, then=turn_on)
