import io

import numpy as np
import pytest
from PIL import Image


@pytest.fixture(autouse=True, scope="module")
def _runs_without_real_curves(request):
    """Playing and drawing a curve takes longer than a tiny run. test_callbacks.py does both."""
    pixel = io.BytesIO()
    Image.new("L", (1, 1)).save(pixel, "png")
    with pytest.MonkeyPatch.context() as patch:
        if request.path.name != "test_callbacks.py":
            patch.setattr("logikato.training.runs.folder.picture", lambda *_: pixel.getvalue())
            patch.setattr("logikato.evaluation.runs.recorder.score_per_deal", lambda *_: np.ones(1))
        yield
