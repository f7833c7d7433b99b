"""`logikato list`."""

from collections import defaultdict

from ..configs import config_names, load_config
from ..configs.loading import default_config
from ..games import game_spec
from ..ids import encodings_of, env_id
from .options import print_table


def list_all() -> None:
    """Show the configs and their agents."""
    from ..agents import roster

    config_rows = []
    configs_by_agent = defaultdict(list)
    for name in config_names():
        config = load_config(name)
        agents = roster(config)
        encodings = " ".join(encodings_of(game_spec(config.game)))
        config_rows.append((name, config.players, env_id(name), encodings, " ".join(agents)))
        for agent, entry in agents.items():
            configs_by_agent[agent, entry.description].append(name)
    print_table("Configs", ("config", "players", "env id", "encodings", "agents"), config_rows)
    print(f"Other encodings have ids such as {env_id(default_config(), 'aligned')}.\n")

    agent_rows = [
        (agent, description, "all" if len(names) == len(config_rows) else " ".join(names))
        for (agent, description), names in configs_by_agent.items()
    ]
    print_table("Agents", ("agent", "how it plays", "in"), sorted(agent_rows))
    print("An agent may also be a run folder, a weights file, an SB3 .zip or module:factory.")
