"""Write an agent's games as a Minari dataset in the aligned encoding, and replay it.

pip install 'minari[create,hdf5]'
python examples/minari_dataset.py unikato

Minari keeps datasets in ~/.minari/datasets, or in the folder that MINARI_DATASETS_PATH names.
"""

import argparse

import gymnasium
import logikato
import minari
import numpy as np

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--agent", default="greedy")
parser.add_argument("--games", type=int, default=10)
parser.add_argument("--dataset", help="its id; by default logikato/CONFIG/AGENT-v0")
args = parser.parse_args()
dataset_id = args.dataset or f"logikato/{args.config}/{args.agent}-v0"
if dataset_id in minari.list_local_datasets():
    parser.error(f"{dataset_id} exists; give another --dataset, or run: minari delete {dataset_id}")

# Minari stores the keywords as JSON, so the opponent is given by name.
env = gymnasium.make(logikato.env_id(args.config, "aligned"), opponent="random", on_illegal="raise")
collector = minari.DataCollector(env, record_infos=True)  # the infos hold the masks
agent = logikato.make_agent(args.agent, env, seed=0)
for seed in range(args.games):
    observation, _ = collector.reset(seed=seed)
    terminated = False
    while not terminated:
        observation, _, terminated, _, _ = collector.step(agent.act(observation))
collector.create_dataset(
    dataset_id,
    eval_env=env,
    algorithm_name=args.agent,
    description=f"The agent {args.agent} against random opponents in {args.config}.",
)
collector.close()

# Read the dataset back, and check that its games replay move by move.
dataset = minari.load_dataset(dataset_id)
env = dataset.recover_environment()
details = dataset.storage.get_episode_metadata(dataset.episode_indices)
for episode, detail in zip(dataset, details, strict=True):
    masks = episode.infos["action_mask"]
    assert masks[np.arange(len(episode)), episode.actions].all()
    env.reset(seed=int(detail["seed"]))
    assert [env.step(action)[1] for action in episode.actions] == episode.rewards.tolist()
print(
    f"{dataset_id}: {dataset.total_episodes} games and {dataset.total_steps} moves replay exactly"
)
