"""The licences of whatever went into the bundle, for About to show beside those in resources/notices/."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundle_contents import Entry, is_system_library

_IN_RESOURCES = ("covenant-companion", "PySide6_Essentials", "shiboken6")
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")


def _python() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    for path in (Path(folder, name) for folder in folders for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")):
        if path.exists():
            return path.read_text("utf-8")
    sys.exit(f"Python's licence is in neither {' nor '.join(folders)}, and the bundle must carry it.")


def _licence_of(library: Distribution) -> str:
    files = [file for file in library.files or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        sys.exit(f"{library.name} is in the bundle, but has no licence file. Add its notice to resources/notices/.")
    files.sort(key=lambda file: (len(file.parts), file.name))
    return "\n\n".join(f"[{'/'.join(file.parts[1:])}]\n\n{file.read_text('utf-8')}" for file in files)


def _libraries(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    sources = {Path(source) for _, source, _ in entries if source}
    for library in distributions():
        if library.name not in _IN_RESOURCES and any(Path(file.locate()) in sources for file in library.files or ()):
            yield library.name, f"{library.name} {library.version}\n\n{_licence_of(library)}"


def _system_libraries(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    for place, source, _ in filter(is_system_library, entries):
        if not place.startswith("libpython"):
            search = ["dpkg-query", "--search", f"*/{Path(source).resolve().name}"]
            package = subprocess.check_output(search, text=True).partition(":")[0]
            yield package, Path("/usr/share/doc", package, "copyright").read_text("utf-8")


def write_notices(entries: list[Entry], folder: Path) -> list[Entry]:
    """Gives the entries that add them to the bundle."""
    texts = {"Python": f"Python {sys.version.split()[0]}\n\n{_python()}"}
    texts |= dict(_libraries(entries)) | dict(_system_libraries(entries))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [(str(Path("covenant_resources/notices", f"{n}.txt")), str(folder / f"{n}.txt"), "DATA") for n in texts]
