"""What is sent down one phone's stream: the parts of its view that have changed, and nothing if none has."""

import asyncio
import json
from collections.abc import Mapping
from typing import Literal, NamedTuple

Parts = Mapping[str, bytes]  # each is finished JSON; the page puts them together
Farewell = Literal["gone", "elsewhere", "off"]


class Caller(NamedTuple):
    key: str
    phone: str = ""  # with the table's key: what a phone that has no seat yet calls itself


def encoded(part: object) -> bytes:
    return json.dumps(part, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def event(name: str, data: bytes) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)


class Feed:
    """It holds only the newest view, so a sleeping phone builds no queue."""

    def __init__(self, transport: asyncio.BaseTransport | None) -> None:
        self.transport = transport
        self.woken = asyncio.Event()
        self.farewell: Farewell | None = None
        self._newest: Parts = {}
        self._sent: Parts = {}

    def offer(self, parts: Parts) -> None:
        self._newest = parts
        self.woken.set()

    def end(self, farewell: Farewell) -> None:
        self.farewell = self.farewell or farewell
        self.woken.set()

    def news(self) -> bytes:
        self.woken.clear()
        if self.farewell:
            return event("end", encoded(self.farewell))
        sent, self._sent = self._sent, self._newest
        changed = [(name, part) for name, part in self._newest.items() if sent.get(name) != part]
        changed += ((name, b"null") for name in sent if name not in self._newest)
        body = b",".join(b'"%s":%s' % (name.encode(), part) for name, part in changed)
        return event("parts", b"{%s}" % body) if changed else b""
