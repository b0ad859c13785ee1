"""Commands that open no window, run in the test's own process to save their start-up."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

import typer

import main


def _leaves(command, words=()):
    if not hasattr(command, "commands"):
        return {words: command}
    return {
        path: leaf
        for name, each in command.commands.items()
        for path, leaf in _leaves(each, (*words, name)).items()
    }


# Such as ("train", "pong"), with the spellings of its options.
OPTIONS = {
    words: {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
    for words, command in _leaves(typer.main.get_command(main.app)).items()
}


def command_in(words):
    return next((command for command in OPTIONS if command == tuple(words[: len(command)])), None)


def run_here(words, stdin=b""):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with (
        mock.patch.multiple(
            sys, argv=["foresight", *map(str, words)], stdin=io.TextIOWrapper(io.BytesIO(stdin))
        ),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main.main()
        except SystemExit as end:
            status = end.code or 0
    return subprocess.CompletedProcess(
        words, status, out.buffer.getvalue().decode(), err.getvalue()
    )
