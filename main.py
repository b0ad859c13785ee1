"""The command line: parse, call, print. Heavy modules load inside the commands that need them."""

import io
import json
import secrets
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from agents.outside.link import LOOPBACK, listen, tcp_port
from game.errors import BadInputError
from game.files import check_writable
from game.text import printable

if TYPE_CHECKING:
    from agents.league.match import Match
    from agents.league.workers import Workforce
    from agents.roster import Player, Roster
    from agents.soccer.training.games import Reader
    from game.contract import Game

__version__ = "0.1.0"

SPRT_GAMES = 2000

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
)
train = typer.Typer(help="Train a model for Pong, Snake or soccer.", rich_markup_mode=None)
samples = typer.Typer(help="Move a Pong learner's samples to or from CSV.", rich_markup_mode=None)
app.add_typer(train, name="train")
app.add_typer(samples, name="samples")

GameName = Annotated[str, Argument(metavar="GAME", help="soccer, pong or snake")]
Names = Annotated[list[str] | None, Argument(metavar="PLAYER", help="See 'players'.")]
SEED = Option(min=0, max=2**63 - 1, help="One seed gives one result.")
GAMES = Option(min=1, max=100_000, help="How many each line-up plays. Sides swap each game.")
Seed = Annotated[int, SEED]
Board = Annotated[str | None, Option(metavar="WxH", help="Snake: up to 200x200. Default 20x20.")]
Record = Annotated[Path | None, Option(metavar="DIR", help="Record every game there.")]
Workers = Annotated[int | None, Option(min=1, max=61, help="Processes. Default: one a core.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
Pupil = Annotated[str, Option(help="Whose memory; or NAME:file=MODEL for a saved model.")]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Lets commands share options: a parameter that is a dataclass stands for all its fields."""
    groups: dict[str, Any] = {}
    flat: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat += signature(groups[name]).parameters.values()
        else:
            flat.append(parameter)

    def run(**given: Any) -> None:
        made = {
            name: group(**{field.name: given.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**given, **made)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    vars(run)["__signature__"] = Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])
    return run


@dataclass
class SoccerSettings:
    ticks: int | None = Option(None, help="Length of a game. Soccer: 18000; Snake: 1800.")
    team_size: int | None = Option(None, help="Soccer: robots a side, 1 to 3. Default 2.")
    nitro: bool | None = Option(None, help="Soccer: by default, on when a human plays.")

    def rules(self, roster: Roster, players: Sequence[Player]) -> Game:
        from agents.league.match import check

        given = {name: value for name, value in asdict(self).items() if value is not None}
        rules = roster.configure(given, players)
        check(rules, players)
        return rules


@dataclass
class GameSettings(SoccerSettings):
    randomness: bool | None = Option(None, help="Soccer: random hits. On by default.")
    points: int | None = Option(None, help="Pong: the score that wins. Default 11.")
    board: Board = None
    length: int | None = Option(None, help="Snake: the starting length. Default 1.")


@dataclass
class OutsideBots:
    host: str = Option(LOOPBACK, help="The address on which tcp- players are awaited.")
    time_limits: bool = Option(True, help="For outside bots. Lift them to use a debugger.")

    def roster(self, game: str, players: Sequence[str] | None) -> Roster:
        # Before anything slow, since scripts start their bots a second later.
        for port in filter(None, map(tcp_port, players or [])):
            listen(self.host, port)

        from agents.outside.remote import Hosting
        from agents.roster import load_roster

        return replace(load_roster(game), hosting=Hosting(self.host, self.time_limits))


@dataclass
class Machines:
    workers: Workers = None
    cluster: str | None = Option(None, metavar="ADDRESS", help="Play on this Dask cluster.")

    def workforce(self) -> Workforce:
        from agents.league.workers import Workforce

        return Workforce(self.workers, self.cluster)


@dataclass
class ModelFile:
    out: Path | None = Option(None, help="Save the model here.")
    force: Force = False

    def checked(self) -> Path | None:
        if self.out:
            check_writable(self.out, may_replace=self.force or _is_model(self.out))
        return self.out


@dataclass
class SoccerTraining(ModelFile):
    logs: Path | None = Option(None, metavar="DIR", help="Learn from these logs or recordings.")
    player: list[str] | None = Option(None, help="Without --logs: a bot that plays itself.")
    games: int = Option(100, min=1, max=100_000, help="Without --logs: how many each plays.")
    ticks: int = Option(18_000, min=1, max=1_000_000, help="The length of each.")
    seed: Seed = 1
    record: Record = None
    workers: Workers = None

    def reader(self) -> Reader:
        from agents.soccer.training.games import Reader, Source

        if not self.checked():
            _tell("the model will only be measured; add --out FILE to keep it")
        source = Source(**{field.name: getattr(self, field.name) for field in fields(Source)})
        return Reader(source, _progress, _tell)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Play against game AI, watch bots, and see what they think. No command opens the menu."""
    if version:
        print(f"Foresight {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from render.app import App

        App().run()


@app.command()
@grouped
def play(
    *,
    game: GameName,
    players: Names = None,
    seed: Annotated[int | None, SEED] = None,
    settings: GameSettings,
    position: Annotated[str | None, Option(help="Soccer: a set piece or a saved position.")] = None,
    record: Record = None,
    outside: OutsideBots,
) -> None:
    """Play or watch in a window. With no players: you against the default bot."""
    roster = outside.roster(game, players)
    line_up = roster.line_up(players) if players else roster.default_line_up()
    rules, start = settings.rules(roster, line_up), None

    from render.setup import Setup, fresh_seed

    seed = fresh_seed() if seed is None else seed
    if position:
        from game.soccer.positions import read_position

        if game != "soccer" or settings.team_size or settings.nitro is not None:
            raise BadInputError("--position is for soccer, and sets the team size and nitro itself")
        suited, start = read_position(position)
        settings.team_size, settings.nitro = suited.team_size, suited.nitro
        rules = settings.rules(roster, line_up)
        start["random_hits"], start["seed"] = settings.randomness is not False, seed

    from agents.league.recorders import record_into
    from render.app import App

    def watch(match: Match) -> None:
        if record:
            record_into(record, match, [player.text for player in line_up])

    App(Setup(rules, line_up, seed, watch, paused=bool(position), start=start)).run()


@app.command()
@grouped
def match(
    *,
    game: GameName,
    players: Names = None,
    games: Annotated[int | None, GAMES] = None,
    seed: Seed = 1,
    settings: GameSettings,
    sprt: Annotated[
        bool, Option("--sprt", help="Stop once it is known if the first is better.")
    ] = False,
    sprt_elo: Annotated[int, Option(min=1, max=800, help="The gain that --sprt must find.")] = 50,
    record: Record = None,
    machines: Machines,
    outside: OutsideBots,
    as_json: AsJson = False,
) -> None:
    """Play a series between bots, without a window."""
    roster = outside.roster(game, players)
    line_up = roster.line_up(players or [])
    rules = settings.rules(roster, line_up)
    _get_ready(rules, [line_up])

    from agents.league import fixtures, series, tables

    schedule = fixtures.schedule(rules, line_up, games or (SPRT_GAMES if sprt else 1), seed, record)
    with _progress("Playing") as report:
        result = series.play_series(
            schedule, machines.workforce(), report, _tell, sprt_elo if sprt else None
        )
    _print(result, as_json, tables.series_table)


@app.command()
@grouped
def tournament(
    *,
    game: GameName,
    players: Names = None,
    games: Annotated[int, GAMES] = 12,
    gauntlet: Annotated[bool, Option("--gauntlet", help="Only the first against each.")] = False,
    out: Annotated[Path | None, Option(metavar="DIR", help="Where results are kept.")] = None,
    seed: Seed = 1,
    settings: GameSettings,
    record: Record = None,
    machines: Machines,
    outside: OutsideBots,
    as_json: AsJson = False,
) -> None:
    """A round robin with ratings. After an interruption the same command resumes it."""
    roster = outside.roster(game, players)

    from agents.league import tables
    from agents.league.tournament import Tournament

    pairs = [roster.line_up([name, name]) for name in players or []]
    field = [pair[0] for pair in pairs]
    event = Tournament(settings.rules(roster, field), field, games, seed, gauntlet)
    _get_ready(event.game, pairs)
    with _progress("Playing") as report:
        result = event.play(out, record, machines.workforce(), report, _tell)
    _print(result, as_json, tables.tournament_table)


@app.command()
def replay(
    file: Path,
    tick: Annotated[int, Option(min=0, help="Open it paused there, or export from there.")] = 0,
    export: Annotated[
        Path | None, Option(help="Write a .png, .gif or .mp4, with no window.")
    ] = None,
    until: Annotated[int | None, Option(min=1, help="A clip's last tick. Default: 5 s on.")] = None,
    show: Annotated[str, Option(metavar="A,B", help="trajectories, heatmap or heatmap=NAME.")] = "",
    size: Annotated[
        str | None, Option(metavar="WxH", help="Default: 1280x720; a GIF 640x360.")
    ] = None,
    camera: Annotated[
        str | None, Option(help="Soccer: broadcast, follow, top-down or orbit.")
    ] = None,
    force: Force = False,
) -> None:
    """Watch or export a game. It may be a recording, an official log or a player's dump."""
    from agents.league.films import open_film

    if export:
        from render.export import Export

        check_writable(export, may_replace=force)
        job = Export(export, tick, until, show.replace(",", " ").split(), size, camera)
        with _progress("Exporting") as report:
            job.write(open_film(file), report, _tell)
        return
    if until or show or size or camera:
        raise BadInputError("--until, --show, --size and --camera go with --export FILE")

    from render.app import App
    from render.setup import Screening

    App(Screening(open_film(file), tick)).run()


@app.command()
def convert(source: Path, target: Path, force: Force = False) -> None:
    """Turn a recording into an official log, or back. Names end in .foresight, .log or .log.gz."""
    from agents.league import films

    check_writable(target, may_replace=force)
    film = films.open_film(source)
    if film.is_cut_off:
        _tell(f"{source} is cut off; it has {len(film):,} whole frames")
    films.convert(film, target)


@app.command()
@grouped
def runner(
    *,
    p1: str = "tcp-31001",
    p2: str = "helper",
    p1_name: str | None = None,
    p2_name: str | None = None,
    team_size: int = 2,
    nitro: Literal["true", "false"] = "false",
    duration: int = 18_000,
    seed: Annotated[int | None, SEED] = None,
    results_file: Path | None = None,
    log_file: Path | None = None,
    p1_dump: Path | None = None,
    p2_dump: Path | None = None,
    replay_file: Annotated[Path | None, Option("--replay")] = None,
    fast_forward: Annotated[int, Option(min=0)] = 0,
    noshow: Annotated[bool, Option("--noshow")] = False,
    start_paused: Annotated[bool, Option("--start-paused")] = False,
    until_first_goal: Annotated[bool, Option("--until-first-goal")] = False,
    disable_random: Annotated[bool, Option("--disable-random")] = False,
    _always_so: Annotated[bool, Option("--no-countdown", "--vsync", help="Always so.")] = False,
    outside: OutsideBots,
) -> None:
    """Stand in for the official CodeBall local runner. It has the same flags and files."""
    if replay_file:
        replay(replay_file, fast_forward)
        return
    roster = outside.roster("soccer", [p1, p2])

    from agents.league.match import Match
    from agents.soccer.official_files import PLAYERS, OfficialFiles

    line_up = roster.line_up([PLAYERS.get(p1, p1), PLAYERS.get(p2, p2)])
    settings = {"ticks": duration, "team_size": team_size, "nitro": nitro}
    rules = roster.configure(
        settings | {"randomness": not disable_random, "golden_goal": until_first_goal}, line_up
    )
    names, seed = [p1_name or p1, p2_name or p2], secrets.randbits(32) if seed is None else seed
    files = OfficialFiles(names, results_file, log_file, (p1_dump, p2_dump))
    if not noshow:
        from render.app import App
        from render.setup import Setup

        App(
            Setup(rules, line_up, seed, files.watch, names, start_paused, fast_forward, once=True)
        ).run()
        return
    _get_ready(rules, [line_up])
    with closing(Match(rules, line_up, seed)) as game:
        files.watch(game)
        game.play(duration)
    for name, agent in zip(names, game.agents, strict=True):
        for line in agent.crash.describe(name) if agent.crash else ():
            _tell(line)


@app.command()
def connect(
    player: str,
    host: str,
    port: Annotated[int, Argument(min=1, max=65535)],
    token: Annotated[str, Argument()] = "0" * 16,
    seed: Seed = 1,
) -> None:
    """Play one of our soccer bots on another CodeBall server."""
    from agents.soccer.protocol import play_on_server
    from agents.soccer.roster import ROSTER

    line_up = ROSTER.line_up([player, "idle"])
    _get_ready(SoccerSettings(None, None, None).rules(ROSTER, line_up), [line_up])
    print("Scored {}, conceded {}".format(*play_on_server(line_up[0], host, port, token, seed)))


@train.command("pong")
@grouped
def train_pong(
    *,
    player: Annotated[str, Option(help="classic, learner, aimer or seer.")] = "learner",
    returns: Annotated[int, Option(min=0, max=10_000_000, help="How many it faces.")] = 1000,
    seed: Seed = 1,
    model: ModelFile,
    as_json: AsJson = False,
) -> None:
    """Train a bat from nothing against the trainer. Then test it on fresh balls."""
    from agents.pong import training

    with _progress("Training") as report:
        result = training.train(player, returns, seed, model.checked(), report)
    _print(result, as_json, str)


@train.command("snake")
@grouped
def train_snake(
    *,
    player: Annotated[str, Option(help="qtable or network.")] = "qtable",
    board: Board = None,
    steps: Annotated[int | None, Option(min=0, max=10**11, help="Default: enough.")] = None,
    seed: Seed = 1,
    model: ModelFile,
    as_json: AsJson = False,
) -> None:
    """Train a snake alone from nothing. Then test it on a fresh board."""
    from agents.snake import training

    with _progress("Training") as report:
        result = training.train(player, board or "20x20", steps, seed, model.checked(), report)
    _print(result, as_json, str)


@train.command("evaluator")
@grouped
def train_evaluator(
    training: SoccerTraining,
    prior: Annotated[
        float, Option(min=0, max=1, help="How far to trust the published network.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Train soccer's network. It says from the ball who is about to score."""
    from agents.soccer.training import evaluator

    _print(evaluator.train(training.reader(), training.out, prior), as_json, str)


@train.command("interceptor")
@grouped
def train_interceptor(training: SoccerTraining, as_json: AsJson = False) -> None:
    """Train soccer's tree. It says if a robot can get to the ball."""
    from agents.soccer.training import interceptor

    _print(interceptor.train(training.reader(), training.out), as_json, str)


@train.command("passing")
@grouped
def train_passing(
    training: SoccerTraining,
    trials: Annotated[int, Option(min=0, max=10_000, help="Games that try each matrix.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Count soccer's passes into a matrix. Then measure what it does in play."""
    from agents.soccer.training import passing

    _print(passing.train(training.reader(), training.out, trials), as_json, str)


@train.command("value")
@grouped
def train_value(
    training: SoccerTraining,
    start: Annotated[
        str, Option(metavar="MODEL", help="Go on from champion, a file, or none.")
    ] = "champion",
    passes: Annotated[int, Option(min=1, max=1000, help="Over all the games.")] = 6,
    as_json: AsJson = False,
) -> None:
    """Train the champion's network, which gives the value of a whole position."""
    from agents.soccer.training import value

    _print(value.train(training.reader(), training.out, start, passes), as_json, str)


@app.command()
def drills(
    players: Annotated[list[str], Argument(metavar="PLAYER...", help="Soccer bots.")],
    attempts: Annotated[int, Option(min=1, max=100_000, help="At each set piece.")] = 20,
    seed: Seed = 1,
    as_json: AsJson = False,
) -> None:
    """Score soccer bots in seconds on saves, shots, aerials and other set pieces."""
    from agents.league.match import check
    from agents.league.tables import table_of
    from agents.soccer.drills import GAME, SPARRING, run_drills
    from agents.soccer.roster import ROSTER

    pairs = [ROSTER.line_up([text, SPARRING]) for text in players]
    field = [pair[0] for pair in pairs]
    check(GAME, field)
    _get_ready(GAME, pairs)
    with _progress("Playing") as report:
        result = run_drills(field, attempts, seed, report)
    _print(result, as_json, lambda _: table_of(*result.cells()))


@app.command()
@grouped
def tune(
    *,
    player: Annotated[str, Argument(help="A soccer bot, with the settings to start from.")],
    out: Annotated[Path, Option(help="Save the settings here.")] = Path("tuned.json"),
    force: Force = False,
    weights: Annotated[str, Option(metavar="A,B", help="Which to search. Default: all.")] = "",
    generations: Annotated[int, Option(min=1, max=10_000)] = 20,
    population: Annotated[int, Option(min=4, max=100, help="Candidates a generation.")] = 12,
    games: Annotated[int, Option(min=2, max=10_000, help="For each candidate.")] = 2,
    confirm: Annotated[int, Option(min=2, max=100_000, help="Games for the winner.")] = 40,
    seed: Seed = 1,
    settings: SoccerSettings,
    machines: Machines,
    as_json: AsJson = False,
) -> None:
    """Search a bot's weights by playing matches. The same command resumes it."""
    from agents.league.tuning import Tuning
    from agents.soccer.roster import ROSTER

    check_writable(out, may_replace=force)
    pair = ROSTER.line_up([player, player])
    rules, names = settings.rules(ROSTER, pair), weights.replace(",", " ").split()
    tuning = Tuning(rules, pair[0], names, generations, population, games, confirm, seed)
    _get_ready(rules, [pair])
    _print(tuning.run(out, machines.workforce(), _progress, _tell), as_json, str)


@samples.command("export")
def export_samples(file: Path, player: Pupil = "learner", force: Force = False) -> None:
    """Write the samples in a learner's memory to a CSV file."""
    from agents.pong import transfer

    check_writable(file, may_replace=force)
    print(f"Wrote {transfer.export_samples(player, file, _tell):,} samples to {file}")


@samples.command("import")
def import_samples(file: Path, player: Pupil = "learner") -> None:
    """Teach a learner the samples in a CSV file. It keeps them in its memory."""
    from agents.pong import transfer

    print(f"Learnt from {transfer.import_samples(player, file, _tell):,} new samples")


@app.command("players")
def list_players(game: Annotated[str | None, Argument(metavar="[GAME]")] = None) -> None:
    """List the bots and their options."""
    from agents.league.tables import roster_text
    from agents.roster import GAMES, load_roster

    for name in GAMES if game is None else [game]:
        print(roster_text(load_roster(name)))


@app.command()
def simulate(
    skipping: Annotated[bool, Option(help="Off: play every microtick literally.")] = True,
) -> None:
    """Soccer physics for other programs: JSON lines in, frames out."""
    from game.soccer.simulate import serve

    serve(sys.stdin.buffer, sys.stdout.buffer, skipping=skipping)


def _is_model(path: Path) -> bool:
    """One of ours, or a table as Snake's notebook saves it."""
    import numpy as np

    from agents.learning.model import UNREADABLE

    if path.is_file():
        with suppress(OSError, *UNREADABLE):
            stored = np.load(path, mmap_mode="r", allow_pickle=False)
            return stored.shape == (8, 4) if isinstance(stored, np.ndarray) else "lessons" in stored
    return False


def _get_ready(rules: Game, line_ups: Sequence[Sequence[Player]]) -> None:
    """For play without a window."""
    from agents.league.match import warm_up
    from game.kernels import watch_compilation

    if any(player.is_human for line_up in line_ups for player in line_up):
        raise BadInputError(f"a human needs a window; use 'foresight play {rules.name}'")
    with _progress("Compiling, once for this computer") as report, watch_compilation(report):
        for line_up in line_ups:
            warm_up(rules, line_up)


@contextmanager
def _progress(title: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, from the first report on."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True),
        refresh_per_second=5,
        redirect_stdout=False,
        redirect_stderr=False,
    )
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


def _print(result: Any, as_json: bool, layout: Callable[[Any], Any]) -> None:
    from rich.console import Console

    if as_json:
        print(json.dumps(asdict(result)))
    else:
        console = Console(markup=False, emoji=False, highlight=False)
        console.width = console.width if console.is_terminal else 200  # a pipe needs no wrapping
        console.print(layout(result), crop=False)


def _tell(message: str) -> None:
    print("foresight:", printable(message), file=sys.stderr)


def main() -> None:
    # A docstring of pyrr's warns when it is compiled, which uv leaves to the first start.
    warnings.filterwarnings("ignore", category=SyntaxWarning, module=".*pyrr")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit its encoding
    try:
        status = app(prog_name="foresight", standalone_mode=False)
        sys.stdout.flush()
        sys.exit(status)
    except BadInputError as error:
        _tell(str(error))
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "foresight")
        _tell(f"{error.format_message().rstrip('.')}. See '{command} --help'.")
    except OSError as error:  # such as a full disk under standard output
        _tell(f"{error.filename or 'cannot write'}: {error.strerror or error}")
        sys.exit(1)
    sys.exit(2)


if __name__ == "__main__":
    main()
