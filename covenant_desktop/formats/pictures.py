"""Users' pictures, checked, turned upright and shrunk once."""

import io
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from covenant_desktop.formats.reading import BadFile, Picture, Progress, opened, quietly

MAX_PIXELS = 150_000_000
BACKGROUND_SIDE = 4096
PORTRAIT_SIDE = 512

Image.MAX_IMAGE_PIXELS = None  # MAX_PIXELS takes the place of Pillow's own limit, which warns from 89 megapixels


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)  # a JPEG can be decoded small
    if image.mode == "I;16":
        image = image.point(lambda value: value / 257)  # converting would clip, and leave it all white
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = (image if image.mode == mode else image.convert(mode)).resize(size, Image.Resampling.LANCZOS, None, 2)
    small.info = image.info
    return ImageOps.exif_transpose(small)


def _encoded(image: Image.Image) -> bytes:
    """Transparency and line art need PNG; anything painted is several times smaller as JPEG."""
    image.info = {}
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    content = io.BytesIO()
    if image.mode == "RGBA" or image.getcolors(256):
        image.save(content, "PNG", compress_level=3)
    else:
        image.save(content, "JPEG", quality=88, subsampling=0)
    return content.getvalue()


def shrink(file: BinaryIO, side: int, progress: Progress = quietly) -> Picture:
    try:
        image = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise BadFile(
                f"The picture is {image.width:,} × {image.height:,} pixels, "
                f"over the limit of {MAX_PIXELS // 10**6} megapixels."
            )
        progress(f"Reading a picture of {image.width:,} × {image.height:,} pixels")
        small = _shrunk(image, side)
    except UnidentifiedImageError:
        raise BadFile("The picture is not a PNG, JPEG or WebP, or its start is damaged.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise BadFile(f"The picture is cut short or damaged: {error}.") from None
    progress("Packing the picture")
    return Picture(_encoded(small), *small.size)


def read_picture(path: Path, side: int, progress: Progress = quietly) -> Picture:
    with opened(path) as file:
        return shrink(file, side, progress)
