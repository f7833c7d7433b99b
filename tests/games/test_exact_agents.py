"""The solver, the race and Unikato's planner against brute force; scripted play stays legal."""

import copy
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from logikato import make_agent
from logikato.agents import roster
from logikato.encoding import Position, load_game
from logikato.engine import Engine
from logikato.games.logofix.solvers import noes as logofix_solver
from logikato.games.logofix.solvers import race as logofix_race
from reference_check import reference_of
from reference_unikato import can_go_out, fitting_cells
from variants import EVERY_GAME, game_named, noes_by_place, position_of, write_catalogue


def divisions(splits, stones):
    """Each legal question's yes and no side, naming included."""
    sides = {stones & split for split in splits} - {0, stones}
    if stones.bit_count() == 2:
        sides |= {stones & -stones}
    return [(yes, stones & ~yes) for yes in sides]


@cache
def fewest_noes(splits, stones):
    """Summed over all hiding places."""
    options = divisions(splits, stones)
    return min((noes_after(splits, *sides) for sides in options), default=0)


def noes_after(splits, yes, no):
    return no.bit_count() + fewest_noes(splits, yes) + fewest_noes(splits, no)


def small_case(luck, size):
    """Separable stones under random questions; with few lopsided ones, nothing peels off."""
    while True:
        table = luck.random((luck.integers(4, 14), size)) < luck.choice([0.2, 0.4, 0.6, 0.8])
        if len({tuple(column) for column in table.T}) == size:
            return tuple(int(row @ (1 << np.arange(size))) for row in table), (1 << size) - 1


def solved(splits, stones, slots=logofix_solver.MEMO_SLOTS):
    splits, memo = np.array(splits, np.int32), np.zeros(slots, np.int64)
    least, most, _ = logofix_solver.solve(splits, stones, logofix_solver.WORK_LIMIT, memo)
    assert least == most
    return least


def raced(splits, stones, askers):
    chances, splits = np.zeros(askers), np.array(splits, np.int32)
    return logofix_race.best_split(splits, stones, chances, logofix_race.WORK_LIMIT), chances


def test_the_solver_equals_brute_force_even_when_its_memory_overflows():
    luck = np.random.default_rng(0)
    for _ in range(200):
        case = small_case(luck, luck.integers(2, 15))
        assert solved(*case) == solved(*case, slots=4) == fewest_noes(*case)


@pytest.mark.parametrize("size", range(2, 10))
def test_if_every_subset_is_a_question(size):
    everything = (1 << size) - 1
    assert solved(range(everything), everything) == size - 1  # (n - 1) / n per hiding place
    for askers in range(2, 6):
        assert raced(range(everything), everything, askers)[1][0] == 1


def splits_on_the_grid(position):
    catalogue = position.game.catalogue
    rulings = catalogue.agreement[position.states["stones"][0, :25]] > 0.5
    return tuple(((1 << np.arange(25)) @ rulings).tolist())


def test_optimal_collects_the_fewest_noes_on_whole_deals(tmp_path):
    agreement = np.random.default_rng(0).random((60, 9)) < 0.45
    game = load_game("logofix-duel", catalogue=write_catalogue(tmp_path / "c.csv", agreement))
    gained = 0
    for seed in range(3):
        least = fewest_noes(splits_on_the_grid(Position(game, seed)), (1 << 25) - 1)
        assert sum(noes_by_place(game, seed, make_agent("optimal", game))) == least
        gained += sum(noes_by_place(game, seed, make_agent("greedy", game))) - least
    assert gained > 0


def race_outcomes(splits, stones, askers):
    """Each asker's chances under best play; several, where a tie leaves an asker the choice."""

    def after(yes, no):
        first, last = (1, *[0] * (askers - 1)), (*[0] * (askers - 1), 1)
        weight = Fraction(yes.bit_count(), (yes | no).bit_count())
        return {
            tuple(weight * same[k] + (1 - weight) * passed[k - 1] for k in range(askers))
            for same in (best(yes) if yes.bit_count() > 1 else [first])
            for passed in (best(no) if no.bit_count() > 1 else [last])
        }

    @cache
    def best(stones):
        options = [after(*sides) for sides in divisions(splits, stones)]
        assured = max(min(chances[0] for chances in option) for option in options)
        return {chances for option in options for chances in option if chances[0] >= assured}

    return best(stones), after


@pytest.mark.parametrize("askers", [2, 3, 5])
def test_the_race_equals_brute_force(askers):
    luck, uncertain = np.random.default_rng(askers), 0
    for _ in range(50):
        splits, stones = small_case(luck, luck.integers(3, 11))
        yes, chances = raced(splits, stones, askers)
        outcomes, after = race_outcomes(splits, stones, askers)
        assert askers > 2 or len(outcomes) == 1
        reached = outcomes & after(yes, stones & ~yes)
        assert any(np.allclose(chances, np.array(each, float)) for each in reached)
        uncertain += chances[0] < 1
    assert uncertain > 10


def longest_chain(table, rack, last=None):
    return max(
        (
            1 + longest_chain(table | {cell: tile}, rack - {tile}, cell)
            for tile in rack
            for cell in fitting_cells(table, tile, last)
        ),
        default=0,
    )


def turns_with_references(game, games):
    """The start of each turn between hoarders, whose racks are the nearest to going out."""
    hoarder = make_agent("hoarder", game)
    for seed in range(games):
        position = Position(game, seed)
        reference = reference_of(position)
        while position.to_move is not None:
            if reference.phase == "turn":
                yield position_of(game, position.states), copy.copy(reference)
            action = hoarder.act(position.observe(position.to_move))
            move = position.describe(action)
            position.play(action)
            reference.play(move)


def one_turn(position, agent):
    seat, moves = position.to_move, []
    while position.to_move == seat:
        action = agent.act(position.observe(seat))
        moves.append(position.describe(action)["move"])
        position.play(action)
    return moves, position.view()["rack_sizes"][seat] == 0


@pytest.mark.parametrize("rack_size, games", [(5, 12), (7, 5)])
def test_both_players_go_out_exactly_when_they_can_and_greedy_lays_the_most(rack_size, games):
    game = load_game("unikato", rack_size=rack_size)
    greedy, hoarder = make_agent("greedy", game), make_agent("hoarder", game)
    outs = with_bonus = long_chains = 0
    for position, reference in turns_with_references(game, games):
        table, rack = reference.table, set(reference.rack)
        possible, longest = can_go_out(table, rack), longest_chain(table, rack)
        assert one_turn(position_of(game, position.states), hoarder)[1] == possible
        moves, went_out = one_turn(position, greedy)
        assert went_out == possible
        if not possible:
            assert next(n for n, move in enumerate(moves) if move != "place") == longest
        outs, long_chains = outs + possible, long_chains + (not possible and longest >= 3)
        with_bonus += possible and longest < len(rack)
    assert outs and with_bonus and long_chains, (outs, with_bonus, long_chains)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_scripted_agents_play_only_legal_actions(name):
    """Among random moves too, which lead where they would never go themselves."""
    game, luck = game_named(name), np.random.default_rng(0)
    for agent in (make_agent(n, game, 0) for n, entry in roster(game).items() if entry.scripted):
        engine, finished = Engine(game, 3, 0), 0
        while finished < 3:
            chosen = agent.act_batch(
                {"observation": engine.observations, "action_mask": engine.masks}
            )
            assert engine.masks[engine.all_rows, chosen].all() and (chosen >= 0).all()
            astray = luck.random(3) < [0, 0.5, 1]
            engine.step(np.where(astray, engine.random_actions(), chosen))
            finished += engine.done.sum()
