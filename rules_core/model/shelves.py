"""Comparing and updating mappings that share most of what they hold."""

from collections.abc import Mapping
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def differing(old: Mapping[K, T], new: Mapping[K, T]) -> set[K]:
    """What was added, changed or removed."""
    if old is new:
        return set()
    changed = {key for key, thing in new.items() if old.get(key) is not thing and old.get(key) != thing}
    kept = len(new) - sum(key not in old for key in changed)
    return changed if kept == len(old) else changed | (old.keys() - new.keys())


def mended(shelf: Mapping[int, T], fresh: Mapping[int, T | None]) -> Mapping[int, T]:
    """In the order of its ids, and without those that are now None. What has not changed keeps its identity."""
    changes = {key: thing for key, thing in fresh.items() if shelf.get(key) != thing}
    if not changes:
        return shelf
    things = dict(shelf)
    for key, thing in changes.items():
        if thing is None:
            del things[key]
        else:
            things[key] = thing
    return things if changes.keys() <= shelf.keys() else {key: things[key] for key in sorted(things)}
