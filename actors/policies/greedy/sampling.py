from engine.planning.advice import Advice


class SampledAdvice(Advice):
    applies = False
