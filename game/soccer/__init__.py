"""Robot football under the CodeBall rules."""
