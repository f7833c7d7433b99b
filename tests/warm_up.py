"""Compile each game on a core of its own, so that the test processes do not all do the same."""

from concurrent.futures import ProcessPoolExecutor


def warm_up(config):
    import logikato
    from logikato.agents import roster
    from logikato.engine import SeatBatch

    env = logikato.make(config)
    env.reset(seed=0)
    for name in roster(config):
        logikato.make_agent(name, config, seed=0).act(env.last()[0])
    SeatBatch(config, 2, opponent="greedy", skip_forced=True, random_opening=(1, 9)).reset(0)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(warm_up, ["unikato", "logofix-duel"]))
