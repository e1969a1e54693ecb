"""Drives the real code and a model through the same seeded steps, and kills the real code at random statements.

It knows nothing of the ledger. A part of the product takes part through a class with `steps()`, giving each step's
weight, `check()`, run after every step, and `audit()`, run now and then and at the end.
"""

from collections import Counter
from random import Random

from django.db import connection

from ledger.errors import Refused
from tests.simulation.model import Forbidden

_CRASH_RATE = 0.12
_AUDIT_EVERY = 2_000


class Crash(BaseException):
    """Not an Exception, so that nothing in the product can catch it, just as nothing catches a kill."""


class Simulation:
    def __init__(self, seed, clock):
        self.seed, self.random, self.clock = seed, Random(seed), clock
        self.tally = Counter()
        self._step = ""

    def run(self, parts, length):
        steps = {step: weight for part in parts for step, weight in part.steps().items()}
        for number in range(1, length + 1):
            (step,) = self.random.choices(list(steps), list(steps.values()))
            self._step = step.__name__
            try:
                self.clock.advance(minutes=self.random.choice([0, 1, 30, 240]))
                step()
                for part in parts:
                    part.check()
                    if number == length or number % _AUDIT_EVERY == 0:
                        part.audit()
            except Exception as failure:
                failure.add_note(f"SIMULATION_SEED={self.seed}, step {number}: {self._step}")
                raise

    def chance(self, probability):
        return self.random.random() < probability

    def perhaps_crashing(self, work, statements=16):
        """Run `work`, at times killing it just after one of its first so many statements."""
        fuse = self.random.randint(1, statements) if self.chance(_CRASH_RATE) else 0

        def burn(execute, sql, *rest):
            nonlocal fuse
            result = execute(sql, *rest)
            if connection.in_atomic_block and "SAVEPOINT" not in sql:
                fuse -= 1
                if not fuse:
                    self.tally["crashes"] += 1
                    raise Crash
            return result

        with connection.execute_wrapper(burn):
            return work()

    def attempt(self, real, modelled, *, repeatable=True):
        """Do one all-or-nothing act in both worlds. `modelled` is handed the real result. They must refuse alike."""
        try:
            result = self.perhaps_crashing(real)
        except Crash:
            return
        except Refused as refusal:
            try:
                modelled(None)
            except Forbidden:
                self.tally["refusals"] += 1
                return
            raise AssertionError(f"The model allows what the product refused: {refusal}") from None
        modelled(result)
        self.tally[self._step] += 1
        if repeatable and self.chance(0.2):
            # The answer was lost and the request is sent again. The model is not told, so it must change nothing.
            try:
                real()
            except Refused:
                self.tally["repeats refused"] += 1
