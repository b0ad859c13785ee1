from agents.roster import Roster
from agents.snake.chronicle import SnakeChronicle
from agents.snake.human import Human
from agents.snake.neural import Neural
from agents.snake.planners import Search, Solver
from agents.snake.tables import Manual, QTable, Random
from game.snake.rules import SnakeGame

ROSTER = Roster(
    game=SnakeGame,
    agents=(Human, Random, Manual, QTable, Neural, Search, Solver),
    levels={"Easy": "manual", "Medium": "network", "Hard": "search"},
    default_level="Easy",
    max_people=4,
    stand_in="search",
    adviser="search",
    chronicle=SnakeChronicle,
)
