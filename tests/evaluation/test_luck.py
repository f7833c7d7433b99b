"""Scores corrected for luck: unbiased for anyone, and with much of the variance gone."""

import numpy as np
import pytest
from logikato.agents import make_agent
from logikato.encoding import Position, load_game
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.luck import Turn, luck_of
from logikato.evaluation.matches import evaluation_seeds, play_deals
from logikato.evaluation.report.evaluation import evaluation_report
from logikato.evaluation.scores import Scores

# The luck of the first three deals, by the value functions numbered 1.
UNIKATO = [0.08095, -0.269, -0.0455, -0.05924, 0.35602, -0.10154]
LOGOFIX = [-0.0102097, 1.2384217, 1.2320809]


def scores_and_luck(config, lineup, deals, **settings):
    game = load_game(config, **settings)
    played = play_deals(game, lineup, evaluation_seeds(deals), luck=True)
    return played.game_scores, played.luck


def is_unbiased(luck):
    per_deal = luck[:, 0, 0]
    return abs(per_deal.mean()) < 4 * per_deal.std() / len(per_deal) ** 0.5


@pytest.mark.parametrize(
    ("config", "lineup", "deals", "most"),
    [
        ("unikato", ["baseline-1", "hoarder"], 100, 0.75),
        ("logofix-duel", ["halving", "greedy"], 50, 0.15),
        ("logofix-solo", ["random"], 200, 0.3),
        ("logofix", ["halving", "greedy", "greedy", "greedy"], 25, 0.6),
    ],
)
def test_much_of_the_variance_goes_and_the_mean_stays(config, lineup, deals, most):
    scores, luck = scores_and_luck(config, lineup, deals)
    assert np.var((scores - luck)[..., 0]) / np.var(scores[..., 0]) < most
    assert is_unbiased(luck)
    if len(lineup) > 1:
        assert luck.sum(axis=-1) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("config", "asker"),
    [("logofix-duel", "halving"), ("logofix-duel", "random"), ("logofix", "greedy")],
)
def test_over_the_hiders_odds_the_luck_is_exactly_nothing(config, asker):
    game, odds = load_game(config, rounds=1), np.random.default_rng(0).dirichlet(np.ones(25))
    games = []
    for place in range(25):
        position, actions = Position(game, 7), [place]
        position.play(place)
        while position.to_move is not None and not position.states["deal"][0]:
            agent = make_agent(asker, game, len(actions))  # the same questions for the same answers
            actions.append(agent.act(position.observe(position.to_move)))
            position.play(actions[-1])
        games.append(actions)
    names = np.array([["hider"] + ["asker"] * (game.players - 1)])
    stated = {"hider": lambda turn: np.pad(odds, (0, game.num_actions - 25))[None]}
    luck = np.array([luck_of(game, np.array([7]), [each], names, stated)[0] for each in games])
    assert np.ptp(luck) > 0.1
    assert odds @ luck == pytest.approx(0, abs=1e-9)


def test_over_all_tiles_that_could_come_a_draw_is_worth_nothing():
    """The same moves on each order of the bag; the other tiles are a sample, so nearly nothing."""
    game, position = load_game("unikato"), Position("unikato", 3)
    position.play(position.action_for({"move": "give", "tile": position.view()["rack"][0]}))
    draw, count = position.action_for({"move": "draw"}), position.view()["bag"]
    before = position.states.repeat(8 * count)
    for row, state in enumerate(before):
        state["bag"][:count], state["seed"] = np.roll(state["bag"][:count], row), row
    after = before.copy()
    after["bag_count"] -= 1
    ledger, rows = game.spec.luck(game)(game, before), np.arange(len(before))
    ledger.luck[:] = 0
    shares = np.eye(game.num_actions)[[draw] * len(rows)]
    ledger.note(Turn(1, rows, before, {}, np.full(len(rows), draw), after), shares)
    assert abs(ledger.luck[:, 0].mean()) < ledger.luck[:, 0].std() / 20


class Boaster:
    """It states a policy, and always plays its likeliest move."""

    def __init__(self, config, seed):
        pass

    def probabilities(self, observation):
        weights = observation["action_mask"] * 0.8 ** np.cumsum(observation["action_mask"])
        return weights / weights.sum()

    def act(self, observation):
        return int(self.probabilities(observation).argmax())


class EvenBoaster(Boaster):
    def probabilities(self, observation):
        return observation["action_mask"] / observation["action_mask"].sum()


@pytest.mark.parametrize("agent", [Boaster, EvenBoaster])
def test_an_agent_that_does_not_play_by_its_probabilities_is_found_out(agent):
    with pytest.warns(UserWarning, match="Boaster .* does not play by its probabilities"):
        _, luck = scores_and_luck("logofix-duel", [agent, "baseline-1"], 10, rounds=1)
    assert luck == pytest.approx(0, abs=1e-12)  # and baseline only states its policy


def test_the_value_functions_are_frozen_and_know_no_other_game():
    _, luck = scores_and_luck("unikato", ["hoarder", "greedy"], 3)
    assert luck[..., 0].ravel() == pytest.approx(UNIKATO, abs=1e-4)
    assert scores_and_luck("unikato", ["hoarder", "greedy"], 1)[1] == pytest.approx(
        luck[:1], abs=1e-5
    )
    _, luck = scores_and_luck("logofix-solo", ["halving"], 3)
    assert luck.ravel() == pytest.approx(LOGOFIX, abs=1e-6)


def test_evaluate_gives_both_scores_and_names_the_value_function():
    result = evaluate("logofix-solo", ["halving", "greedy"], 30)
    plain = evaluate("logofix-solo", ["halving", "greedy"], 30, luck=False)
    (match, _), (gap,) = result["matches"], result["differences"]
    raw, corrected = match["scores"]["halving"], match["luck_corrected"]["halving"]
    assert sum(corrected.margins) < sum(raw.margins) / 3
    assert match["variance_ratio"]["halving"] < 0.1
    assert gap["luck_corrected"].high < 0
    assert result["value_function"] == "logofix-value-1" in evaluation_report(result)[0].title
    assert plain["matches"][0]["scores"] == result["matches"][0]["scores"]
    assert plain["value_function"] is plain["matches"][0]["luck_corrected"] is None


def test_rules_without_a_value_function_have_only_the_raw_score():
    result = evaluate("logofix-intro", ["greedy"], 2)
    assert result["value_function"] is result["matches"][0]["luck_corrected"] is None
    assert "luck" not in str(evaluation_report(result)[0].as_text())


def test_a_lopsided_match_gets_no_wider_an_interval():
    result = evaluate("unikato", ["hoarder", "random"], 20)
    (match,) = result["matches"]
    (gap,) = result["differences"]
    assert match["luck_corrected"] == match["scores"]
    assert gap["luck_corrected"] == gap["difference"]


@pytest.mark.parametrize("slope", [0, 0.5, 1])
def test_the_weight_of_luck_is_fitted_and_adds_no_bias(slope):
    random = np.random.default_rng(0)
    luck = random.exponential(size=(1000, 30)) - 1
    noise = random.normal(scale=0.3, size=luck.shape)
    corrected = np.array(
        [
            Scores(slope * row + other, np.arange(30), luck=row).luck_corrected().values.mean()
            for row, other in zip(luck, noise, strict=True)
        ]
    )
    assert abs(corrected.mean()) < 0.006
    assert corrected.std() < 1.1 * noise.mean(axis=1).std()
