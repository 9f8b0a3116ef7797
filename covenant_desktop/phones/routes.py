"""Answers HTTP requests, on the server's thread. The page's files are for anyone, and all else takes a key.

The key comes as `Authorization: Bearer KEY.PHONE`, which proxies keep out of their logs. There are no cookies.
"""

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from aiohttp import web
from aiohttp.http import StreamWriter
from pydantic import ValidationError

from covenant_desktop.phones import limits, transfers
from covenant_desktop.phones.feed import Caller, View, encoded
from covenant_desktop.phones.messages import MESSAGE, Message
from covenant_desktop.phones.page import NO_SEAT_POLICY, File, no_seat_page
from covenant_desktop.phones.polls import Polls, Tab
from covenant_desktop.phones.public_address import MARK
from covenant_desktop.phones.renditions import FORMS, TEXT, Renditions

T = TypeVar("T")
OnUi = Callable[[Callable[[], object]], object]  # has the window's thread call it, later

_PHONE = re.compile(r"[0-9a-f]{32}")
_POLL = re.compile(r"([0-9a-f]{32}) ([0-9]{1,15})")  # the tab, and the last answer that it has
_OLD_LINK = re.compile(r"/([\w-]{22})(/|/events)?", re.ASCII)
_HEADERS = {
    MARK: "1",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Covenant Companion",
}
_PAGE_HEADERS = {  # these mean something only on what a browser shows as a page
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_KEPT_HEADERS = {"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
_FETCHED = tuple(f"{form}/" for form in ("pictures", *FORMS))
_BREATH = 0.001  # seconds
_NO_KEY = "This link does not lead to a seat."
_TOO_FAST = "That is too fast. Wait a moment."


class FetchesProtocol(Protocol):
    def may_fetch(self, caller: Caller, form: str, key: str) -> bool: ...
    def source(self, caller: Caller, form: str, key: str) -> bytes | None: ...
    def picture(self, caller: Caller, key: str) -> bytes | None: ...
    def job(self, caller: Caller, route: str) -> transfers.Job | str: ...
    def take_portrait(self, caller: Caller, content: bytes) -> str | None: ...


class DispatchProtocol(Protocol):
    def act(self, caller: Caller, message: Message) -> str | None: ...


class HostProtocol(Protocol):
    """These are the methods that the server needs of the host and its parts. Each is called on the window's thread."""

    @property
    def fetches(self) -> FetchesProtocol: ...
    @property
    def dispatch(self) -> DispatchProtocol: ...
    def key_checked(self, admitted: bool) -> None: ...
    def key_used(self, key: str) -> None: ...
    def arrive(self, caller: Caller) -> None: ...
    def leave(self, caller: Caller) -> None: ...


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text, headers=_HEADERS)
    response.force_close()
    return response


def _wrong_link(request: web.BaseRequest, status: int, text: str) -> web.Response:
    """Refuses an address, with a page if a browser has been sent to it."""
    response = _refusal(status, text)
    if "text/html" in request.headers.get("Accept", ""):
        response.text, response.content_type = no_seat_page(text), "text/html"
        response.headers.update(_PAGE_HEADERS)
        response.headers["Content-Security-Policy"] += f"; {NO_SEAT_POLICY}"
    return response


async def _begin_answer(request: web.BaseRequest, response: web.StreamResponse) -> Callable[[bytes], None]:
    """Sends the headers now, and gives a function that sends the whole body at once.

    That writes past aiohttp, so that an action costs one write for each phone, and wakes no task until it is painted.
    """
    writer, transport = await response.prepare(request), request.transport
    if not isinstance(writer, StreamWriter) or transport is None:
        raise ConnectionResetError
    is_chunked, writer.chunked = writer.chunked, False  # so that aiohttp adds no end of its own

    def send(body: bytes) -> None:
        if transport.is_closing():
            return
        transport.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body) if is_chunked else body)
        if not is_chunked:  # nginx speaks HTTP/1.0, in which only this ends an answer
            with suppress(OSError):
                transport.write_eof()

    return send


class Routes:
    """These are the routes of the listener on Wi-Fi. Each listener has its own, and so its own budgets."""

    def __init__(self, host: HostProtocol, on_ui: OnUi, files: Mapping[str, File], join_key: str) -> None:
        self._host, self._on_ui, self._files, self._join_key = host, on_ui, files, join_key
        self.hosts: set[str] = set()
        self.keys: frozenset[str] = frozenset()
        self.stopped: frozenset[str] = frozenset()  # while new joins are stopped, the seats' keys that were never used
        self.guests: frozenset[str] = frozenset()  # phones with the table's key that the FM has let in
        self.in_use: dict[object, bool] = {}  # the connections of seats and guests, and whether one awaits an answer
        self.polls = self.new_polls()
        self._key_checks: set[bool] = set()
        self._used: set[str] = set()  # the seats' keys that have been reported
        self._transfers, self._renditions = transfers.Transfers(), Renditions()
        self._actions = limits.RateLimiter(limits.ACTIONS_A_SECOND, limits.ACTIONS_AT_ONCE)
        self._pictures = limits.RateLimiter(limits.PICTURES_A_SECOND, limits.PICTURES_AT_ONCE)
        self._polling = limits.RateLimiter(limits.POLLS_A_SECOND, limits.POLLS_AT_ONCE)
        self._visits = limits.RateLimiter(limits.VISITS_A_SECOND, limits.VISITS_AT_ONCE)
        self._strangers = limits.RateLimiter(limits.STRANGERS_A_SECOND, limits.STRANGERS_AT_ONCE)

    def new_polls(self) -> Polls:
        return Polls(
            lambda caller: self._on_ui(partial(self._host.arrive, caller)),
            lambda caller: self._on_ui(partial(self._host.leave, caller)),
        )

    def publish(self, keys: frozenset[str], views: Mapping[Caller, View]) -> int:
        self.keys = keys
        return self.polls.publish(self._opened_by, views)

    def _opened_by(self, key: str) -> str | None:
        """Gives the key by which the host knows the seat, or the lobby, that this one opens."""
        return key if key in self.keys and key not in self.stopped else None

    def _visitor(self, phone: str) -> str:
        """Gives the name by which the host knows a phone."""
        return phone

    def _name_of(self, request: web.BaseRequest) -> str:
        return request.path[1:]

    def _is_from_our_page(self, request: web.BaseRequest) -> bool:
        host = request.headers.get("Host", "")
        return host in self.hosts and request.headers.get("Origin") in (None, f"http://{host}")

    async def _ask(self, question: Callable[[], T]) -> T:
        """Runs a function on the window's thread and gives its result. It runs even if the phone disconnects."""
        answer: Future[T] = Future()

        def work() -> None:
            try:
                answer.set_result(question())
            except Exception:
                answer.cancel()
                raise  # for the window to report

        self._on_ui(work)
        return await asyncio.shield(asyncio.wrap_future(answer))

    def _report_key_check(self, admitted: bool) -> None:
        if admitted not in self._key_checks:
            self._key_checks.add(admitted)
            self._on_ui(partial(self._host.key_checked, admitted))

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        name = self._name_of(request)
        if not self._is_from_our_page(request):
            self._report_key_check(False)
            return self._paced(_wrong_link(request, 403, "Open the address exactly as the FM's code or link has it."))
        if request.method in ("GET", "HEAD") and name in self._files:
            return self._paced(self._file(request, self._files[name]))
        key, _, phone = request.headers.get("Authorization", "").removeprefix("Bearer ").partition(".")
        if (opened := self._opened_by(key)) is None:
            if (onward := self._by_an_old_link(request)) is not None:
                return self._paced(onward)
            self._report_key_check(False)
            return self._paced(_wrong_link(request, 404, _NO_KEY))
        self._report_key_check(True)
        if opened == self._join_key and not _PHONE.fullmatch(phone):
            return self._paced(_refusal(400, "This phone has not said which it is."))
        caller = Caller(opened, self._visitor(phone) if opened == self._join_key else "")
        if self._is_a_visitor(caller):
            return self._paced(await self._route(request, caller, key, name))
        self.in_use[request.protocol] = True
        try:
            response = await self._route(request, caller, key, name)
        finally:
            self.in_use[request.protocol] = False
        return response if response.status < 400 else self._paced(response)

    def _is_a_visitor(self, caller: Caller) -> bool:
        return bool(caller.phone) and caller.phone not in self.guests

    def _paced(self, response: web.StreamResponse) -> web.StreamResponse:
        """Slows a flood. It is not refused, since a seated player's reload looks the same as a stranger's."""
        if not self._strangers.take(None):
            response.force_close()  # so that its next request queues behind everyone else's
            time.sleep(_BREATH)  # the whole thread, which leaves the interpreter to the window
        return response

    def _by_an_old_link(self, request: web.BaseRequest) -> web.Response | None:
        """Sends on whoever has a link of release 2.0.0, with its key in the path, and says nothing of that key."""
        if not (old := _OLD_LINK.fullmatch(request.path)):
            return None
        if old[2] == "/events":  # this makes a page that was left open load itself again
            return web.Response(text="event: parts\ndata: {}\n\n", content_type="text/event-stream", headers=_HEADERS)
        return web.Response(status=307, headers=_HEADERS | {"Location": f"/#{old[1]}"})

    def _may(self, caller: Caller, budget: limits.RateLimiter) -> bool:
        """Takes one from a budget for work on the window's thread. Visitors share one too, as names cost nothing."""
        return (not self._is_a_visitor(caller) or self._visits.take(None)) and budget.take(caller)

    async def _route(self, request: web.BaseRequest, caller: Caller, key: str, name: str) -> web.StreamResponse:
        if (request.method, name) == ("POST", "poll"):
            return await self._poll(request, caller, key)
        route, is_fetched = (request.method, name), request.method == "GET" and name.startswith(_FETCHED)
        if not (is_fetched or route in (("POST", "act"), ("POST", "notes"), *transfers.ROUTES)):
            return _refusal(404, "There is no such page.")
        if not self._may(caller, self._pictures if is_fetched else self._actions):
            return _refusal(429, _TOO_FAST)
        if route in transfers.ROUTES:
            return await self._transfer(request, caller, name)
        if is_fetched:
            return await self._fetched(caller, *name.split("/", 1))
        return await self._act(request, caller)

    def _file(self, request: web.BaseRequest, file: File) -> web.Response:
        headers = _HEADERS | {"Content-Type": file.type} | (_PAGE_HEADERS if file.type.startswith("text/html") else {})
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.plain, headers=headers)

    async def _fetched(self, caller: Caller, form: str, key: str) -> web.Response:
        content = None
        if form not in FORMS:
            content = await self._ask(partial(self._host.fetches.picture, caller, key))
        elif await self._ask(partial(self._host.fetches.may_fetch, caller, form, key)):
            read = partial(self._ask, partial(self._host.fetches.source, caller, form, key))
            content = await self._renditions.of(form, key, read)
        if content is None:
            return _refusal(404, f"There is no such {TEXT if form == TEXT else 'picture'}.")
        kind = "application/json" if form == TEXT else "image/png" if content.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=content, content_type=kind, headers=_HEADERS | _KEPT_HEADERS)

    async def _transfer(self, request: web.BaseRequest, caller: Caller, route: str) -> web.Response:
        """Asks the host first, so that no picture is read from a phone that may not store one."""
        if isinstance(job := await self._ask(partial(self._host.fetches.job, caller, route)), str):
            return _refusal(403, job)
        try:
            content = await self._transfers.run(request, (caller, route), job)
        except transfers.Failed as failure:
            return _refusal(failure.status, str(failure))
        if route != transfers.UPLOAD:
            return web.Response(body=content, headers=_HEADERS | transfers.file_headers(job, route))
        refused = await self._ask(partial(self._host.fetches.take_portrait, caller, content))
        return _refusal(409, refused) if refused else web.Response(headers=_HEADERS)

    async def _act(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        if "Origin" not in request.headers or request.content_type != "application/json":
            return _refusal(403, "Only the table's own page can act.")
        most = limits.MAX_NOTES_BODY if request.path.endswith("/notes") and not caller.phone else limits.MAX_BODY
        if request.content_length is None or request.content_length > most:
            return _refusal(413, f"A request states its length, and has up to {most:,} bytes.")
        try:
            async with asyncio.timeout(limits.REQUEST_TIMEOUT):
                message = MESSAGE.validate_json(await request.read())
        except TimeoutError:
            return _refusal(408, "The request did not arrive whole.")
        except ValidationError:
            return _refusal(400, "That is not filled in rightly.")
        refused = await self._ask(partial(self._host.dispatch.act, caller, message))
        return web.Response(body=encoded({"refused": refused}), content_type="application/json", headers=_HEADERS)

    async def _poll(self, request: web.BaseRequest, caller: Caller, key: str) -> web.StreamResponse:
        if not (poll := _POLL.fullmatch(request.headers.get("Covenant-Poll", ""))):
            return _refusal(400, "This page has not said what it has.")
        polls, tab = self.polls, Tab(key, poll[1])
        if not caller.phone and key not in self._used:
            self._used.add(key)
            self._on_ui(partial(self._host.key_used, key))
        is_full = caller not in polls.pages and sum(map(self._is_a_visitor, polls.pages)) >= limits.MAX_VISITORS
        if is_full and self._is_a_visitor(caller):
            return _refusal(503, "Too many phones are waiting to join.")
        if not (self._polling.take(caller) if tab in polls.pages.get(caller, ()) else self._may(caller, self._actions)):
            return _refusal(429, _TOO_FAST)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "application/json"})
        try:
            async with asyncio.timeout(limits.HEARTBEAT + limits.ANSWER_TIMEOUT):
                await polls.hold(caller, tab, int(poll[2]), await _begin_answer(request, response))
                await request.writer.drain()
        except OSError:  # which a timeout is too
            if request.transport:
                request.transport.abort()
        return response
