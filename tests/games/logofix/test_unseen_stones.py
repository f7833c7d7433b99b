"""The options `stones` and `vectors`, and the model that turns names into vectors."""

import numpy as np
import onnx
import pytest
import tokenizers
from logikato import LogikatoError, load_catalogue, load_config, text_vectors
from logikato.encoding import Position, load_game
from logikato.evaluation import evaluation_seeds
from logikato.games.logofix.catalogue import vectors
from onnx import helper, numpy_helper
from variants import binary_codes, write_catalogue

OPTIONS = {"facts": "hidden", "vectors": "names", "stones": "split"}
STONES = load_catalogue().stones


def dealt(game, seeds):
    return {stone for seed in seeds for stone in Position(game, seed).view()["stones"]}


def shown_vectors(game, seed):
    position = Position(game, seed)
    rows = position.observe(0)["observation"][game.layout["vectors"]].reshape(25, -1)
    return dict(zip(position.view()["stones"], rows.astype(float), strict=True))


def test_training_and_evaluation_share_no_stone():
    unseen, ordinary, kept = set(STONES[::3]), range(60), evaluation_seeds(60)
    training = set(STONES) - unseen
    for option, expected in (
        ("split", [training, unseen]),
        ("training", [training, training]),
        ("unseen", [unseen, unseen]),
    ):
        game = load_game("logofix-solo", stones=option)
        assert [dealt(game, ordinary), dealt(game, kept)] == expected


def test_vectors_say_what_things_are_unless_shuffled():
    catalogue = load_catalogue()
    rulings_agree = np.corrcoef(catalogue.ruling)
    links = {}
    for option in ("names", "shuffled"):
        game = load_game("logofix-solo", **OPTIONS | {"vectors": option, "stones": "all"})
        seen = {k: v for seed in range(60) for k, v in shown_vectors(game, seed).items()}
        rows, pairs = np.array([seen[stone] for stone in STONES]), np.triu_indices(len(STONES), 1)
        assert np.linalg.norm(rows, axis=1) == pytest.approx(400, abs=2)
        links[option] = np.corrcoef((rows @ rows.T)[pairs], rulings_agree[pairs])[0, 1]
    assert links["names"] > 0.3 and abs(links["shuffled"]) < 0.05


def tiny_model(folder, words):
    """Gives word n the nth unit vector."""
    (folder / "onnx").mkdir(parents=True)
    vocabulary = {word: number for number, word in enumerate(words)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, unk_token=words[0]))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["tokens"])],
        "tiny",
        [helper.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, [1, None])],
        [helper.make_tensor_value_info("tokens", onnx.TensorProto.FLOAT, [1, None, 384])],
        [numpy_helper.from_array(np.eye(384, dtype=np.float32), "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, folder / "onnx" / "model.onnx")
    return folder


def test_a_users_stones_get_their_vectors_from_the_model(tmp_path, monkeypatch):
    model = tiny_model(tmp_path / "model", [f"s{number}" for number in range(80)])
    assert text_vectors.embed(["s1 s2"], model)[0, :3] == pytest.approx([0, 0.5**0.5, 0.5**0.5])
    monkeypatch.setattr(vectors, "embed", lambda names: text_vectors.embed(names, model))
    catalogue = write_catalogue(tmp_path / "own.csv", binary_codes(range(80), 7))
    game = load_game("logofix-solo", catalogue=catalogue, **OPTIONS)
    assert all(f"s{row.argmax()}" == stone for stone, row in shown_vectors(game, 0).items())
    with pytest.raises(LogikatoError, match="cannot load the embedding model"):
        text_vectors.embed(["s1"], tmp_path)


def test_what_cannot_work_is_refused(tmp_path):
    few = write_catalogue(tmp_path / "few.csv", binary_codes(range(60), 6))
    for config, options, cause in (
        ("logofix-solo", {"stones": "split", "catalogue": few}, "no 25 unseen stones"),
        ("logofix-duel", {"stones": "split"}, "stones='split' is not played in 'duel'"),
        ("logofix-solo", {"vectors": "names"}, "facts='hidden'"),
    ):
        with pytest.raises(LogikatoError, match=cause):
            load_game(config, **options)


def test_stored_rules_mention_the_options_only_where_they_are_set():
    assert not {"stones", "vectors"} & load_config("logofix-solo").rules().keys()
    assert load_config("logofix-solo", **OPTIONS).rules().items() >= OPTIONS.items()
