"""Drives the real code and a model through the same seeded steps, and kills the real code at random statements.

It knows nothing of the ledger. A part of the product takes part through a class with `steps()`, giving each step's
weight, `check()`, run between steps, and `audit()`, run now and then and at the end.
"""

from collections import Counter
from random import Random

from django.db import connection

from ledger.errors import Refused
from tests.simulation.model import Forbidden

_CRASH_RATE = 0.12
_AUDIT_EVERY = 2_000
_OVERRUN = 10


class Crash(BaseException):
    """Not an Exception, so that nothing in the product can catch it, just as nothing catches a kill."""


class Simulation:
    def __init__(self, seed, clock):
        self.seed, self.random, self.clock = seed, Random(seed), clock
        self.tally = Counter()
        self._step = ""

    def run(self, parts, length, *, check_every=1, until=()):
        """Take `length` steps, or more until each of `until` is in the tally, and return how many."""
        steps = {step: weight for part in parts for step, weight in part.steps().items()}
        number, last = 0, False
        while not last:
            number += 1
            (step,) = self.random.choices(list(steps), list(steps.values()))
            self._step = step.__name__
            try:
                self.clock.advance(minutes=self.random.choice([0, 1, 30, 240]))
                step()
                last = number >= length and (all(self.tally[kind] for kind in until) or number == length * _OVERRUN)
                for part in parts:
                    if last or number % check_every == 0:
                        part.check()
                    if last or number % _AUDIT_EVERY == 0:
                        part.audit()
            except Exception as failure:
                failure.add_note(f"SIMULATION_SEED={self.seed}, step {number}: {self._step}")
                raise
        return number

    def chance(self, probability):
        return self.random.random() < probability

    def perhaps_crashing(self, work, statements=16, *, anywhere=False):
        """Run `work`, at times killing it just after one of its first so many statements.

        Only those inside a transaction count, so that a killed act is known to have done nothing, unless `anywhere`.
        """
        fuse = self.random.randint(1, statements) if self.chance(_CRASH_RATE) else 0

        def burn(execute, sql, params, many, context):
            nonlocal fuse
            result = execute(sql, params, many, context)
            # The statement's own connection: on the thread that writes behind, `connection` is another one.
            in_transaction = context["connection"].in_atomic_block
            if (anywhere or in_transaction) and "SAVEPOINT" not in sql and not sql.startswith("BEGIN"):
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
