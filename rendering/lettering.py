"""Text as Pillow masks. They are cached, because consecutive frames repeat most of their words."""

import functools
import importlib.util
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ..languages import printable

# More than any line of a picture can show; measuring a longer text would only cost time.
_LONGEST_TEXT = 200


def package_folder(package: str) -> Path:
    """Return the folder of an installed package, without the cost of importing it."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"drawing needs the package {package}", name=package)
    return Path(spec.origin).parent


@functools.cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # Pillow's own font has no umlauts.
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    file = package_folder("matplotlib") / "mpl-data/fonts/ttf" / name
    return ImageFont.truetype(str(file), size)  # Pillow 10.1 takes no Path.


@functools.lru_cache(maxsize=2048)
def line_mask(text: str, size: int, bold: bool, width: int) -> Image.Image:
    """Return the mask of one line of `text`, at most `width` pixels wide.

    A text that is too wide is first set a little smaller than `size`, and then cut short.
    """
    text = printable(text[:_LONGEST_TEXT])
    smallest = size * 3 // 4
    while size > smallest and _font(size, bold).getlength(text) > width:
        size -= 1
    font = _font(size, bold)
    while len(text) > 1 and font.getlength(text) > width:
        fitting_letters = int(len(text) * width / font.getlength(text))
        text = text[: min(len(text) - 2, fitting_letters)] + "…"
    mask = Image.new("L", (round(font.getlength(text)) + 1, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, mask.height // 2), text, fill=255, font=font, anchor="lm")
    return mask


@functools.lru_cache(maxsize=1024)
def wrapped(text: str, size: int, bold: bool, width: int, most_lines: int) -> tuple[str, ...]:
    """Break `text` into lines of `width` pixels. The last of `most_lines` takes all the rest."""
    words = text[:_LONGEST_TEXT].split()
    lines = words[:1]
    for word in words[1:]:
        longer = f"{lines[-1]} {word}"
        if len(lines) == most_lines or _font(size, bold).getlength(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)
