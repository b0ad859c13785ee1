"""Soccer players: scripted, planning and human."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agents.soccer.values import load_evaluator

__all__ = ["load_evaluator"]


def __getattr__(name: str) -> Any:
    """On first use, so that a user's bot does not load the planner in order to start."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from agents.soccer import values

    return getattr(values, name)
