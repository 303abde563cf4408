"""The imagined commands that one choice may take."""


class OutOfStepsError(Exception):
    pass


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps

    def spend(self) -> None:
        if not self.steps_left:
            raise OutOfStepsError
        self.steps_left -= 1
