import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.encoding import Position, load_game
from logikato.evaluation import Record, to_arrays, write_records
from variants import any_legal


def played(config, seed, moves=10_000, forfeit=False, **options):
    game, random = load_game(config, **options), np.random.default_rng(seed)
    position, actions, returns = Position(game, seed), [], np.zeros(game.players)
    while position.to_move is not None and len(actions) < moves:
        actions.append(any_legal(position.observe(position.to_move), random))
        position.play(actions[-1])
        returns += position.rewards
    if forfeit:
        position.forfeit()
        returns += position.rewards
    ending = {"forfeit": forfeit, "finished": position.to_move is None}
    return Record.of(game, seed, ["random"] * game.players, actions, returns, **ending)


@pytest.mark.parametrize("encoding", ["packed", "aligned", "tokens"])
@pytest.mark.parametrize("config", ["unikato-3p", "logofix-solo"])
def test_the_arrays_are_what_an_env_shows_and_pays(config, encoding, tmp_path):
    records = [played(config, seed) for seed in (3, 4)]
    write_records(tmp_path / "games.jsonl", records)
    data = to_arrays(tmp_path / "games.jsonl", encoding)
    env = logikato.make(config, encoding=encoding)
    for number, record in enumerate(records):
        env.reset(seed=record.seed)
        rows, paid = np.flatnonzero(data.games == number), []
        for row in rows:
            seen, stored = env.last()[0], data.observations
            mine = {k: v[row] for k, v in stored.items()} if encoding == "tokens" else stored[row]
            np.testing.assert_equal(mine, seen["observation"])
            assert np.array_equal(data.masks[row], seen["action_mask"])
            assert env.agent_selection == f"player_{data.seats[row]}"
            env.step(data.actions[row])
            paid.append(list(env.rewards.values()))
        assert len(rows) == len(record.actions) and all(env.terminations.values())
        to_come = np.cumsum(paid[::-1], axis=0)[::-1]
        assert np.allclose(data.returns[rows], to_come[range(len(rows)), data.seats[rows]])
    assert data.finished.all() and len(set(data.returns)) > 1


def test_a_forfeit_counts_in_the_returns_and_an_unfinished_game_is_marked():
    given_up, broken_off = played("unikato", 0, 9, forfeit=True), played("unikato", 0, 4)
    data = to_arrays(iter([given_up, played("unikato", 0, 0), broken_off]))
    assert data.games.tolist() == [0] * 9 + [2] * 4
    assert data.finished.tolist() == [True] * 9 + [False] * 4
    assert data.returns.tolist() == [given_up.returns[seat] for seat in data.seats[:9]] + [0] * 4
    assert to_arrays(played("unikato", 0, 0)).masks.shape == (0, data.masks.shape[1])


def test_bad_input_is_refused_by_name():
    record = played("unikato", 0, 9)
    wrong = record.model_copy(update={"actions": [*record.actions, 9999]})
    for records, options, message in [
        ([record, played("unikato-3p", 0, 2)], {}, "'unikato' and game 2 is 'unikato-3p'"),
        ([record, played("unikato", 0, 2, rack_size=5)], {}, "another rack_size"),
        ([record, wrong], {}, "game 2: move 10"),
        (record, {"max_bytes": 1000}, "9 moves would take .* max_bytes=1,000"),
        (record, {"encoding": "alined"}, "the nearest is 'aligned'"),
        ([], {}, "no records"),
        (7, {}, "a path or Records, not 7"),
    ]:
        with pytest.raises(LogikatoError, match=message):
            to_arrays(records, **options)
