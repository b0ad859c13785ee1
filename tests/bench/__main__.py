"""`make bench`: every speed and strength target, measured. ARGS picks sections by name."""

import os
import sys
import tempfile

from tests.bench import (
    champion,
    commands,
    environments,
    outside,
    pong,
    scale,
    snake,
    soccer,
    window,
)

SECTIONS = {
    "physics": soccer.physics,
    "planner": soccer.planner,
    "strength": soccer.strength,
    "rybalka": soccer.rybalka,
    "novice": soccer.novice,
    "champion": champion.speed,
    "champion-genetic": champion.against_genetic,
    "champion-tonyk": champion.tonyk,
    "champion-referee": champion.on_referee,
    "champion-rybalka": champion.rybalka,
    "levels": champion.levels,
    "judges": soccer.judges,
    "maps": soccer.heat_maps,
    "pong": pong.figures,
    "classic": pong.classic,
    "snake": snake.figures,
    "solver": snake.solver,
    "environments": environments.figures,
    "outside": outside.figures,
    "commands": commands.figures,
    "scale": scale.figures,
    "window": window.figures,
    "screens": window.every_screen,
    "endurance": window.endurance,
}


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main(names):
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"no section {unknown.pop()!r}; choose from {', '.join(SECTIONS)}")
    print("| Measure | Result | Target | Detail |\n|---|---|---|---|")
    missed = False
    for name in names or SECTIONS:
        for figure in SECTIONS[name]():
            bounds = ((">=", figure.at_least), ("<=", figure.at_most))
            target = " ".join(
                f"{sign} {number(bound)}" for sign, bound in bounds if bound is not None
            )
            target += " MISSED" if figure.misses_target else ""
            result = f"{number(figure.value)} {figure.unit}".strip()
            print(f"| {figure.name} | {result} | {target} | {figure.note} |", flush=True)
            missed |= figure.misses_target
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FORESIGHT_DATA"]:  # not the user's own
        main(sys.argv[1:])
