"""`logikato list`."""

from collections import defaultdict

from ..configs import config_names, load_config
from ..ids import env_id
from .options import print_table


def list_all() -> None:
    """Show the configs and their agents."""
    from ..agents import roster

    rosters = {name: roster(name) for name in config_names()}
    print_table(
        "Configs",
        ("config", "players", "env id", "agents"),
        (
            (name, load_config(name).players, env_id(name), " ".join(rosters[name]))
            for name in rosters
        ),
    )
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
