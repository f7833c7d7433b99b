"""`logikato list`."""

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
    ideas = {
        (load_config(name).game, agent, entry.description)
        for name, entries in rosters.items()
        for agent, entry in entries.items()
    }
    print_table("Agents", ("game", "agent", "how it plays"), sorted(ideas))
    print("An agent may also be a run folder, a weights file, an SB3 .zip or module:factory.")
