"""One background from the pictures that a map file names, and that lie beside it."""

import io
import time
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from PIL import Image, ImageOps

from covenant_desktop.formats.maps.limits import MAX_TILE_SECONDS
from covenant_desktop.formats.pictures import BACKGROUND_SIDE, encoded, read_picture
from covenant_desktop.formats.reading import PICTURE_SUFFIXES, BadFile, Picture, Progress, part_of, title_of
from rules_core.model.areas import Box
from rules_core.model.names import fold


class Layer(NamedTuple):
    source: str
    box: Box  # before it is turned about its middle
    degrees: float = 0  # clockwise
    flipped: tuple[bool, bool] = (False, False)


class Collage(NamedTuple):
    picture: bytes | None
    box: Box | None  # with no picture, where the largest belongs
    lacking: tuple[str, ...]  # the names of those that are not there
    sources: tuple[Path, ...] = ()


def base_name(source: str) -> str:
    return PureWindowsPath(source).name


def files_in(folder: Path) -> dict[str, Path]:
    """By folded name. Only these may be read: a stranger's map must not pull in pictures from elsewhere."""
    return {fold(file.name): file for file in sorted(folder.iterdir())}


def _read(file: Path, side: int, progress: Progress) -> Picture:
    try:
        return read_picture(file, side, progress)
    except BadFile as error:
        raise BadFile(f"Its picture, {title_of(file.name)}, cannot be used. {error}") from None


def _paste(canvas: Image.Image, frame: Box, layer: Layer, picture: Picture) -> None:
    """Only what lands on the canvas is drawn, however large the layer is."""
    image = Image.open(io.BytesIO(picture.content), formats=("PNG", "JPEG")).convert("RGBA")
    if layer.flipped[0]:
        image = ImageOps.mirror(image)
    if layer.flipped[1]:
        image = ImageOps.flip(image)
    x, y, width, height = layer.box
    scale = canvas.width / frame[2]
    middle = complex(x + width / 2 - frame[0], y + height / 2 - frame[1]) * scale
    radius = abs(complex(width, height)) * scale / 2
    left, top = max(0, int(middle.real - radius)), max(0, int(middle.imag - radius))
    right, bottom = min(canvas.width, int(middle.real + radius) + 1), min(canvas.height, int(middle.imag + radius) + 1)
    if left < right and top < bottom:
        back = 1j ** (-layer.degrees % 360 / 90)
        start = (complex(left, top) - middle) * back
        across, down = image.width / width / scale, image.height / height / scale
        matrix = (
            *(back.real * across, -back.imag * across, start.real * across + image.width / 2),
            *(back.imag * down, back.real * down, start.imag * down + image.height / 2),
        )
        part = image.transform((right - left, bottom - top), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        canvas.alpha_composite(part, (left, top))


def collage(layers: Sequence[Layer], frame: Box, folder: Path, progress: Progress) -> Collage:
    files = {name: file for name, file in files_in(folder).items() if name.endswith(PICTURE_SUFFIXES)}
    there = [(layer, files[name]) for layer in layers if (name := fold(base_name(layer.source))) in files]
    names = dict.fromkeys(base_name(layer.source) for layer in layers)
    lacking = tuple(title_of(name, "one with no name") for name in names if fold(name) not in files)
    if not there:
        return Collage(None, max((layer.box for layer in layers), key=lambda b: b[2] * b[3], default=None), lacking)
    first, file = there[0]
    if len(there) == 1 and first == Layer(first.source, frame):
        return Collage(_read(file, BACKGROUND_SIDE, progress).content, frame, lacking, (file,))
    scale = min(BACKGROUND_SIDE / max(frame[2:]), 150)  # pixels to a square
    canvas = Image.new("RGBA", (max(1, round(frame[2] * scale)), max(1, round(frame[3] * scale))))
    deadline = time.process_time() + MAX_TILE_SECONDS
    for number, (layer, file) in enumerate(there):
        if time.process_time() > deadline:
            raise BadFile(f"Its tiles take over the limit of {MAX_TILE_SECONDS} seconds to read.")
        side = min(BACKGROUND_SIDE, max(1, round(max(layer.box[2:]) * scale)))
        share = part_of(progress, number / len(there), (number + 1) / len(there))
        _paste(canvas, frame, layer, _read(file, side, share))
    return Collage(encoded(canvas), frame, lacking, tuple(file for _, file in there))
