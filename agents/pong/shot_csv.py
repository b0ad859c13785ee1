"""Shots as CSV, in the columns of the original program's data file."""

import csv
import io
import itertools
from array import array
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path

import numpy as np

from agents.pong.shots import COLUMNS, DECIMALS, DX, MAX_SHOTS, first_impossible
from game.errors import BadInputError
from game.files import atomic_write, read_bytes
from game.lines import MAX_LINE_BYTES
from game.records import Array

MAX_CSV_BYTES = 200 << 20
MAX_LINES = 5_000_000
MOST_TITLE_LINES = 10

type Rows = Iterator[tuple[int, list[str]]]  # with their line numbers


def write_csv(path: Path, shots: Array) -> None:
    with atomic_write(path) as file:
        np.savetxt(
            file, shots, fmt=f"%.{DECIMALS}f", delimiter=",", header=",".join(COLUMNS), comments=""
        )


def read_csv(path: Path) -> Array:
    """With our header, in any order of columns, or with none. Nothing is taken from a bad file."""
    try:
        shots = _parse(_rows(read_bytes(path, MAX_CSV_BYTES)))
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path} is not UTF-8 text; save it as 'CSV UTF-8'") from error
    except (ValueError, csv.Error) as error:
        raise BadInputError(f"{path}: {error}") from error
    shots[:, DX] = -np.abs(shots[:, DX])
    return shots.round(DECIMALS, out=shots)


def _rows(content: bytes) -> Rows:
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise ValueError(f"it has more than {MAX_LINES:,} lines")
    # Where cells are parted by semicolons or tabs, a comma is a decimal mark.
    ending = content.rstrip()[-2000:].rpartition(b"\n")[2]
    separator = next((each for each in ";\t|" if ord(each) in ending), ",")
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig")
    lines = iter(lambda: text.readline(MAX_LINE_BYTES), "")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if "".join(cells).strip())


def _after_header(rows: Rows) -> tuple[list[str], Rows]:
    """The names of the columns, and the rows of samples."""
    for row in itertools.islice(rows, MOST_TITLE_LINES):
        names = [cell.strip().lower().replace(" ", "_") for cell in row[1]]
        if set(COLUMNS) <= set(names):
            return names, rows
        is_title = sum(map(bool, names)) == 1 and any(map(str.isalpha, "".join(names)))
        if not is_title:
            return list(COLUMNS), itertools.chain([row], rows)
    return list(COLUMNS), rows


def _parse(rows: Rows) -> Array:
    names, rows = _after_header(rows)
    order = [names.index(name) for name in COLUMNS]
    pick, last, width = itemgetter(*order), max(order), len(names)
    numbers, lines = array("d"), array("q")
    for line, cells in itertools.islice(rows, MAX_SHOTS + 1):
        if len(cells) <= last or "".join(cells[width:]).strip():
            raise ValueError(
                f"line {line} has {len(cells)} cells; a sample is {', '.join(COLUMNS)}"
            )
        try:
            numbers.fromlist([*map(float, pick(cells))])
        except ValueError:
            numbers.fromlist([_number(line, *each) for each in enumerate(pick(cells))])
        lines.append(line)
    if not lines:
        raise ValueError(f"it has no samples; a sample is a line of {', '.join(COLUMNS)}")
    if len(lines) > MAX_SHOTS:
        raise ValueError(f"it has more than {MAX_SHOTS:,} samples")
    shots = np.frombuffer(numbers).reshape(-1, len(COLUMNS))
    if impossible := first_impossible(shots):
        raise ValueError(f"line {lines[impossible[0]]}: {impossible[1]}")
    return shots


def _number(line: int, column: int, cell: str) -> float:
    """As spreadsheets of other countries write it."""
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise ValueError(
            f"line {line}: {COLUMNS[column]} must be a number, not {cell[:40]!r}"
        ) from None
