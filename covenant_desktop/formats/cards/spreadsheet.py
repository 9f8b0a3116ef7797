"""NPCs from a CSV file, one to a row. Rows are numbered as the spreadsheet shows them."""

import csv
import io
import re
import unicodedata
from itertools import islice
from typing import Any

from covenant_desktop.formats.cards.arrivals import MAX_CARDS, Arrivals, ExchangeError, Mention, briefly
from rules_core.model.cards import Ability, Card, Id, Trait
from rules_core.model.limits import MAX_AMOUNT, MAX_NAME
from rules_core.model.names import fold

MAX_CSV_BYTES = 5 * 1024**2
USUAL_SIDE = "foes"

_TITLE_ROWS = 20  # the header is looked for in so many rows
_LINES = ("name", "side", "species", "player", "pronouns")
_NOTES = ("notes", "fm_notes")
_SWITCHES = ("sapient", "hidden")
_COLUMNS = {*_LINES, *_NOTES, *_SWITCHES, "discipline", "tech_level", "traits", "abilities", "area"}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


def _key(heading: str) -> str:
    """'Tech level', 'TECH-LEVEL' and 'TechLevel' are one column."""
    letters = re.sub(r"[\W_]+", "", fold(heading))
    return next((column for column in _COLUMNS if column.replace("_", "") == letters), "")


def _header(text: str) -> tuple[str, int]:
    """The separator under which some row has both required headings, and that row's number."""
    seen: set[str] = set()
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter=separator)
        for number, cells in enumerate(islice(rows, _TITLE_ROWS), 1):
            keys = set(map(_key, cells))
            if {"name", "discipline"} <= keys:
                return separator, number
            seen |= keys
    lacking = "Discipline" if "name" in seen else "Name" if "discipline" in seen else "Name or Discipline"
    raise ExchangeError(
        f"There is no {lacking} column. One of the first {_TITLE_ROWS} rows must have the headings Name and "
        "Discipline, parted by commas, semicolons or tabs."
    )


def _rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            rows.append([cell.strip() for cell in cells])
    except csv.Error as error:
        raise ExchangeError(
            f"Row {len(rows) + 1}: a quotation mark is out of place or the file is cut short ({error})."
        ) from None
    return rows


def _whole_number(text: str, what: str, least: int) -> int:
    # 300.00 is a formatted cell. 1.000 is a thousand in one country and one in the next.
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]00?)?", text)
    if match is None or not least <= int(match[1]) <= MAX_AMOUNT:
        found = f'"{text[:40]}"' if text else "empty"
        raise ExchangeError(f"{what} is {found}. Give a whole number from {least} to {MAX_AMOUNT}, in digits only.")
    return int(match[1])


def _line(text: str, what: str) -> str:
    if len(text) > MAX_NAME:
        raise ExchangeError(f'{what} "{text[:40]}…" is longer than {MAX_NAME} letters.')
    return " ".join(text.split())


def _names(text: str, what: str) -> list[str]:
    names: dict[str, str] = {}
    for name in re.split(r"[,;\n]", text):
        names.setdefault(fold(name), _line(name, what))
    return [name for name in names.values() if name]


def _npc(card_id: Id, cells: dict[str, str]) -> Card:
    """`cells` has only those that are filled in."""
    if "name" not in cells:
        raise ExchangeError("the name is empty.")
    fields: dict[str, Any] = {"side": USUAL_SIDE}
    fields |= {key: _line(cells[key], f"the {key}") for key in _LINES if key in cells}
    fields |= {key: cells[key] for key in _NOTES if key in cells}
    fields["discipline"] = _whole_number(cells.get("discipline", ""), f"{fields['name']}'s Discipline", 1)
    if "tech_level" in cells:
        fields["tech_level"] = _whole_number(cells["tech_level"], f"{fields['name']}'s tech level", 0)
    for key in (key for key in _SWITCHES if key in cells):
        if fold(cells[key]) not in _ANSWERS:
            raise ExchangeError(f'{key} is "{cells[key][:40]}". Give yes or no.')
        fields[key] = _ANSWERS[fold(cells[key])]
    traits, abilities = _names(cells.get("traits", ""), "the trait"), _names(cells.get("abilities", ""), "the ability")
    if both := sorted(name for name in traits if fold(name) in map(fold, abilities)):
        raise ExchangeError(f"{both[0]} is both a trait and an ability. Keep one.")
    return Card(
        card_id, "character", traits=tuple(map(Trait, traits)), abilities=tuple(map(Ability, abilities)), **fields
    )


def read_npcs(content: bytes) -> Arrivals:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise ExchangeError(f'Line {line} is not UTF-8 text. In the spreadsheet, save as "CSV UTF-8".') from None
    text = io.StringIO(unicodedata.normalize("NFC", text), newline=None).read()
    separator, header = _header(text)
    headings, *rows = _rows(text, separator)[header - 1 :]
    keys = list(map(_key, headings))
    if twice := [heading for heading, key in zip(headings, keys, strict=True) if key and keys.count(key) > 1]:
        raise ExchangeError(f'Row {header}: there is more than one "{twice[0]}" column. Keep one.')
    filled = [(number, row) for number, row in enumerate(rows, header + 1) if any(row)]
    remarks = []
    if filled and fold(dict(zip(keys, filled[-1][1], strict=False)).get("name", "")) in ("total", "totals", "sum"):
        remarks.append(f"Row {filled.pop()[0]} is taken for a total, and is not imported.")
    if not filled:
        raise ExchangeError(f"There are no NPCs below the headings in row {header}.")
    if len(filled) > MAX_CARDS:
        raise ExchangeError(f"The file has {len(filled):,} rows, over the limit of {MAX_CARDS:,}.")
    cards, mentions = [], []
    for number, row in filled:
        cells = {key: cell for key, cell in zip(keys, row, strict=False) if key and cell}
        try:
            if any(row[len(keys) :]):
                raise ExchangeError("there are more cells than headings. Put quotation marks around a list.")
            cards.append(_npc(-number, cells))
        except ExchangeError as error:
            raise ExchangeError(f"Row {number}: {error}") from None
        if "area" in cells:
            mentions.append(Mention(-number, "area", cells["area"]))
    if unknown := [f'"{heading[:40]}"' for heading, key in zip(headings, keys, strict=True) if heading and not key]:
        remarks.append(f"Columns that are not imported: {briefly(unknown)}.")
    return Arrivals(tuple(cards), tuple(mentions), remarks=tuple(remarks))
