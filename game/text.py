"""Keeping other people's text harmless wherever it is written."""

import re


def printable(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return "".join(each if each.isprintable() else "?" for each in " ".join(text.split()))


def file_name_part(text: str) -> str:
    return re.sub(r"[^\w]+", "_", text).strip("_")[-32:] or "bot"


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
