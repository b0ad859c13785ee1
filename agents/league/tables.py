"""Results and rosters as tables for a terminal. Players' names are only ever text."""

import json
from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from agents.league.series import SeriesResult
from agents.league.standings import Standing
from agents.league.tournament import TournamentResult
from agents.roster import Roster
from game.text import printable


def table_of(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    numbers = (Column(title, justify="right", no_wrap=True) for title in titles[1:])
    table = Table(Column(titles[0], overflow="fold"), *numbers, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


def _standings(names: Sequence[str], players: Sequence[Standing]) -> Table:
    rows = [
        (
            name,
            str(each.score),
            str(each.wins),
            str(each.crashes),
            f"{each.elo:+.0f} ± {each.elo_margin:.0f}",
            f"{each.ms_per_tick:.3f}",
        )
        for name, each in zip(names, players, strict=True)
    ]
    return table_of(("Player", "Score", "Wins", "Crashes", "Elo", "ms a tick"), rows)


def series_table(result: SeriesResult) -> RenderableType:
    totals = (
        f"Seed {result.seed}. Games: {result.games:,}, with no winner: {result.draws:,}. "
        f"{result.ticks:,} ticks in {result.seconds:.2f} s."
    )
    table = _standings([player.name for player in result.players], result.players)
    return Group(table, Text(f"{totals}\n{printable(result.verdict)}".strip()))


def tournament_table(result: TournamentResult) -> RenderableType:
    order = sorted(range(len(result.players)), key=lambda player: -result.players[player].elo)
    ranks = [str(rank) for rank in range(1, len(order) + 1)]
    names = [
        f"{rank}. {result.players[player].name}" for rank, player in zip(ranks, order, strict=True)
    ]
    cells = [
        ["-" if points is None else f"{points:g}" for points in row] for row in result.cross_table
    ]
    rows = [
        [f"{rank}.", *(cells[player][other] for other in order)]
        for rank, player in zip(ranks, order, strict=True)
    ]
    return Group(
        _standings(names, [result.players[player] for player in order]),
        table_of(("Points against", *ranks), rows),
        Text(printable(result.verdict)),
        Text(printable(f"Results are in {result.folder}"), overflow="ignore", no_wrap=True),
    )


def roster_text(roster: Roster) -> str:
    lines = [roster.game.name]
    for kind in roster.agents:
        lines.append(f"  {kind.name:<9}{kind.summary}")
        for option in kind.Settings.describe().values():
            default = option.name + "=" + json.dumps(option.default).strip('"')
            allowed = f", up to {option.high:g}" if option.is_weight else f": {option.allowed}"
            lines.append(f"{'':<13}{default:<26}{option.description}{allowed}")
    lines.append("  FILE.py  Your own bot")
    if roster.protocol_bot:
        lines.append(f"  {roster.protocol_bot.name}  {roster.protocol_bot.summary}")
    lines.append("  Difficulties in the menu")
    return "\n".join(lines + [f"    {level:<9}{text}" for level, text in roster.levels.items()])
