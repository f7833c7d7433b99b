import runpy
from pathlib import Path

from logikato.training import SingleSeatVecEnv
from sb3_contrib import MaskablePPO

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "export_onnx.py"))


def test_the_export_makes_the_models_moves(tmp_path):
    env = SingleSeatVecEnv("unikato-points", 1, encoding="aligned")
    model = MaskablePPO("MlpPolicy", env, seed=0)
    EXAMPLE["export"](model, tmp_path / "model.onnx")
    assert EXAMPLE["agreement"](model, tmp_path / "model.onnx", "unikato-points") == 1
