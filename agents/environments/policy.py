"""For entering a trained policy as a Python bot."""

from collections.abc import Callable
from typing import Any

import numpy as np

from agents.environments.coding import coding_of
from game.records import Array


def policy_move(policy: Callable[[Array], Any], view: Any) -> Any:
    """The move for a bot's `play` to return. `policy` maps one observation to one action."""
    coding = coding_of(view.game)
    observations = np.empty((1, coding.inputs), np.float32)
    coding.observe(view.state, view.seat, observations)
    actions = view.game.blank_actions(view.seat + 1)[None]
    given = coding.checked([policy(observations[0])], coding.action_space(), 1)
    coding.decode(given, view.seat, actions)
    return coding.as_move(actions[0, view.seat])
