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

    rosters = {name: roster(name) for name in config_names()}
    rows = []
    for name, config in zip(rosters, map(load_config, rosters), strict=True):
        encodings = " ".join(encodings_of(game_spec(config.game)))
        rows.append((name, config.players, env_id(name), encodings, " ".join(rosters[name])))
    print_table("Configs", ("config", "players", "env id", "encodings", "agents"), rows)
    print(f"Other encodings have ids such as {env_id(default_config(), 'aligned')}.\n")
    homes = defaultdict(list)
    for name, entries in rosters.items():
        for agent, entry in entries.items():
            homes[agent, entry.description].append(name)
    print_table(
        "Agents",
        ("agent", "how it plays", "in"),
        sorted(
            (*idea, "all" if len(names) == len(rosters) else " ".join(names))
            for idea, names in homes.items()
        ),
    )
    print("An agent may also be a run folder, a weights file, an SB3 .zip or module:factory.")
