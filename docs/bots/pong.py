from agents.pong.kit import Court, PongBot


class Predictor(PongBot):
    """Plays the rally forward, and waits where the ball will come."""

    def play(self, view: Court) -> float:
        ball = view.ball
        if ball.dx * (view.line - ball.x) <= 0:
            return 131  # the ball is not coming: wait in the middle
        ticks = int((view.line - ball.x) / ball.dx / 2)
        arrival = view.after(ticks).ball
        self.draw.sphere((arrival.x, arrival.y), 4, colour=(1, 1, 0))
        self.draw.text(f"arrives in {ticks} ticks")
        return arrival.y
