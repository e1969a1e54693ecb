"""`recoverflow doctor`. Every call to a service only reads."""

from collections.abc import Callable, Iterator

from django.db import DatabaseError

from ledger.errors import Refused
from recoverflow.operations.doctor import local, services
from recoverflow.operations.doctor.findings import Failed, Finding, fail

_CHECKS: dict[str, Callable[[], Iterator[Finding]]] = {
    "Data folder": local.data_folder,
    "Payment details": local.payment_details,
    "Address": local.address,
    "Staff": local.staff,
    "Queue": services.queue,
    "Service": local.service,
    "Arc": services.arc,
    "Stripe": services.stripe,
    "Resend": services.resend,
    "Anthropic": services.anthropic,
    "Slack": services.slack,
    "ElevenLabs": services.elevenlabs,
    "x402": services.x402,
}


def examine() -> Iterator[tuple[str, Finding]]:
    books = list(_run(local.books))
    yield from (("Books", finding) for finding in books)
    if books[0].verdict == "ok":
        for name, check in _CHECKS.items():
            yield from ((name, finding) for finding in _run(check))


def _run(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Failed as failure:
        yield failure.finding
    except Refused as refusal:
        yield fail(str(refusal), "")
    except DatabaseError as error:
        yield fail(f"The database failed: {error}", "Check DATABASE_URL, and that the server is running.")
    except (KeyError, TypeError, AttributeError):
        yield fail("Its answer was not in the expected form.", "Check the setting that holds its address.")
