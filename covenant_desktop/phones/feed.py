"""Makes the answers to one page's polls: the parts of its view that have changed, and nothing if none has."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules_core.model.mappings import differing

Parts = Mapping[str, bytes]  # each is finished JSON; the page puts them together
EndReason = Literal["gone", "elsewhere", "off"]
REMOTE = "remote "  # begins the name of a phone that is elsewhere

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class Caller(NamedTuple):
    key: str
    phone: str = ""  # with the table's key: what a phone that has no seat yet calls itself


@dataclass(frozen=True, eq=False)
class Shared:
    """This holds the parts that several phones have in common, at one moment.

    They are in groups, so that one which is the very same as before is neither copied nor compared.
    """

    groups: Mapping[str, Parts]

    @property
    def parts(self) -> Parts:
        return {name: part for group in self.groups.values() for name, part in group.items()}


class View(NamedTuple):
    own: Parts = {}
    shared: Shared = Shared({})
    kept: Parts = {}  # the phone's own too, but the very same for as long as none of them changes

    @property
    def parts(self) -> Parts:
        return {**self.shared.parts, **self.kept, **self.own}


def rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 3) for number in numbers]


def encoded(part: object) -> bytes:
    return _ENCODER.encode(part).encode(errors="replace")


def _changed_parts(*pairs: tuple[Parts, Parts]) -> bytes:
    """Encodes the parts that differ. They go by name, since the order in which they were made could tell a secret."""
    changed = [(name, newest.get(name, b"null")) for sent, newest in pairs for name in differing(sent, newest)]
    return b",".join([b'"%s":%s' % (name.encode(), part) for name, part in sorted(changed)])


@lru_cache(maxsize=8)
def _changed_shared_parts(sent: Shared, newest: Shared) -> bytes:
    """Encodes the shared parts that differ, once for all the phones that are keeping up."""
    return _changed_parts(*((sent.groups.get(g, {}), newest.groups.get(g, {})) for g in {*sent.groups, *newest.groups}))


class Feed:
    """A feed supplies one open page. It holds only the newest view, so a sleeping phone builds no queue."""

    def __init__(self) -> None:
        self.end_reason: EndReason | None = None
        self._newest = self._sent = View()
        self._number = 0  # of the last answer

    def offer(self, view: View) -> None:
        self._newest = view

    def resume_after(self, number: int) -> None:
        """Takes the number of the last answer that the page has. If it has missed one, it gets the whole view."""
        if number != self._number:
            self._sent, self._number = View(), max(number, self._number)

    def next_answer(self) -> bytes:
        if self.end_reason:
            return encoded({"end": self.end_reason})
        sent, self._sent = self._sent, self._newest
        own = b"" if sent.own == self._sent.own else _changed_parts((sent.own, self._sent.own))
        kept = b"" if sent.kept is self._sent.kept else _changed_parts((sent.kept, self._sent.kept))
        body = b",".join(filter(None, (_changed_shared_parts(sent.shared, self._sent.shared), own, kept)))
        if not body:
            return b""
        self._number += 1
        return b'{"number":%d,"%s":{%s}}' % (self._number, b"changed" if sent.own else b"whole", body)
