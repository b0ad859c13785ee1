"""Learns a linear Snake policy by the cross-entropy method, and saves it as policy.npy."""

import numpy as np

from agents.environments.gym import GameVectorEnv

POPULATION, ELITE, GENERATIONS, STEPS = 400, 40, 30, 300

env = GameVectorEnv("snake", opponent=[], num_envs=POPULATION, ticks=STEPS)
shape = (env.single_observation_space.shape[0], env.single_action_space.n)
random, mean, spread = np.random.default_rng(1), np.zeros(shape), np.ones(shape)
for generation in range(GENERATIONS):
    policies = random.normal(mean, spread, (POPULATION, *shape))
    (observations, _), returns = env.reset(seed=generation), np.zeros(POPULATION)
    for _ in range(STEPS):
        actions = (observations[:, None] @ policies)[:, 0].argmax(axis=1)
        observations, rewards, *_ = env.step(actions)
        returns += rewards
    elite = policies[returns.argsort()[-ELITE:]]
    mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
    print(f"generation {generation}: mean return {returns.mean():.1f}")
np.save("policy.npy", mean)
