"""Settings of games and bots. A field is declared once; parsing, help and menus read it."""

import difflib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import msgspec
import msgspec.inspect

from game.errors import BadInputError

LISTED_NAMES = 12


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    description: str
    allowed: str  # in words
    low: float | None
    high: float | None
    is_weight: bool  # of a term in a bot's score
    choices: Sequence[str]  # words to offer, for text


class Options(msgspec.Struct, frozen=True):
    """Annotate each field with a `msgspec.Meta` that has a description.

    Numbers also need `ge` and `le`, and text needs `examples`, whose first says what is allowed.
    """

    @classmethod
    def describe(cls) -> Mapping[str, Option]:
        return _describe(cls)

    def unused(self) -> Collection[str]:
        """The options that have no effect, given the others."""
        return ()

    @classmethod
    def parse(cls, given: Mapping[str, object], owner: str) -> Self:
        """Values may be text, as typed. `owner` names the game or bot in error messages."""
        options = cls.describe()
        for name, value in given.items():
            if name not in options:
                known = suggest(name, options) if options else "it takes none"
                raise BadInputError(f"{owner} has no option {name!r}; {known}")
            try:
                msgspec.convert({name: value}, cls, strict=False)
            except (msgspec.ValidationError, UnicodeError) as error:
                label, allowed = name.replace("_", " "), options[name].allowed
                raise BadInputError(f"{owner}: {label} must be {allowed}, not {value!r}") from error
        return msgspec.convert(given, cls, strict=False)


def suggest(word: str, known: Iterable[str]) -> str:
    """The way out of an unknown name."""
    names = list(known)
    choices = f"choose from {', '.join(names)}"
    if len(names) > LISTED_NAMES:
        choices = f"choose from {', '.join(names[:LISTED_NAMES])}, or see 'foresight players'"
    close = difflib.get_close_matches(word.lower(), names, n=1)
    return f"did you mean {close[0]!r}? Or {choices}" if close else choices


@cache
def _describe(options: type[Options]) -> dict[str, Option]:
    info: Any = msgspec.inspect.type_info(options)
    return {field.name: _option(field) for field in info.fields}


def _option(field: Any) -> Option:
    kind = field.type.type
    low, high = getattr(kind, "ge", None), getattr(kind, "le", None)
    if isinstance(kind, msgspec.inspect.BoolType):
        allowed = "true or false"
    elif isinstance(kind, msgspec.inspect.LiteralType):
        allowed = " or ".join(map(str, kind.values))
    elif isinstance(kind, msgspec.inspect.StrType):
        allowed = field.type.extra_json_schema["examples"][0]
    elif isinstance(kind, msgspec.inspect.IntType):
        allowed = f"a whole number from {low:,} to {high:,}"
    else:
        allowed = f"a number from {low:g} to {high:g}"
    description = field.type.extra_json_schema["description"]
    extra = field.type.extra or {}
    is_weight, choices = "weight" in extra, extra.get("choices", ())
    return Option(field.name, field.default, description, allowed, low, high, is_weight, choices)
