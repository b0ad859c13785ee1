"""Soccer under the game contract."""

from typing import Annotated, ClassVar

from msgspec import Meta

from game.contract import Game, Ticks
from game.records import Array
from game.soccer import physics
from game.soccer.constants import MATCH_TICKS, MAX_TEAM_SIZE, PACK_COUNT, TICKS_PER_SECOND
from game.soccer.world import Command


class Soccer(Game, frozen=True):
    name: ClassVar[str] = "soccer"
    ticks_per_second: ClassVar[float] = TICKS_PER_SECOND
    player_counts: ClassVar[range] = range(2, 3)

    ticks: Ticks = MATCH_TICKS
    team_size: Annotated[int, Meta(ge=1, le=MAX_TEAM_SIZE, description="Robots a side")] = 2
    nitro: Annotated[bool, Meta(description="Nitro tanks and packs")] = False
    randomness: Annotated[bool, Meta(description="Random restitution and order of hits")] = True
    golden_goal: Annotated[bool, Meta(description="The first goal ends the game")] = False

    def start(self, players: int, seed: int) -> Array:
        state = physics.empty_world(players * self.team_size, nitro=self.nitro)
        state["seed"], state["random_hits"] = seed, self.randomness
        physics.kick_off(state)
        return state

    def blank_actions(self, players: int) -> Array:
        return Command.zeros((players, self.team_size))

    def advance(self, state: Array, actions: Array, ticks: int) -> bool:
        if not self.golden_goal:
            physics.advance(state, actions, ticks)
            return False
        for _ in range(ticks):
            physics.advance(state, actions, 1)
            if state["reset_ticks"].item():
                return True
        return False

    def hide_luck(self, state: Array) -> None:
        state["seed"] = 0

    def can_show(self, state: Array, players: int) -> bool:
        robots = (state["robot_count"] == players * self.team_size).all()
        packs = (state["pack_count"] == PACK_COUNT * self.nitro).all()
        return bool(robots and packs) and super().can_show(state, players)
