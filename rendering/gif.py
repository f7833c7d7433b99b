"""Frames to an animated GIF."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from ..errors import LogikatoError
from ..files import write_atomically
from ..validation import Whole, checked

_UNCHANGED = 255  # the palette's transparent entry
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
# A GIF counts hundredths of a second in 16 bits, and browsers slow down anything under two.
_FrameTime = Annotated[Whole, Field(ge=20, le=655_350)]


@checked
def save_gif(
    frames: Iterable[np.ndarray], path: str | Path, ms_per_frame: _FrameTime = 500
) -> None:
    """Write frames as a looping GIF.

    Args:
        frames: RGB bytes of the shape (height, width, 3), as `render_image` gives them, all of one
            size. A generator will do, since only one frame is held at a time.
        path: The file to write. An existing one is replaced once all frames have been encoded.
        ms_per_frame: How long each frame is shown, from 20 to 655,350 milliseconds.

    Raises:
        LogikatoError: If there is no frame, or one has another shape or type.
    """
    # Pillow's own writer holds every frame in memory. Here each is encoded as it arrives, and only
    # where it differs from the one before.
    chunks: list[bytes] = []
    previous = None
    # Each frame is copied, in case the caller reuses its buffer.
    for number, frame in enumerate(map(np.array, frames)):
        if frame.dtype != np.uint8 or frame.shape[2:] != (3,) or not frame.size:
            raise LogikatoError(f"frame {number} is not an array of height x width x 3 bytes")
        if previous is None:
            chunks += _header(frame)
            changed = np.ones(frame.shape[:2], dtype=bool)
        elif frame.shape == previous.shape:
            differs = frame != previous
            # This is many times faster than `any` along the short last axis.
            changed = differs[..., 0] | differs[..., 1] | differs[..., 2]
        else:
            raise LogikatoError(f"frame {number} has shape {frame.shape}, not {previous.shape}")
        chunks += _patch(frame, changed, ms_per_frame)
        previous = frame
    if previous is None:
        raise LogikatoError(f"cannot write {path}: there are no frames")
    write_atomically(path, b"".join([*chunks, _TRAILER]))


def _header(frame: np.ndarray) -> list[bytes]:
    from PIL import GifImagePlugin, Image

    screen = Image.new("P", (frame.shape[1], frame.shape[0]))
    screen.putpalette(bytes(range(256)) * 3)  # unused: each patch brings its own
    return GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0]


def _patch(frame: np.ndarray, changed: np.ndarray, ms: int) -> list[bytes]:
    """Encode the `changed` pixels of a frame, with a palette that is chosen for them alone."""
    from PIL import GifImagePlugin, Image

    if not changed.any():
        changed[0, 0] = True  # a repeated frame still takes its time
    rows = np.flatnonzero(changed.any(axis=1))
    columns = np.flatnonzero(changed.any(axis=0))
    area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    pixels = Image.fromarray(frame[changed][np.newaxis]).quantize(colors=_UNCHANGED)
    indices = np.full(changed[area].shape, _UNCHANGED, dtype=np.uint8)
    indices[changed[area]] = np.asarray(pixels)[0]
    patch = Image.fromarray(indices)
    patch.putpalette(bytes(pixels.getpalette() or ()).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getdata(
        patch,
        offset=(int(columns[0]), int(rows[0])),
        duration=ms,
        transparency=_UNCHANGED,
        disposal=_KEEP_PREVIOUS_FRAME,
        include_color_table=True,
    )
