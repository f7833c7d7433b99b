"""Both games' aligned and token encodings, on positions from random and from skilled play."""

import functools
import itertools

import numpy as np
import pytest
from logikato import make_agent
from logikato.encoding import Position
from logikato.encoding.loading import load_encoding
from logikato.engine import Engine, SeatBatch
from logikato.games.logofix.encodings import by_facts
from logikato.games.logofix.encodings import tokens as logofix_tokens
from logikato.games.unikato.encodings import aligned
from logikato.games.unikato.encodings import tokens as unikato_tokens
from reference_encodings import SIDES, PlainLogoFix, PlainUnikato, around, features, related
from variants import EVERY_GAME, game_named, position_of

ENCODINGS = ("aligned", "tokens")
UNIKATO = [name for name in EVERY_GAME if game_named(name).config.game == "unikato"]
LOGOFIX = [name for name in EVERY_GAME if name not in UNIKATO]
SHOWN = [name for name in LOGOFIX if game_named(name).config.facts == "shown"]
HIDDEN = [name for name in LOGOFIX if name not in SHOWN]
VECTORS = [name for name in HIDDEN if game_named(name).config.vectors]


@functools.cache
def states_of(name):
    """Random games, stopped after ever more moves, and in Unikato the end of a skilled game."""
    game = game_named(name)
    lengths = np.array([*range(14), *np.geomspace(15, 600, 14), 10**6, 10**6], np.int64)
    engine = Engine(game, len(lengths), 0)
    engine.start(engine.all_rows, engine.all_rows + 100)
    engine.play_randomly(engine.all_rows, lengths)
    states = []
    if name in UNIKATO:
        position = Position(game, 3)
        agent = make_agent("greedy" if game.for_points else "hoarder", game)
        while position.to_move is not None:
            states.append(position.states.copy())
            position.play(agent.act(position.observe(position.to_move)))
    states = np.concatenate([engine.states, *states[-14:]], dtype=engine.states.dtype)
    assert (states["to_move"] < 0).any() and (states["to_move"] >= 0).any()
    return states


@functools.cache
def seen_by_all(name):
    """For every seat in each of those: state, seat, packed observation and mask."""
    game, states = game_named(name), states_of(name)
    positions = [position_of(game, state) for state in states]
    seen = [position.observe(seat) for position in positions for seat in range(game.players)]
    return (
        np.repeat(states, game.players),
        np.tile(np.arange(game.players), len(states)),
        *(np.array([each[key] for each in seen]) for key in ("observation", "action_mask")),
    )


def shown(name, encoding_name, every=1):
    """Per seat and position: its view, the fields by name, and the moves by their new numbers."""
    game = game_named(name)
    encoding = load_encoding(game, encoding_name)
    states, seats, observations, masks = seen_by_all(name)
    encoded = encoding.encode_states(states, seats, masks)
    for row in range(len(states)):
        if row // game.players % every or not (masks[row].any() or row % 5 == 0):
            continue
        view, values = game.view(observations[row]), encoded.values[row]
        fields = {f.name: values[encoding.slices[f.name]].reshape(f.shape) for f in encoding.fields}
        numbers = enumerate(encoded.numbers[row].tolist())
        yield view, fields, {new: game.move_of(view, old) for new, old in numbers if old >= 0}


@pytest.mark.parametrize("encoding_name", ENCODINGS)
@pytest.mark.parametrize("name", EVERY_GAME)
def test_each_legal_move_has_one_number_and_values_keep_their_bounds(name, encoding_name):
    encoding = load_encoding(game_named(name), encoding_name)
    states, seats, _, masks = seen_by_all(name)
    narrower = masks * (np.random.default_rng(0).random(masks.shape) < 0.5)
    for allowed in (masks, narrower):
        values, numbers = encoding.encode_states(states, seats, allowed)
        for row, mask in zip(numbers, allowed, strict=True):
            assert np.array_equal(np.sort(row[row >= 0]), np.flatnonzero(mask))
        assert ((encoding.low <= values) & (values <= encoding.high)).all()
        assert np.array_equal(encoding.flat(encoding.arrays(values)), values)


@pytest.mark.parametrize("encoding_name", ENCODINGS)
@pytest.mark.parametrize("name", EVERY_GAME)
def test_an_env_numbers_exactly_the_legal_moves(name, encoding_name):
    """Envs run other machine code than `encode_states`. Long random play also empties racks."""
    batch = SeatBatch(game_named(name), 64, encoding=encoding_name)
    batch.reset(0)
    luck = np.random.default_rng(0)
    for _ in range(200):
        for row, legal in enumerate(batch.engine.masks):
            numbers = batch.numbers(row)
            assert sorted(numbers[numbers >= 0].tolist()) == legal.nonzero()[0].tolist()
        masks = batch.masks()
        _, is_over, _ = batch.step((masks * luck.random(masks.shape)).argmax(axis=1))
        batch.restart(np.flatnonzero(is_over))


@pytest.mark.parametrize("encoding_name", ENCODINGS)
@pytest.mark.parametrize("name", EVERY_GAME)
def test_nothing_changes_when_what_the_seat_cannot_see_is_drawn_anew(name, encoding_name):
    game = game_named(name)
    encoding = load_encoding(game, encoding_name)
    states, seats, observations, masks = seen_by_all(name)
    true = encoding.encode_states(states, seats, masks)
    for seed in (1, 2):
        other = encoding.encode_states(game.restore(observations, seed), seats, masks)
        assert all(map(np.array_equal, true, other))


@pytest.mark.parametrize("encoding_name", ENCODINGS)
@pytest.mark.parametrize("name", [*HIDDEN, "logofix", "together-long"])
def test_other_rulings_show_only_where_the_facts_are_shown(name, encoding_name):
    game = game_named(name)
    encoding = load_encoding(game, encoding_name)
    states, seats, _, masks = seen_by_all(name)
    results = []
    for facts in (game.lookup, np.roll(game.lookup, 1), np.zeros_like(game.lookup)):
        facts["vector"] = game.lookup["vector"]
        results.append(out := encoding.blank(len(states)))
        encoding.loops.encode_rows(states, facts, seats, masks, out, np.arange(len(states)))
    for other in results[1:]:
        assert all(map(np.array_equal, results[0], other)) == (name in HIDDEN)


def relabelled(game, observations, tiles):
    """The observations in which each tile t is called `tiles[t]`."""
    layout, changed = game.layout, observations.copy()
    for name in ("where", "x", "y"):
        changed[:, layout[name].start + tiles] = observations[:, layout[name]]
    for name in ("last", "given", "rack"):
        renamed = np.append(tiles, -1).astype(np.int8)[observations[:, layout[name]]]
        changed[:, layout[name]] = np.sort(renamed.view(np.uint8)).view(np.int8)
    return changed


@pytest.mark.parametrize("name", UNIKATO)
def test_relabelling_tiles_moves_only_actions_and_only_among_equal_rows(name):
    game, luck = game_named(name), np.random.default_rng(0)
    encoding = load_encoding(game, "aligned")
    _, seats, observations, masks = seen_by_all(name)
    before, grid = encoding.encode(observations, masks), np.arange(81).reshape(3, 3, 3, 3)
    mixed = grid[np.ix_(*(luck.permutation(3) for _ in range(4)))].transpose(luck.permutation(4))
    for tiles in (grid[[1, 2, 0]].ravel(), grid.swapaxes(0, 2).ravel(), mixed.ravel()):
        states = game.restore(relabelled(game, observations, tiles))
        after = encoding.encode_states(states, seats, game.masks(states))
        assert np.array_equal(before.values, after.values)
        assert not np.array_equal(before.numbers, after.numbers)
        # Beyond these, tiles with equal rows may differ in how many further cells they fit.
        with_rows = slice(aligned.LAY + 12)
        assert np.array_equal(before.masks[:, with_rows], after.masks[:, with_rows])


def as_shown(columns, facts):
    return [min(facts[column.name], column.top) / column.top for column in columns]


def in_order(columns, rows):
    signs = [1 if column.least_first else -1 for column in columns]
    return sorted(rows, key=lambda row: [s * fact for s, fact in zip(signs, row, strict=True)])


def check_rows(fields, prefix, columns, everything, by_number):
    """The fields list `everything` in order, and each action's row holds its own facts."""
    rows = np.array([fields[f"{prefix}_{column.name}"] for column in columns]).T
    expected = in_order(columns, [as_shown(columns, facts) for facts in everything])
    expected = [*expected, *[[0] * len(columns)] * len(rows)][: len(rows)]
    assert np.allclose(rows, expected), prefix
    for row, facts in by_number.items():
        assert row >= len(rows) or np.allclose(rows[row], as_shown(columns, facts)), prefix


def check_unikato_aligned(view, fields, moves):
    plain, seat = PlainUnikato(view), view["seat"]
    assert moves.get(aligned.END, {"move": "end"}) == {"move": "end"}
    assert moves.get(aligned.DRAW, {"move": "draw"}) == {"move": "draw"}
    for prefix, kind, first, columns, tiles, row_of in (
        ("rack", "give", aligned.GIVE, aligned.RACK_COLUMNS, plain.rack, plain.rack_row),
        ("pool", "take", aligned.TAKE, aligned.POOL_COLUMNS, plain.pool, plain.pool_row),
    ):
        rows = {tile: row_of(tile) for tile in tiles}
        numbered = {n - first: rows[m["tile"]] for n, m in moves.items() if m["move"] == kind}
        check_rows(fields, prefix, columns, rows.values(), numbered)
    laid = {}
    for row in range(12):
        its_moves = [moves[n] for n in range(aligned.LAY + row, 479, 12) if n in moves]
        if its_moves:
            [tile] = {move["tile"] for move in its_moves}
            cells = [plain.cell_row(tile, (move["x"], move["y"])) for move in its_moves]
            assert cells == sorted(cells, key=lambda cell: list(cell.values()), reverse=True)
            laid[row] = plain.lay_row(tile) | cells[0]
    check_rows(fields, "lay", aligned.LAY_COLUMNS, laid.values(), laid)
    assert np.allclose(fields["left"], np.minimum(np.array(plain.left()) / 6, 1))
    assert fields["none_left"].tolist() == [left == 0 for left in plain.left()]
    assert np.isclose(fields["longest"] * 12, plain.longest)
    assert aligned.PHASES[fields["phase"].argmax()] == view["phase"]
    assert fields["to_move"] == (view["to_move"] == seat)
    assert fields["bonus"].tolist() == [view["bonus_earned"], view["in_bonus"]]
    assert np.allclose(fields["bag"], [view["bag"] / 81, view["bag"] == 0])
    assert np.isclose(fields["idle"], min(view["idle"] / (5 * view["players"]), 1))
    assert np.isclose(fields["rounds_left"], (view["rounds"] - view["round"] - 1) / 4)
    own, *others = np.roll(view["penalties"], -seat)
    assert np.isclose(fields["penalty_lead"], np.clip((min(others) - own) / 16, -1, 1))


@pytest.mark.parametrize("name", ["unikato", "unikato-boxed", "rack-3-match", "rack-12"])
def test_unikatos_aligned_entries_are_what_the_manual_says(name):
    size = game_named(name).config.rack_size
    for view, fields, moves in shown(name, "aligned", every=2 if size < 12 else 5):
        check_unikato_aligned(view, fields, moves)
        counts = {"rack_sizes": view["rack_sizes"], "known": list(map(len, view["known"]))}
        for key, by_seat in counts.items():
            assert np.allclose(fields[key][: len(by_seat)] * size, np.roll(by_seat, -view["seat"]))


def test_unikatos_aligned_entries_hold_where_a_rack_can_be_cleared():
    game = game_named("unikato")
    encoding, hoarder = load_encoding(game, "aligned"), make_agent("hoarder", game)
    position, checked = Position(game, 0), {"lay_clears": 0, "lay_clears_two": 0}
    for seed in range(8):
        position.start(seed)
        while position.to_move is not None:
            seen = position.observe(position.to_move)
            [values], [numbers] = encoding.encode(*(array[None] for array in seen.values()))
            fields = {key: values[part] for key, part in encoding.slices.items()}
            if fields["none_left"][1] and seed == position.states["moves"][0] % 8:
                moves = {n: position.describe(old) for n, old in enumerate(numbers) if old >= 0}
                check_unikato_aligned(position.view(), fields, moves)
                checked = {key: count + fields[key][0] for key, count in checked.items()}
            position.play(hoarder.act(seen))
    assert min(checked.values()) > 0


@pytest.mark.parametrize("name", SHOWN)
def test_logofixs_aligned_rows_with_the_facts_shown(name):
    game = game_named(name)
    columns = by_facts.PICKING_COLUMNS if game.is_matching else by_facts.HIDING_COLUMNS
    for view, fields, moves in shown(name, "aligned", every=2):
        plain, first_question = PlainLogoFix(game, view), 2 + game.stone_count
        stones = {
            n - 2: plain.stone_row(m["position"]) for n, m in moves.items() if "position" in m
        }
        check_rows(fields, "stone", columns, stones.values(), stones)
        numbers = [number for number, move in moves.items() if "question" in move]
        assert numbers == list(range(first_question, first_question + len(numbers)))
        rows = [plain.question_row(moves[number]["question"]) for number in numbers]
        if game.is_matching:
            assert rows == sorted(rows, key=lambda row: list(row.values()), reverse=True)
        else:
            noes = [row["no"] for row in rows]
            firsts = len(set(noes))
            assert noes == [*sorted(set(noes)), *sorted(noes[firsts:])]
            for index, row in enumerate(rows):
                row["first"] = index < firsts
                assert row["disputed"] >= rows[noes.index(row["no"])]["disputed"]
        for key in [key for key in fields if key.startswith("question_")]:
            expected = [row[key.removeprefix("question_")] for row in rows]
            assert np.allclose(fields[key], np.pad(expected, (0, len(fields[key]) - len(rows))))


@pytest.mark.parametrize("name", VECTORS)
def test_logofixs_vectors_in_both_encodings(name):
    game = game_named(name)
    stones, questions = game.catalogue.stones, game.catalogue.questions
    for (view, fields, moves), (_, tokens, _) in zip(
        *map(shown, [name] * 2, ENCODINGS), strict=True
    ):
        vectors = game.lookup["vector"][[stones.index(stone) for stone in view["stones"]]]
        assert np.array_equal(tokens["stone_vector"], vectors)
        assert np.allclose(127 * fields["stone_vector"], vectors[view["remaining"]].mean(axis=0))
        answers = {each["question"]: 2 * each["answer"] - 1 for each in view["asked"]}
        assert fields["question_answer"].tolist() == [answers.get(q, 0) for q in questions]
        for number, move in moves.items():
            assert (
                move.get("position", move.get("question")) == [*range(25), *questions][number - 2]
            )


@pytest.mark.parametrize("name", [name for name in HIDDEN if name not in VECTORS])
def test_logofixs_aligned_rows_with_the_facts_hidden(name):
    game = game_named(name)
    stones, questions = game.catalogue.stones, game.catalogue.questions
    for view, fields, moves in shown(name, "aligned"):
        for number, move in moves.items():
            if "position" in move:
                assert stones[number - 2] == view["stones"][move["position"]]
            elif "question" in move:
                assert questions[number - 2 - len(stones)] == move["question"]
        plain = PlainLogoFix(game, view)
        if game.is_matching:
            reason, pair = view["last_reason"], [plain.to_match(), view["picks"][view["seat"]]]
            pair = reason["stones"] if view["phase"] == "vote" else pair
            marked = {"stone_to_match": pair[:1], "stone_picked": pair[1:]}
            given = reason["question"] if reason and reason["stones"][0] == pair[0] else None
            assert fields["question_given"].tolist() == [each == given for each in questions]
        else:
            marked = {"stone_possible": plain.possible, "stone_at_stake": view["at_stake"]}
            answers = {each["question"]: 2 * each["answer"] - 1 for each in view["asked"]}
            assert fields["question_answer"].tolist() == [answers.get(q, 0) for q in questions]
        for key, positions in marked.items():
            names = {view["stones"][each] for each in positions if each is not None}
            assert fields[key].tolist() == [stone in names for stone in stones]


@pytest.mark.parametrize("name", LOGOFIX)
def test_logofixs_aligned_standing(name):
    config = game_named(name).config
    for view, fields, moves in shown(name, "aligned", every=3):
        seat, rounds, seats = (
            view["seat"],
            view["rounds"],
            np.roll(range(view["players"]), -view["seat"]),
        )
        assert all(move["yes"] == n for n, move in moves.items() if n < 2 or "yes" in move)
        assert game_named(name).phases[fields["phase"].argmax()] == view["phase"]
        for role in ("hider", "asker"):
            assert seats[fields[role][: len(seats)] == 1].tolist() == [
                each for each in [view[role]] if each is not None
            ]
        scores = np.array(view["chips" if config.variant == "main" else "points"])[seats]
        most = {"together": config.goal, "intro": 2}.get(config.variant, rounds)
        assert np.allclose(fields["score"][: len(seats)], scores / most)
        lead = scores[0] - max(scores[1:], default=0)
        assert np.isclose(fields["lead"], np.clip(lead / 3, -1, 1))
        if config.variant == "duel":
            red_lead = view["red_chips"][1 - seat] - view["red_chips"][seat]
            assert np.isclose(fields["red_lead"], np.clip(red_lead / 5, -1, 1))
            assert fields["second_half"] == (view["hider"] != config.first_player)
        assert np.isclose(fields["rounds_left"], max(rounds - view["round"] - 1, 0) / rounds)
        counts = [len(view[key]) for key in ("remaining", "at_stake", "spared")]
        assert np.allclose(fields["stones"] * len(view["stones"]), counts)


@pytest.mark.parametrize("name", ["unikato", "rack-3-boxed", "rack-3-match", "rack-12"])
def test_unikatos_tokens_say_what_the_view_and_the_moves_say(name):
    for view, fields, moves in shown(name, "tokens", every=3):
        fields = {key: array.astype(int) for key, array in fields.items()}
        table = {(laid["x"], laid["y"]): laid["tile"] for laid in view["table"]}
        holders = {tile: seat for seat, tiles in enumerate(view["known"]) for tile in tiles}
        flagged = [view["last"]], view["given"], list(holders)
        holders |= dict.fromkeys(view["rack"], view["seat"])
        places = {"table": table.values(), "pool": view["pool"], "rack": holders}
        cells = {tile: cell for cell, tile in table.items()}
        for tile in range(81):
            place = next((key for key, tiles in places.items() if tile in tiles), "unseen")
            assert unikato_tokens.PLACES[fields["tile_place"][tile]] == place
            holder = (holders[tile] - view["seat"]) % view["players"] if tile in holders else -1
            assert fields["tile_seat"][tile] == holder
            assert fields["tile_flags"][tile].tolist() == [tile in tiles for tiles in flagged]
            assert tuple(fields["tile_cell"][tile]) == cells.get(tile, (0, 0))
            beside = [table.get(c, -1) for c in around(cells[tile])] if tile in cells else [-1] * 4
            assert fields["tile_neighbours"][tile].tolist() == beside
        by_seat = np.roll([view["rack_sizes"], view["penalties"]], -view["seat"], axis=1).T
        assert np.array_equal(fields["seat_counts"][fields["seat_present"] == 1, ::2], by_seat)
        assert fields["counts"].tolist() == [view["bag"], view["idle"], view["round"]]
        assert np.flatnonzero(fields["action_kind"]).tolist() == list(moves)
        for number, move in moves.items():
            assert unikato_tokens.KINDS[fields["action_kind"][number]] == move["move"]
            assert fields["action_tile"][number] == move.get("tile", -1)
            if move["move"] == "place":
                cell = fields["tile_cell"][fields["action_anchor"][number]]
                assert tuple(cell + SIDES[fields["action_side"][number]]) == (move["x"], move["y"])
    assert fields["tile_features"].tolist() == [features(tile) for tile in range(81)]
    for tile, relatives in enumerate(fields["tile_relatives"]):
        assert sorted(relatives) == [other for other in range(81) if related(tile, other)]


@pytest.mark.parametrize("name", LOGOFIX)
def test_logofixs_tokens_say_what_the_view_and_the_moves_say(name):
    game = game_named(name)
    for view, fields, moves in shown(name, "tokens", every=3):
        fields = {key: array.astype(int) for key, array in fields.items()}
        plain, questions = PlainLogoFix(game, view), game.catalogue.questions
        assert [game.catalogue.stones[row] for row in fields["stone_id"]] == view["stones"]
        assert np.array_equal(
            fields["ruling"], (1 + plain.yes + 2 * plain.disputed) * (name in SHOWN)
        )
        flagged = [view[key] for key in ("remaining", "at_stake", "spared")]
        flagged += [[view["hidden"]], [view.get("shown")]]
        flagged.append((view.get("last_reason") or {}).get("stones", []))
        for flags, positions in zip(fields["stone_flags"].T, flagged, strict=True):
            assert set(np.flatnonzero(flags)) == set(positions) - {None}
        for offset in range(view["players"]):
            seat = (view["seat"] + offset) % view["players"]
            scores = [view[key][seat] for key in ("chips", "red_chips", "points")]
            assert fields["seat_scores"][offset].tolist() == scores
            if game.is_matching:
                kept, picked, _ = (
                    set(np.flatnonzero(s == offset)) for s in fields["stone_seats"].T
                )
                assert (kept, picked) == (set(view["kept"][seat]), {view["picks"][seat]} - {None})
        asked = sorted(
            (abs(n), questions[q], n > 0) for q, n in enumerate(fields["question_asked"])
        )
        assert [{"question": q, "answer": yes} for n, q, yes in asked if n] == view["asked"]
        assert np.flatnonzero(fields["action_kind"]).tolist() == list(moves)
        for number, move in moves.items():
            kind = move["move"] + {None: "", False: "_no", True: "_yes"}[move.get("yes")]
            assert logofix_tokens.KINDS[fields["action_kind"][number]] == kind
            assert fields["action_stone"][number] == move.get("position", -1)
            if "question" in move:
                assert questions[fields["action_question"][number]] == move["question"]


def test_one_network_fits_the_tokens_of_every_config_with_one_goal():
    for encoding_name, goal in itertools.product(ENCODINGS, ("out", "points")):
        games = [game for game in map(game_named, UNIKATO) if game.config.goal == goal]
        encodings = [load_encoding(game, encoding_name) for game in games]
        assert len({(each.fields, each.num_actions) for each in encodings}) == 1
    by_game = [load_encoding(game_named(name), "tokens").fields for name in LOGOFIX]
    by_game = [[field for field in each if field.name != "stone_vector"] for each in by_game]
    for one, other in itertools.pairwise(by_game):
        for field, twin in zip(one, other, strict=True):
            assert field._replace(shape=()) == twin._replace(shape=())
            assert field.shape[1:] == twin.shape[1:] or field.name == "ruling"
