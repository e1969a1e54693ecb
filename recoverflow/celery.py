"""The worker's queues and beat's schedule."""

import os
import warnings
from functools import partial
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.conf import settings

import agents.preflight.sweeps
import agents.sweeps
import ledger.sweeps
import paylinks.sweeps
import recoverflow.api.sweeps
from ledger.jobs import DESK, MONEY, Sweep, register
from recoverflow import logs
from recoverflow.operations import folder_queue, locks, pulse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recoverflow.settings")
# Each worker would warn of running as root, and advise an option that `serve` lacks. `doctor` says it instead.
warnings.filterwarnings("ignore", category=SecurityWarning)

SWEEPS = {
    "reconcile": Sweep("recoverflow.reconciling.reconcile_briefly", MONEY, 5),
    "clear_sessions": Sweep("recoverflow.access.staff.clear_expired_sessions", DESK, 3600),
    **ledger.sweeps.SWEEPS,
    **paylinks.sweeps.SWEEPS,
    **agents.sweeps.SWEEPS,
    **agents.preflight.sweeps.SWEEPS,
    **recoverflow.api.sweeps.SWEEPS,
}

app = Celery("recoverflow", set_as_current=True)
app.set_default()
app.conf.update(
    task_ignore_result=True,
    task_default_queue=DESK,
    task_routes={name: {"queue": job.queue} for name, job in SWEEPS.items()},
    beat_schedule={
        name: {"task": name, "schedule": job.every_seconds, "options": {"expires": job.every_seconds}}
        for name, job in SWEEPS.items()
    },
    beat_scheduler="recoverflow.operations.scheduler:PulsingScheduler",
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
if settings.REDIS_URL:
    app.conf.update(broker_url=settings.REDIS_URL, broker_transport_options={"socket_connect_timeout": 2})
else:
    _folder = settings.HOME / "queue"
    app.conf.update(
        broker_url=folder_queue.URL,
        broker_transport_options={
            "data_folder_in": str(_folder),
            "data_folder_out": str(_folder),
            "polling_interval": 0.2,
        },
    )

for _name, _job in SWEEPS.items():
    register(_name, _job, pulse.mark, partial(locks.turn, settings.HOME))


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """With a receiver here Celery adds no handlers of its own, which would hide no secrets."""
    logs.hide_in_tracebacks()
