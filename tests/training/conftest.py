import io

import pytest
from PIL import Image


@pytest.fixture(autouse=True, scope="module")
def _runs_draw_one_pixel():
    """Drawing curve.png takes longer than a tiny run. test_callbacks.py draws a real one."""
    pixel = io.BytesIO()
    Image.new("L", (1, 1)).save(pixel, "png")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("logikato.training.runs.folder.picture", lambda *_: pixel.getvalue())
        yield
