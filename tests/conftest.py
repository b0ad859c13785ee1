import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.render.driver import missing_tools, virtual_screen

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test, and no program that one starts, touches the user's own."""
    monkeypatch.setenv("FORESIGHT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def shared():
    """Other people's files, which are not part of this project."""
    if not SHARED.is_dir():
        pytest.skip("the official logs and the referee are not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def referee(shared, tmp_path_factory):
    if named := os.environ.get("REFEREE"):
        return named
    if not (shutil.which("g++") and Path("/usr/include/nlohmann").is_dir()):
        pytest.skip("building the referee needs g++ and nlohmann-json3-dev; or set REFEREE")
    program = tmp_path_factory.mktemp("referee") / "referee"
    flags = ["-std=c++17", "-O1", "-ffp-contract=off"]
    subprocess.run(["g++", *flags, shared / "referee/referee.cpp", "-o", program], check=True)
    return program


@pytest.fixture(scope="session")
def display():
    """Larger than the window, which can then be resized."""
    if missing := missing_tools():
        reason = f"window tests need {' and '.join(missing)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with virtual_screen(1920, 1080) as name:
        yield name
