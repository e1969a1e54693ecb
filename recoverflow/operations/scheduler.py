from typing import Any

from celery.beat import Scheduler

from recoverflow.operations import pulse


class PulsingScheduler(Scheduler):
    def tick(self, *args: Any, **kwargs: Any) -> Any:
        pulse.mark(pulse.BEAT)
        return super().tick(*args, **kwargs)
