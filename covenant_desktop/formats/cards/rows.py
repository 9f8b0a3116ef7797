"""A CSV or TSV file as headings and numbered rows. Rows are numbered as the spreadsheet shows them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from covenant_desktop.formats.cards.arrivals import ExchangeError
from rules_core.model.limits import MAX_CARDS
from rules_core.model.names import fold

MAX_CSV_BYTES = 5 * 1024**2
_TITLE_ROWS = 20  # the headings are looked for in so many rows
_TITLE_LETTERS = 128 * 1024  # and letters

csv.field_size_limit(MAX_CSV_BYTES)  # so that a long cell is judged by the limit of its column


class Row(NamedTuple):
    number: int
    cells: list[str]


def bare(heading: str) -> str:
    """'Tech level', 'TECH-LEVEL' and 'TechLevel' are one heading."""
    return re.sub(r"[\W_]+", "", fold(heading))


def _header(text: str) -> tuple[str, int]:
    """The separator under which some row has both required headings, and that row's number."""
    seen: set[str] = set()
    for separator, quoting in ((",", True), (";", True), ("\t", True), ("\t", False)):
        rows = csv.reader(io.StringIO(text[:_TITLE_LETTERS]), delimiter=separator, quotechar='"' if quoting else None)
        for number, cells in enumerate(islice(rows, _TITLE_ROWS), 1):
            headings = set(map(bare, cells))
            if {"name", "discipline"} <= headings:
                return separator, number
            seen |= headings
    lacking = "Discipline" if "name" in seen else "Name" if "discipline" in seen else "Name or Discipline"
    raise ExchangeError(
        f"There is no {lacking} column. One of the first {_TITLE_ROWS} rows must have the headings Name and "
        "Discipline, parted by commas, semicolons or tabs."
    )


def _filled(text: str, separator: str, header: int, quoting: bool) -> Iterator[Row]:
    quote, number = '"' if quoting else None, 0
    rows = csv.reader(io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(rows, 1):
            if number >= header and any(map(str.strip, cells)):
                yield Row(number, [cell.strip() for cell in cells])
    except csv.Error as error:
        raise ExchangeError(
            f"Row {number + 1}: a quotation mark is out of place or the file is cut short ({error})."
        ) from None


def _table(text: str, separator: str, header: int, quoting: bool = True) -> list[Row]:
    """A row past the limit is enough to refuse the file, beside those of the headings and a total."""
    return list(islice(_filled(text, separator, header, quoting), MAX_CARDS + 3))


def _swallows(row: Row, columns: int) -> bool:
    """Whether a pair of quotation marks has run other cells, or other rows, into one cell."""
    return any("\t" in cell and ("\n" in cell or len(row.cells) < columns) for cell in row.cells)


def _tabbed_table(text: str, header: int) -> list[Row]:
    """Excel quotes the cells of a TSV file. Most other programs do not, and their quotation marks are just text."""
    try:
        rows = _table(text, "\t", header)
    except ExchangeError:
        return _table(text, "\t", header, quoting=False)
    if rows and rows[0].number == header and not any(_swallows(row, len(rows[0].cells)) for row in rows):
        return rows
    return _table(text, "\t", header, quoting=False)


def read_rows(content: bytes) -> tuple[Row, list[Row]]:
    """The headings, and the rows below them that are not empty."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise ExchangeError(f'Line {line} is not UTF-8 text. In the spreadsheet, save as "CSV UTF-8".') from None
    text = io.StringIO(text, newline=None).read()
    separator, header = _header(text)
    rows = _tabbed_table(text, header) if separator == "\t" else _table(text, separator, header)
    if not rows or not {"name", "discipline"} <= set(map(bare, rows[0].cells)):
        raise ExchangeError(f"A quotation mark is out of place in or above row {header}.")
    return rows[0], rows[1:]
