from agents.roster import Roster
from agents.soccer.atlas import SoccerAtlas
from agents.soccer.champion.bot import Champion
from agents.soccer.chronicle import SoccerChronicle
from agents.soccer.genetic import Genetic
from agents.soccer.human import Human
from agents.soccer.protocol import ProtocolBot
from agents.soccer.scripted import Chaser, Idle
from game.soccer.rules import Soccer

ROSTER = Roster(
    game=Soccer,
    agents=(Human, Idle, Chaser, Genetic, Champion),
    levels={
        "Easy": "champion:pace=0.28,reaction=30,blur=12,effort=0.1",
        "Medium": "champion:pace=0.55,reaction=14,blur=4,effort=0.15",
        "Hard": "champion:pace=0.85,reaction=6,blur=1,effort=0.15",
        "Champion": "champion",
    },
    default_level="Easy",
    max_people=1,
    protocol_bot=ProtocolBot,
    stand_in="champion",
    adviser="champion",
    chronicle=SoccerChronicle,
    atlas=SoccerAtlas,
)
