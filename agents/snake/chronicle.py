from agents.chronicle import Chronicle
from game.records import Array


class SnakeChronicle(Chronicle):
    small_event = "death"
    counted = ("Meals", "Deaths")

    def notice(self, states: Array) -> Array:
        snakes = states["snakes"][:, : self.seats]
        deaths = self.rises(states, snakes["deaths"])
        self.count("Meals", self.rises(states, snakes["meals"])[:, 1])
        self.count("Deaths", deaths[:, 1])
        return deaths
