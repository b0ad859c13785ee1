"""Follows README.md and docs/ page by page. A new example is run without a change here."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from agents.roster import load_roster
from tests.commands import OPTIONS, command_in, run_here
from tests.render.driver import PATIENCE_SECONDS, ROOT, Program

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]

# The last value of an option wins. These are added to every command that takes them,
SHORT = {
    "--ticks": 120,
    "--duration": 120,
    "--games": 2,
    "--workers": 1,
    "--returns": 20,
    "--steps": 2000,
    "--trials": 0,
    "--generations": 1,
    "--population": 4,
    "--confirm": 2,
    "--attempts": 1,
    "--passes": 1,
}
# and these only where the page gives them.
EARLY = {"--tick": 60, "--until": 66}


def tokens(page):
    blocks = MarkdownIt().enable("table").parse((ROOT / page).read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples(page):
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def succeed(words, stdin=b""):
    result = run_here(words, stdin)
    assert result.returncode == 0, result.stderr
    assert "crashed" not in result.stderr
    return result


@pytest.fixture(scope="module")
def belongings(tmp_path_factory):
    """What the pages suppose a reader to have."""
    folder = tmp_path_factory.mktemp("reader")
    shutil.copytree(ROOT / "docs/bots", folder / "docs/bots")
    for name, words in {"my-logs": "--games 3 --ticks 3000", "short": "--ticks 120"}.items():
        succeed([*f"match soccer chaser idle --workers 1 {words} --record".split(), folder / name])
    [recording] = (folder / "short").iterdir()
    recording.rename(folder / "game.foresight")
    mock_bot = str(ROOT / "tests/agents/outside/mock_bot.py")
    (folder / "Runner.py").write_text(
        "import runpy, sys; sys.argv.insert(1, 'fast')\n"
        f"runpy.run_path({mock_bot!r}, run_name='__main__')\n"
    )
    return folder


def open_window(words, display):
    words = [Path(word).absolute() if Path(word).is_file() else word for word in words]
    with Program(display, *words) as program:
        program.until("session" if words else "programme.stage.is_ready", PATIENCE_SECONDS)
        program.frames(2)
        assert program.ask("programme.in_menu") == (not words)


def run_foresight(words, request):
    command = command_in(words)
    small = {name: value for name, value in SHORT.items() if name in OPTIONS.get(command, ())}
    small |= {name: value for name, value in EARLY.items() if name in words}
    words = [*words, *(str(word) for pair in small.items() for word in pair)]
    if "--export" in words:  # OpenGL stays out of this process
        request.getfixturevalue("display")
        subprocess.run([sys.executable, ROOT / "main.py", *words, "--size", "160x90"], check=True)
    elif not words or command in [("play",), ("replay",)]:
        open_window(words, request.getfixturevalue("display"))
    else:
        printed = succeed(words).stdout
        assert "--json" not in words or json.loads(printed)
    for flag in {"--out", "--export", "--record"} & set(words):
        assert Path(words[words.index(flag) + 1]).exists()


def run_line(line, request):
    match shlex.split(re.sub(r"^(\w+=\S+ )+(?=make )", "", line), comments=True):
        case []:
            pass
        case ["foresight", *words]:
            run_foresight(words, request)
        case ["python", script] if script.endswith(".py"):
            runpy.run_path(script, run_name="__main__")
        case ["cp", source, target]:
            shutil.copy(source, target)
        case ["make", *words]:
            subprocess.run(["make", "--dry-run", *words], cwd=ROOT, check=True)
        case (
            ["pip" | "pipx", "install" | "inject", *_]
            | ["uv", "tool", "install", *_]
            | ["python3", "-m", "venv", _]
            | ["source", _]
        ):
            pass  # these need the network; test_wheel.py checks what they would install
        case _:
            pytest.fail(f"teach this test to run: {line}")


def check_json(text):
    example = json.loads(text)
    if "state" in example:
        assert json.loads(succeed(["simulate"], text.encode()).stdout)["ball"]
    elif "player" in example and "settings" in example:
        Path("example.json").write_text(text)
        load_roster("soccer").player(f"{example['player']}:settings=example.json")


@pytest.mark.parametrize("page", [page for page in PAGES if any(dict(examples(page)))])
def test_the_examples_run_in_order(page, belongings, tmp_path, monkeypatch, request):
    monkeypatch.chdir(shutil.copytree(belongings, tmp_path / "reader"))
    names = {"__name__": "example"}
    for language, text in examples(page):
        if language == "sh":
            for line in text.replace("\\\n", "").splitlines():
                print("$", line)
                run_line(line, request)
        elif language == "python":
            exec(compile(text, page, "exec"), names)
        elif language == "json":
            check_json(text)
        else:
            assert language in ("", "text", "bat"), f"teach this test to run {language}"


def test_commands_in_running_text_have_the_options_that_they_name():
    spans = [each.content for page in PAGES for each in tokens(page) if each.type == "code_inline"]
    anywhere = set().union(*OPTIONS.values(), ["--help", "--version"])
    checked = 0
    for span in spans:
        words = span.removeprefix("foresight ").split()
        if (command := command_in(words)) or span.startswith("--"):
            named = set(re.findall(r"--\w[\w-]*", span))
            assert named <= (OPTIONS[command] | {"--help"} if command else anywhere), span
            checked += len(named)
    assert checked > 50


def test_every_command_is_in_the_table_of_commands():
    page = (ROOT / "docs/command-line.md").read_text()
    assert not [words for words in OPTIONS if f"`{' '.join(words)}" not in page]


def test_the_extras_named_are_those_that_exist():
    text = "".join((ROOT / page).read_text() for page in PAGES)
    named = {name for found in re.findall(r"'\.\[([\w,]+)\]'", text) for name in found.split(",")}
    assert named | {"dev"} == set(EXTRAS)


def test_the_public_names_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \| (`.*?`) \|", (ROOT / "docs/python.md").read_text(), re.M)
    assert len(rows) > 5
    imports = [f"from {module} import {names.replace('`', '')}" for module, names in rows]
    subprocess.run([sys.executable, "-c", "\n".join(imports)], cwd=ROOT, check=True)


def anchors(page):
    found = [token for token in tokens(page) if token.type in ("heading_open", "inline")]
    titles = [title.content for mark, title in pairwise(found) if mark.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """Each as a path from the root, and an anchor."""
    for token in tokens(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and "://" not in target:
            file, _, anchor = target.partition("#")
            path = (ROOT / page).parent / file if file else ROOT / page
            yield path.resolve().relative_to(ROOT.resolve()).as_posix(), anchor


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert (ROOT / path).exists()
        assert not anchor or anchor in anchors(path), f"{path}#{anchor}"


def test_the_readme_links_every_page():
    assert set(PAGES[1:]) <= {path for path, _ in links("README.md")}
