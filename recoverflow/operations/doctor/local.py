"""Checks of the installation itself."""

import shutil
import stat
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.db import connection

from ledger.models import Books
from paylinks import methods
from paylinks.confirmed import changes
from recoverflow import installation
from recoverflow.access import roles, second_factor
from recoverflow.operations import pulse, stalls
from recoverflow.operations.doctor.findings import Finding, fail, note, off, ok
from recoverflow.operations.doctor.services import get

_LOW_ON_SPACE = 500 * 2**20


def books() -> Iterator[Finding]:
    installation.check_ready()
    yield ok(f"{Books.objects.get()} on {connection.display_name}, up to date.")
    if connection.vendor == "postgresql" and not all(map(shutil.which, ("pg_dump", "pg_restore", "psql"))):
        yield fail("No backup can be made or restored.", "Install PostgreSQL's client programs.")


def data_folder() -> Iterator[Finding]:
    problems = []
    if settings.SECRET_KEY_FILE.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        problems.append(fail("Other users can open the secret key.", f"Run chmod 600 {settings.SECRET_KEY_FILE}"))
    if settings.HOME.stat().st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        problems.append(fail("Other users can write to it.", f"Run chmod 700 {settings.HOME}"))
    if shutil.disk_usage(settings.HOME).free < _LOW_ON_SPACE:
        problems.append(fail("Its disk has under 500 MB free.", "Make room; old backups belong on another machine."))
    yield from problems or [ok(str(settings.HOME))]
    if settings.SECRET_KEY_FILE.stat().st_uid == 0 and Books.are_live():
        yield note("The books are root's, so the service runs as root.", "Give the folder to a user of its own.")


def payment_details() -> Iterator[Finding]:
    try:
        offered = methods.load(live=Books.are_live())
    except methods.BadMethods as fault:
        yield fail(str(fault), f"Correct that field in {settings.PAYMENT_METHODS_FILE}.")
        return
    ways = {"bank": offered.bank, "Stripe": offered.stripe and offered.stripe.enabled, "USDC": offered.usdc}
    if change := changes.pending():
        yield fail(
            f"The file has changed ({', '.join(change.names)}), and paylinks do not show that yet.",
            "An administrator compares and confirms it in the admin, under Payment details.",
        )
    elif not any(ways.values()):
        yield fail("The file offers no way to pay.", f"Add one to {settings.PAYMENT_METHODS_FILE}.")
    else:
        yield ok(f"{offered.merchant.name} takes {', '.join(name for name, on in ways.items() if on)}.")


def address() -> Iterator[Finding]:
    if not settings.PUBLIC_URL.startswith("https://"):
        fix = "Put an HTTPS proxy in front, and set PUBLIC_URL to its address."
        problem = f"{settings.PUBLIC_URL} is not HTTPS, so live books send nothing."
        yield fail(problem, fix) if Books.are_live() else ok(f"{settings.PUBLIC_URL}, which will do for test books.")
        return
    warnings = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)
    problems = [fail(warning.msg, warning.hint or "") for warning in warnings if not warning.is_silenced()]
    yield from problems or [ok(f"{settings.PUBLIC_URL} passes Django's deployment checks.")]


def staff() -> Iterator[Finding]:
    administrators = list(roles.administrators())
    if not administrators:
        yield fail("There is no active administrator.", "Run `recoverflow createsuperuser`.")
        return
    yield ok(f"Administrators: {', '.join(user.username for user in administrators)}.")
    if Books.are_live() and (new := [user.username for user in administrators if not second_factor.is_enrolled(user)]):
        yield note(f"No second factor yet: {', '.join(new)}.", "Sign in now; whoever has the password sets it up.")


def service() -> Iterator[Finding]:
    if not pulse.last(pulse.STARTED):
        yield off("It has not been started yet: `recoverflow serve`.")
        return
    stalled = stalls.current()
    for stall in stalled:
        minutes = (time.time() - stall.since) // 60
        fix = "See Arc, below." if stall.part == stalls.WATCHER else "Read the log of `recoverflow serve`; restart it."
        yield fail(f"The {stall.part} has done no work for {minutes:,.0f} minutes.", fix)
    if stalled:
        return
    yield ok("Nothing has stalled.")
    if settings.PUBLIC_URL.startswith("https://"):
        host = urlsplit(settings.PUBLIC_URL).netloc
        fix = f"Check the DNS and certificate of {host}, and that the proxy forwards to `recoverflow serve`."
        get(f"{settings.PUBLIC_URL}/health/", {}, address="PUBLIC_URL and the proxy", refused=fix)
        yield ok(f"It answers at {host}.")
