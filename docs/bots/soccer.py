from agents.soccer.kit import Move, Pitch, SoccerBot
from game.vector import Vec, flat, length, scaled_to


class Striker(SoccerBot):
    """One robot gets behind where the ball will be, and kicks it. The others wait in goal."""

    def play(self, view: Pitch) -> list[Move]:
        striker, *others = view.team
        goal = Vec(0, 0, 45 * view.forward)
        ball = view.after(ticks=8).ball.position
        aim = scaled_to(flat(goal - ball), 1)
        way = flat(ball - striker.position)
        lined_up = length(scaled_to(way, 1) - aim) < 0.7
        target = ball - aim * (1.5 if lined_up else 7)
        self.draw.line(striker.position, target)
        self.draw.sphere(ball, 0.6, colour=(1, 1, 0))
        near = length(view.ball.position - striker.position) < 5
        run = Move(scaled_to(flat(target - striker.position), 25), jump=15 * (lined_up and near))
        return [run, *(Move(flat(goal * -0.85 - other.position) * 3) for other in others)]
