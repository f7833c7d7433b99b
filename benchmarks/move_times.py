"""How long `best` takes over one move, and the exact solver over one LogoFix deal."""

import time

import logikato
import numpy as np
from logikato.engine import Engine
from logikato.games.logofix.solvers.noes import solve_all


def best_times(config: str, moves: int) -> list[float]:
    env, agent, times = logikato.make(config), logikato.make_agent("best", config, seed=0), []
    env.reset(seed=0)
    while len(times) < moves + 20:
        observation, _, over, _, _ = env.last()
        if over:
            env.reset()
            continue
        started = time.perf_counter()
        action = agent.act(observation)
        times.append(time.perf_counter() - started)
        env.step(action)
    return times[20:]  # the first moves load machine code


def solver_times(deals: int) -> list[float]:
    engine, times = Engine("logofix-solo", deals + 1, seed=0), []
    no_question, least, chosen = np.full((3, 1), -1)
    for row in engine.all_rows:
        started = time.perf_counter()
        solve_all(engine.states[row : row + 1], engine.game.facts, no_question, least, chosen)
        times.append(time.perf_counter() - started)
    return times[1:]


def report(name: str, times: list[float]) -> None:
    median, high, most = 1000 * np.quantile(times, [0.5, 0.99, 1])
    print(f"{name}: median {median:.3g} ms, 99% {high:.3g} ms, longest {most:.3g} ms", flush=True)


if __name__ == "__main__":
    report("solver, per deal", solver_times(1000))
    for name in logikato.config_names():
        report(f"best on {name}", best_times(name, 2000))
