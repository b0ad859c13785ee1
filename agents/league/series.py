"""A headless series between one line-up, to its end or until the sequential test answers."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from agents.league.fixtures import Fixture, Outcome
from agents.league.ratings import SequentialTest, verdict
from agents.league.standings import Standing, round_shares, standings
from agents.league.workers import Report, Workforce
from game.errors import BadInputError


@dataclass(frozen=True)
class SeriesResult:
    game: str
    seed: int
    games: int
    ticks: int
    seconds: float
    players: list[Standing]
    draws: int
    scores: list[list[int]]  # of each game
    verdict: str
    sprt: str | None


def tell_crashes(fixture: Fixture, outcome: Outcome, tell: Callable[[str], None]) -> None:
    for player, crash in zip(fixture.players, outcome.crashes, strict=True):
        for line in crash.describe(player.text) if crash else ():
            tell(line)


def play_series(
    fixtures: Sequence[Fixture],
    workforce: Workforce,
    report: Report,
    tell: Callable[[str], None],
    sprt_elo: float | None = None,
) -> SeriesResult:
    """Games are counted in their own order, so the test stops at the same one on any machine."""
    names = [player.text for player in fixtures[0].players]
    if sprt_elo and len(names) != 2:
        raise BadInputError("--sprt compares two players; name the new one and then the old one")
    test = SequentialTest(sprt_elo) if sprt_elo else None
    early: dict[int, Outcome] = {}
    outcomes: list[Outcome] = []
    answer = None
    with closing(workforce.play(fixtures, report)) as finished:
        for index, outcome in finished:
            early[index] = outcome
            while len(outcomes) in early and not answer:
                outcomes.append(early.pop(len(outcomes)))
                tell_crashes(fixtures[0], outcomes[-1], tell)
                if test and len(outcomes) % 2 == 0:
                    answer = test.add(*round_shares(outcomes[-2:], 0, 1))
            if answer:
                break

    table = standings(names, [(range(len(names)), outcome) for outcome in outcomes])
    leaders = sorted(range(len(names)), key=lambda player: -table[player].elo)[:2]
    if test:
        sentence = {
            "better": f"{names[0]} is better than {names[1]}.",
            "not better": f"{names[0]} is not better than {names[1]} by {sprt_elo:g} Elo or more.",
            None: "The sequential test has no answer yet; allow more --games.",
        }[answer]
    elif len(names) > 1:
        sentence = verdict(names[leaders[0]], names[leaders[1]], round_shares(outcomes, *leaders))
    else:
        sentence = ""
    return SeriesResult(
        game=fixtures[0].game.name,
        seed=fixtures[0].seed,
        games=len(outcomes),
        ticks=sum(outcome.ticks for outcome in outcomes),
        seconds=max(each.ended for each in outcomes) - min(each.started for each in outcomes),
        players=table,
        draws=sum(outcome.winner is None for outcome in outcomes),
        scores=[outcome.scores for outcome in outcomes],
        verdict=sentence,
        sprt=(answer or "undecided") if test else None,
    )
