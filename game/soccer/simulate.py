"""Physics for other programs: a JSON request on each line, answered by the frame it leads to."""

from typing import IO, Annotated

import msgspec

from game.errors import BadInputError
from game.lines import UNDECODABLE, numbered_lines
from game.soccer.frames import Frame, check_placing, frame_from_world, world_from_frame
from game.soccer.physics import advance
from game.soccer.wire import Action
from game.soccer.world import Command

MAX_TICKS = 1_000_000


class Request(msgspec.Struct):
    state: Frame
    actions: dict[int, Action] = {}
    ticks: Annotated[int, msgspec.Meta(ge=0, le=MAX_TICKS)] = 1


def answer(request: Request, *, skipping: bool = True) -> Frame:
    """The actions are held for all the ticks. Randomness is off."""
    robots = request.state.robots
    state = world_from_frame(request.state)
    check_placing(state, request.state)
    state["skipping"] = skipping
    commands = Command.zeros((1, len(robots)))
    for index, robot in enumerate(robots):
        commands[0, index] = request.actions.get(robot.id, Action()).command()
    advance(state, commands, request.ticks)
    return frame_from_world(state, [(robot.id, robot.player_index) for robot in robots])


def serve(requests: IO[bytes], answers: IO[bytes], *, skipping: bool = True) -> None:
    """Each answer is flushed at once, so a caller can talk to this line by line."""
    decoder = msgspec.json.Decoder(Request)
    for number, line in numbered_lines(requests, "the input"):
        if not line.strip():
            continue
        try:
            frame = answer(decoder.decode(line), skipping=skipping)
        except (*UNDECODABLE, BadInputError) as error:
            raise BadInputError(
                f'line {number}: {error}; send {{"state": FRAME, "actions": ..., "ticks": N}}'
            ) from error
        answers.write(msgspec.json.encode(frame) + b"\n")
        answers.flush()
