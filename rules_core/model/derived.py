"""Keeps values that are worked out from a frozen source, such as the state, until something they read changes.

    derived.follow(state)        # drops each value that read something which has changed
    derived.of(token_of, who)    # token_of(state, who), worked out only if it is not kept

A function is handed a stand-in for the source, which records what it reads: each key of a mapping, each member of a
frozenset, and each field of a dataclass that is a field of the source. So nobody lists what a value depends on. The
function must read nothing else that changes, and must not put a stand-in into its result.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from itertools import compress, count, repeat
from operator import attrgetter, itemgetter, not_
from typing import Any, Generic, TypeVar, TypeVarTuple

from rules_core.model.mappings import differing

S = TypeVar("S")
K = TypeVar("K")
V = TypeVar("V")
Args = TypeVarTuple("Args")
Read = tuple[str, Hashable]  # a path such as "clock.order", and a key within it
_Kept = tuple[Any, frozenset[Read]]
_MANY = 100  # reads, from which listing a value under each would cost more than it saves
_WHOLE = object()  # the key of a read that takes in all of a value
_getter = cache(attrgetter)


class Scratch(dict[Any, Any]):
    """This is a cached property that its owner fills as it goes. Each derived value starts with an empty one."""


class _Keys(Mapping[Any, Any]):
    """This stands in for a mapping or a frozenset, and records which keys are asked for."""

    __slots__ = ("_path", "_record", "_values")

    def __init__(self, values: Any, path: str, record: Callable[[Read], None]) -> None:
        self._values, self._path, self._record = values, path, record

    def __getitem__(self, key: Hashable) -> Any:
        self._record((self._path, key))
        return self._values[key]

    def __contains__(self, key: object) -> bool:
        self._record((self._path, key))
        return key in self._values

    def get(self, key: Hashable, default: Any = None) -> Any:
        self._record((self._path, key))
        return self._values.get(key, default)

    def _whole(self) -> Any:
        self._record((self._path, _WHOLE))
        return self._values

    def __iter__(self) -> Iterator[Any]:
        yield from self._whole()

    def __len__(self) -> int:
        return len(self._whole())

    def values(self) -> Any:
        return self._whole().values()


class _Attribute:
    """This takes the place of a field or a cached property in a stand-in's class."""

    def __init__(self, name: str, path: str, nested: bool) -> None:
        self._name, self._path, self._nested = name, path, nested

    def __get__(self, stand_in: Any, owner: type) -> Any:
        held = vars(stand_in)
        value, record = getattr(held["_source"], self._name), held["_record"]
        if self._nested:
            value = _stand_in(value, record, held["_scratch"], f"{self._path}.")
        elif isinstance(value, Scratch):
            held["_scratch"].append(value := Scratch())
        elif isinstance(value, dict | frozenset):
            value = _Keys(value, self._path, record)
        else:
            record((self._path, _WHOLE))
            return value
        held[self._name] = value
        return value


@cache
def _stand_in_class(kind: Any, prefix: str) -> type:
    nested = {field.name: not prefix and is_dataclass(field.type) for field in fields(kind)}
    nested |= {name: False for name, member in vars(kind).items() if isinstance(member, cached_property)}
    return type(
        kind.__name__, (kind,), {name: _Attribute(name, prefix + name, inner) for name, inner in nested.items()}
    )


def _stand_in(source: S, record: Callable[[Read], None], scratch: list[Scratch], prefix: str = "") -> S:
    kind: type = type(source)
    stand_in: S = object.__new__(_stand_in_class(kind, prefix))
    vars(stand_in).update(_source=source, _record=record, _scratch=scratch)
    return stand_in


def _changed_at(path: str, before: object, after: object) -> set[Read]:
    read = _getter(path)
    old, new = read(before), read(after)
    if old is new:
        return set()
    if isinstance(old, dict) and isinstance(new, dict):
        keys = differing(old, new)
    elif isinstance(old, frozenset) and isinstance(new, frozenset):
        keys = set(old ^ new)
    else:
        keys = set() if old == new else {_WHOLE}
    return {(path, key) for key in (*keys, _WHOLE)} if keys else set()


def _key(args: tuple[Any, ...]) -> Hashable:
    """Gives the key of a function's arguments. A lone one is its own, so that `each` makes no tuples."""
    return args[0] if len(args) == 1 else args


class Derived(Generic[S]):
    """This keeps the values of any functions of one source. One may ask for another, and then reads what that does."""

    def __init__(self, source: S) -> None:
        self._kept: defaultdict[Hashable, dict[Hashable, _Kept]] = defaultdict(dict)  # by function, then by arguments
        self._readers: defaultdict[Read, set[tuple[Hashable, Hashable]]] = defaultdict(set)  # some may be gone
        self._broad: set[tuple[Hashable, Hashable]] = set()  # those with many reads, which are checked every time
        self._paths: set[str] = set()  # that any value has read
        self._reads: list[Read] = []  # of the values that are being worked out, the outermost first
        self._inner: list[list[frozenset[Read]]] = []  # for each of those, the reads of the values that it asked for
        self._stand_in_for(source)

    def _stand_in_for(self, source: S) -> None:
        self._scratch: list[Scratch] = []
        self.source, self._stand_in = source, _stand_in(source, self._reads.append, self._scratch)

    def follow(self, source: S) -> None:
        """Moves on to another version of the source, and drops each value that read something which differs."""
        if source is self.source:
            return
        if changed := set[Read]().union(*(_changed_at(path, self.source, source) for path in self._paths)):
            for make, key in self._broad.union(*(self._readers.pop(read, ()) for read in changed)):
                if (kept := self._kept[make].get(key)) and not changed.isdisjoint(kept[1]):
                    del self._kept[make][key]
                    self._broad.discard((make, key))
        self._stand_in_for(source)

    def _work_out(self, make: Callable[..., Any], args: tuple[Any, ...]) -> _Kept:
        start = len(self._reads)
        self._inner.append([])
        for scratch in self._scratch:
            scratch.clear()
        try:
            value, reads = make(self._stand_in, *args), frozenset(self._reads[start:])
        finally:
            inner = self._inner.pop()
            del self._reads[start:]
        self._paths.update(map(itemgetter(0), reads))
        key, reads = _key(args), reads.union(*inner)
        for readers in [self._broad] if len(reads) > _MANY else map(self._readers.__getitem__, reads):
            readers.add((make, key))
        kept = self._kept[make][key] = value, reads
        return kept

    def of(self, make: Callable[[S, *Args], V], *args: *Args) -> V:
        """Gives `make(source, *args)`. The arguments are part of its key, so they are small, and hashable."""
        kept = self._kept[make].get(_key(args)) or self._work_out(make, args)
        if self._inner:
            self._inner[-1].append(kept[1])
        value: V = kept[0]
        return value

    def each(self, make: Callable[[S, K, *Args], V], keys: Iterable[K], *args: *Args) -> list[V]:
        """Gives `of(make, key, *args)` for each key, and is several times as quick at it."""
        find = self._kept[make].get
        calls: list[Any] = list(zip(keys, *(repeat(arg) for arg in args), strict=False) if args else keys)
        found: list[Any] = list(map(find, calls))
        for index in list(compress(count(), map(not_, found))):
            found[index] = find(calls[index]) or self._work_out(make, calls[index] if args else (calls[index],))
        if self._inner:
            self._inner[-1] += map(itemgetter(1), found)
        return list(map(itemgetter(0), found))
