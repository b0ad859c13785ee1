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
        "Easy": "genetic:pace=0.35,reaction=30,blur=10,effort=0.2",
        "Medium": "genetic:pace=0.6,reaction=12,blur=3,effort=0.5",
        "Hard": "genetic",
    },
    default_level="Easy",
    max_people=1,
    protocol_bot=ProtocolBot,
    stand_in="genetic",
    adviser="genetic",
    chronicle=SoccerChronicle,
    atlas=SoccerAtlas,
)
