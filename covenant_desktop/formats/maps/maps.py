"""Reading a map file of either format, which its keys tell apart whatever its name."""

from pathlib import Path
from typing import Any

from covenant_desktop.formats.maps.found import Found
from covenant_desktop.formats.maps.universal_vtt import read_universal_vtt
from covenant_desktop.formats.maps.watabou import read_watabou
from covenant_desktop.formats.reading import BadFile, Progress, quietly, read_json


def map_in(raw: Any, path: Path, progress: Progress = quietly) -> Found | None:
    """None if this JSON is no map."""
    keys = raw.keys() if isinstance(raw, dict) else set()
    if keys & {"resolution", "line_of_sight"}:
        return read_universal_vtt(raw, path, progress).numbered()
    return read_watabou(raw, path).numbered() if "rects" in keys else None


def read_map(path: Path) -> Found:
    found = map_in(read_json(path), path)
    if found is None:
        raise BadFile('This is the wrong kind of file: it has no "resolution" (Universal VTT) or "rects" (Watabou).')
    return found
