"""A network's capacity: how well it plays after learning to imitate `baseline-1`.

This is a check on an architecture, and no way to train an agent that counts as self-taught.
"""

import argparse
import time

import numpy as np
import torch
from logikato import load_config, make_agent
from logikato.configs import parse_settings
from logikato.encoding import load_encoding, load_game
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.training import SingleSeatVecEnv
from logikato.training.runs.design import design_of
from logikato.training.sb3_models.agents import policy_agent

GAMES, BATCH, RATE, DEALS = 512, 256, 3e-3, 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE", help="such as width=32")
    parser.add_argument("--moves", type=int, default=600_000)
    args = parser.parse_args()
    config = load_config("unikato", **{"policy": "relational"} | parse_settings(args.settings))
    game, started = load_game(config), time.process_time()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    design = design_of(game, config.training)
    policy = design.build(game)
    options = {"opponent": "hoarder", "skip_forced": True, "random_opening": (0.3, 160)}
    env = SingleSeatVecEnv(game, GAMES, encoding=design.encoding, **options)
    teacher, agreed = make_agent("baseline-1", env), []
    env.seed(0)
    seen = env.reset()
    for done in range(0, args.moves, GAMES):
        policy.optimizer.param_groups[0]["lr"] = RATE * (1 - done / args.moves)
        actions, masks = teacher.act_batch(seen), env.action_masks()
        for rows in np.split(np.arange(GAMES), GAMES // BATCH):
            part = {k: v[rows] for k, v in seen.items()} if isinstance(seen, dict) else seen[rows]
            inputs = policy.obs_to_tensor(part)[0], torch.as_tensor(actions[rows]), masks[rows]
            likelihood = policy.evaluate_actions(*inputs)[1]
            policy.optimizer.zero_grad()
            (-likelihood.mean()).backward()
            torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
            policy.optimizer.step()
            agreed.append(likelihood.exp().mean().item())
        seen = env.step(actions)[0]
    print(f"{args.moves:,} moves in {(time.process_time() - started) / 60:.1f} CPU minutes")
    print(f"it gives the teacher's move a probability of {np.mean(agreed[-50:]):.2f}")
    for rival in ("greedy", "hoarder"):
        agent = policy_agent(policy, game, load_encoding(game, design.encoding))
        scores = score_per_deal(game, agent, rival, evaluation_seeds(DEALS, 13))
        print(f"against {rival}: {estimate(scores, game.score_bounds)}")


if __name__ == "__main__":
    main()
