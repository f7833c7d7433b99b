"""A network's capacity: how well it plays after learning to imitate `baseline-1`.

This is a check on an architecture, and no way to train an agent that counts as self-taught.
"""

import argparse
import time

import numpy as np
import torch
from logikato import make_agent
from logikato.agents.agent import row_of
from logikato.configs import parse_settings
from logikato.encoding import load_encoding, load_game
from logikato.evaluation import estimate, evaluation_seeds, score_per_deal
from logikato.training import SingleSeatVecEnv
from logikato.training.runs.design import design_of
from logikato.training.sb3_models.agents import policy_agent
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

GAMES = 512  # Played side by side.
BATCH_SIZE = 256
LEARNING_RATE = 3e-3
DEALS = evaluation_seeds(500, deal_set=13)


def imitate(policy: MaskableActorCriticPolicy, env: SingleSeatVecEnv, moves: int) -> list[float]:
    """Train on that many of the teacher's `moves`. Returns their mean probability in each batch."""
    teacher = make_agent("baseline-1", env)
    probabilities = []
    env.seed(0)
    observations = env.reset()
    for done in range(0, moves, GAMES):
        policy.optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / moves)
        actions = teacher.act_batch(observations)
        masks = env.action_masks()
        for first in range(0, GAMES, BATCH_SIZE):
            rows = slice(first, first + BATCH_SIZE)
            batch = (
                row_of(observations, rows) if isinstance(observations, dict) else observations[rows]
            )
            inputs, _ = policy.obs_to_tensor(batch)
            _, log_probabilities, _ = policy.evaluate_actions(
                inputs, torch.as_tensor(actions[rows]), masks[rows]
            )
            policy.optimizer.zero_grad()
            (-log_probabilities.mean()).backward()
            torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
            policy.optimizer.step()
            probabilities.append(log_probabilities.exp().mean().item())
        observations, *_ = env.step(actions)
    return probabilities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE", help="such as width=32")
    parser.add_argument("--moves", type=int, default=600_000)
    options = parser.parse_args()
    game = load_game("unikato", **{"policy": "relational"} | parse_settings(options.settings))
    torch.set_num_threads(1)
    torch.manual_seed(0)
    design = design_of(game, game.config.training)
    policy = design.build(game)
    env = SingleSeatVecEnv(
        game,
        GAMES,
        encoding=design.encoding,
        opponent="hoarder",
        skip_forced=True,
        random_opening=(0.3, 160),
    )

    started = time.process_time()
    probabilities = imitate(policy, env, options.moves)
    print(f"{options.moves:,} moves in {(time.process_time() - started) / 60:.1f} CPU minutes")
    print(f"it gives the teacher's move a probability of {np.mean(probabilities[-50:]):.2f}")
    agent = policy_agent(policy, game, load_encoding(game, design.encoding))
    for opponent in ("greedy", "hoarder"):
        scores = score_per_deal(game, agent, opponent, DEALS)
        print(f"against {opponent}: {estimate(scores, game.score_bounds)}")


if __name__ == "__main__":
    main()
