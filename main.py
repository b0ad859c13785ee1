"""The command line: parse, call, print. Heavy modules load inside the commands that need them."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import BadInputError

if TYPE_CHECKING:
    from collections.abc import Callable

    from agents.league.series import SeriesResult
    from agents.roster import Roster

__version__ = "0.1.0"

MAX_GAMES = 100_000
MAX_WORKERS = 61  # the most that Windows allows in one pool

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
train = typer.Typer(help="Train a model.", rich_markup_mode=None)
samples = typer.Typer(
    help="Move what a Pong learner has seen to or from CSV.", rich_markup_mode=None
)
app.add_typer(train, name="train")
app.add_typer(samples, name="samples")

GameName = Annotated[str, typer.Argument(metavar="GAME", help="soccer, pong or snake")]
PlayerNames = Annotated[
    list[str] | None,
    typer.Argument(metavar="PLAYER...", help="A name, or NAME:OPTION=VALUE,...; see 'players'."),
]
SEED = typer.Option(min=0, max=2**63 - 1, help="One seed gives one result.", show_default=False)
Ticks = Annotated[int | None, typer.Option(help="Length of a game. Soccer: 18000; Snake: 1800.")]
TeamSize = Annotated[int | None, typer.Option(help="Soccer: robots a side, 1 to 3. Default 2.")]
Nitro = Annotated[bool | None, typer.Option(help="Soccer: by default, on when a human plays.")]
Randomness = Annotated[bool | None, typer.Option(help="Soccer: random hits. On by default.")]
Points = Annotated[int | None, typer.Option(help="Pong: the score that wins. Default 11.")]
Board = Annotated[
    str | None, typer.Option(metavar="WxH", help="Snake: 4x4 to 200x200. Default 20x20.")
]
Length = Annotated[int | None, typer.Option(help="Snake: the starting length. Default 1.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Out = Annotated[Path | None, typer.Option(help="Save the model here.")]


def _given(**settings: object) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value is not None}


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play against game AI, watch bots play, and see what they think. No command opens the menu."""
    if version:
        print(f"Foresight {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from render.app import App

        App().run()


@app.command()
def play(
    game: GameName,
    players: PlayerNames = None,
    seed: Annotated[int | None, SEED] = None,
    ticks: Ticks = None,
    team_size: TeamSize = None,
    nitro: Nitro = None,
    randomness: Randomness = None,
    points: Points = None,
    board: Board = None,
    length: Length = None,
) -> None:
    """Play or watch in a window. With no players: you against the default bot."""
    from agents.roster import load_roster

    roster = load_roster(game)
    line_up = roster.line_up(players) if players else roster.default_line_up()
    settings = _given(
        ticks=ticks,
        team_size=team_size,
        nitro=nitro,
        randomness=randomness,
        points=points,
        board=board,
        length=length,
    )
    rules = roster.configure(settings, line_up)

    from render.app import App
    from render.menu import Setup, fresh_seed

    App(Setup(rules, line_up, fresh_seed() if seed is None else seed)).run()


@app.command()
def match(
    game: GameName,
    players: PlayerNames = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="Sides swap each game.")] = 1,
    seed: Annotated[int, SEED] = 1,
    ticks: Ticks = None,
    team_size: TeamSize = None,
    nitro: Nitro = None,
    randomness: Randomness = None,
    points: Points = None,
    board: Board = None,
    length: Length = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MAX_WORKERS, help="Processes. Default: one a core.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a series between bots, without a window."""
    from agents.league import series
    from agents.league.match import warm_up
    from agents.roster import load_roster
    from game.kernels import watch_compilation

    roster = load_roster(game)
    line_up = roster.line_up(players or [])
    if any(player.is_human for player in line_up):
        raise BadInputError(f"a human needs a window; use 'foresight play {game}', or name a bot")
    settings = _given(
        ticks=ticks,
        team_size=team_size,
        nitro=nitro,
        randomness=randomness,
        points=points,
        board=board,
        length=length,
    )
    rules = roster.configure(settings, line_up)
    fixtures = series.schedule(rules, line_up, games, seed)
    with _progress("Compiling, once for this computer") as report, watch_compilation(report):
        warm_up(rules, line_up)
    with _progress("Playing") as report:
        outcomes = series.play_series(
            fixtures, workers or min(os.cpu_count() or 1, MAX_WORKERS), report
        )
    result = series.summarise(fixtures, outcomes)
    if as_json:
        print(json.dumps(asdict(result)))
    else:
        _print_series(result)


@train.command("pong")
def train_pong(
    player: Annotated[str, typer.Option(help="classic, learner, aimer or seer.")] = "learner",
    returns: Annotated[int, typer.Option(min=0, max=10_000_000, help="How many it faces.")] = 1000,
    seed: Annotated[int, SEED] = 1,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Train a bat from nothing against the trainer, and test it on fresh balls."""
    from agents.pong import training

    with _progress("Training") as report:
        result = training.train(player, returns, seed, out, report)
    print(json.dumps(asdict(result)) if as_json else result)


@train.command("snake")
def train_snake(
    player: Annotated[str, typer.Option(help="qtable or network.")] = "qtable",
    board: Board = None,
    steps: Annotated[int | None, typer.Option(min=0, max=10**11, help="Default: enough.")] = None,
    seed: Annotated[int, SEED] = 1,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Train a snake alone from nothing, and test it on a fresh board."""
    from agents.snake import training

    with _progress("Training") as report:
        result = training.train(player, board or "20x20", steps, seed, out, report)
    print(json.dumps(asdict(result)) if as_json else result)


Pupil = Annotated[str, typer.Option(help="Whose memory; or NAME:file=MODEL for a saved model.")]


@samples.command("export")
def export_samples(file: Path, player: Pupil = "learner") -> None:
    """Write the samples in a learner's memory to a CSV file."""
    from agents.pong import transfer

    print(f"Wrote {transfer.export_samples(player, file, _tell):,} samples to {file}")


@samples.command("import")
def import_samples(file: Path, player: Pupil = "learner") -> None:
    """Teach a learner the samples in a CSV file, and keep that in its memory."""
    from agents.pong import transfer

    print(f"Learnt from {transfer.import_samples(player, file, _tell):,} new samples")


@app.command("players")
def list_players(game: Annotated[str | None, typer.Argument(metavar="[GAME]")] = None) -> None:
    """List the bots and their options."""
    from agents.roster import GAMES, load_roster

    for name in GAMES if game is None else [game]:
        _print_roster(load_roster(name))


@app.command()
def simulate(
    skipping: Annotated[bool, typer.Option(help="Off: play every microtick literally.")] = True,
) -> None:
    """Soccer physics for other programs: JSON lines in, frames out."""
    from game.soccer.simulate import serve

    serve(sys.stdin.buffer, sys.stdout.buffer, skipping=skipping)


@contextmanager
def _progress(title: str) -> Iterator["Callable[[float], None]"]:
    """A bar on standard error, from the first report on."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), refresh_per_second=5, redirect_stdout=False)
    task = bar.add_task(title, total=1.0)

    def report(share: float) -> None:
        bar.start()
        bar.update(task, completed=share)

    try:
        yield report
        bar.update(task, completed=1.0)
    finally:
        if bar.live.is_started:
            bar.stop()


def _print_series(result: "SeriesResult") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    numbers = (Column(title, justify="right") for title in ("Score", "Wins", "ms a tick"))
    table = Table(Column("Player", overflow="fold"), *numbers, box=box.SIMPLE_HEAD)
    for player in result.players:
        table.add_row(player.name, str(player.score), str(player.wins), f"{player.ms_per_tick:.3f}")
    Console(markup=False, emoji=False).print(table)
    print(
        f"Seed {result.seed}. Games: {result.games:,}, drawn: {result.draws:,}. "
        f"{result.ticks:,} ticks in {result.seconds:.2f} s."
    )


def _print_roster(roster: "Roster") -> None:
    print(roster.game.name)
    for kind in roster.agents:
        print(f"  {kind.name:<9}{kind.summary}")
        for option in kind.Settings.describe().values():
            default = f"{option.name}={json.dumps(option.default)}"
            print(f"{'':<11}  {default:<14}{option.description}: {option.allowed}")
    print("  Difficulties in the menu")
    for level, text in roster.levels.items():
        print(f"    {level:<9}{text}")


def _tell(message: str) -> None:
    print("foresight:", " ".join(message.split()), file=sys.stderr)


def main() -> None:
    try:
        sys.exit(app(prog_name="foresight", standalone_mode=False))
    except BadInputError as error:
        problem = str(error)
    except typer.TyperException as error:
        problem = f"{error.format_message()} See 'foresight --help'."
    _tell(problem)
    sys.exit(2)


if __name__ == "__main__":
    main()
