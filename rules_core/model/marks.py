"""What a stored field's annotation says of it beyond its type.

The core's checks, scripts, card files, copies and spreadsheets all read these marks, so a field is declared once.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated

from rules_core.model.limits import MAX_AMOUNT, MAX_LINE, MAX_NAME, MAX_NOTES


@dataclass(frozen=True)
class Number:
    least: int = 0
    most: int = MAX_AMOUNT


class Text(Enum):
    """Each is worth the most letters that it may have."""

    NAME = MAX_NAME  # one line, and never blank
    LINE = MAX_LINE
    NOTES = MAX_NOTES


class Mark(Enum):
    CHARACTER = auto()  # only a character has this field
    ITEM = auto()
    CARD = auto()  # the id of a card on the table
    REMEMBERED_CARD = auto()  # the id of a card that may since have gone


Name = Annotated[str, Text.NAME]
Line = Annotated[str, Text.LINE]
Notes = Annotated[str, Text.NOTES]
Count = Annotated[int, Number()]
Amount = Annotated[int, Number(least=1)]
