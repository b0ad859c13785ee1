import time

from agents.environments.gym import GameVectorEnv
from tests.bench.measure import FIRST_SEED, Figure

TARGETS = {"soccer": 100_000, "pong": 2_000_000, "snake": 2_000_000}


def figures():
    """Random actions against the default scripted opponent, resets included."""
    for game, target in TARGETS.items():
        env = GameVectorEnv(game)
        env.action_space.seed(FIRST_SEED)
        actions = [env.action_space.sample() for _ in range(97)]
        env.reset(seed=FIRST_SEED)
        env.step(actions[0])
        started, steps = time.process_time(), 4000
        for step in range(steps):
            env.step(actions[step % len(actions)])
        rate = steps * env.num_envs / (time.process_time() - started)
        yield Figure(f"{env.num_envs} games of {game}", rate, "steps per CPU-second", target)
