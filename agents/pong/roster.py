from agents.pong.aimer import Aimer
from agents.pong.chronicle import PongChronicle
from agents.pong.predictors import Classic, Learner
from agents.pong.seer import Seer
from agents.pong.simple import Human, Trainer
from agents.roster import Roster
from game.pong.rules import Pong

ROSTER = Roster(
    game=Pong,
    agents=(Human, Trainer, Classic, Learner, Aimer, Seer),
    levels={"Easy": "classic", "Medium": "learner", "Hard": "aimer"},
    default_level="Medium",
    max_people=1,
    stand_in="trainer",
    adviser="aimer",
    chronicle=PongChronicle,
)
