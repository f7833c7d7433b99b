"""Texts as vectors, from a small sentence-embedding model that runs on the CPU without torch."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .errors import LogikatoError, one_line, require_extra
from .files import is_folder

# The ONNX export of sentence-transformers/all-MiniLM-L6-v2: English, Apache 2.0, 90 MB.
MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS = 128


def embed(texts: Sequence[str], model: str | Path = MODEL) -> np.ndarray:
    """A row of length 1 for each text: the mean over its first 128 tokens.

    `model` is a folder, or a name on the Hugging Face hub, with `tokenizer.json` and
    `onnx/model.onnx`. Each text is run alone, so its vector does not depend on the others.
    """
    tokenizer, session = _loaded(str(model))
    rows = []
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids[:_MOST_TOKENS]], np.int64)
        offered = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        inputs = {wanted.name: offered[wanted.name] for wanted in session.get_inputs()}
        token_vectors = session.run(None, inputs)[0][0]
        mean = token_vectors.mean(axis=0)
        rows.append(mean / np.linalg.norm(mean))
    return np.array(rows, np.float32)


@functools.cache
def _loaded(model: str) -> tuple[Any, Any]:
    require_extra("vectors", "onnxruntime", "tokenizers", "huggingface_hub")
    import huggingface_hub
    import onnxruntime
    import tokenizers

    try:
        tokenizer_file, network_file = (
            Path(model, file) if is_folder(model) else huggingface_hub.hf_hub_download(model, file)
            for file in _FILES
        )
        tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer_file))
        tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return tokenizer, onnxruntime.InferenceSession(str(network_file), options)
    except Exception as error:  # The three libraries share no kind of error.
        cause = one_line(error)
        raise LogikatoError(f"cannot load the embedding model {model}: {cause}") from error
