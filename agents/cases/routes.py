"""Pre-flight's routing: how hard an invoice is chased follows from what is outstanding on it."""

from enum import StrEnum
from typing import NamedTuple


class Route(StrEnum):
    LITE = "lite"
    IN_SPOT = "in_spot"
    ATTORNEY = "attorney"


ROUTE_NAMES = {Route.LITE: "Lite", Route.IN_SPOT: "In-Spot", Route.ATTORNEY: "Attorney"}


class Limits(NamedTuple):
    """The least and the most that the In-Spot route takes, both included."""

    least: int
    most: int


def route_for(outstanding: int, limits: Limits | None, *, current: str = "", chosen: bool = False) -> str:
    """A person's choice stands, and so does the Attorney route. Empty for a currency that has no limits."""
    if chosen or current == Route.ATTORNEY:
        return current
    if limits is None:
        return ""
    if outstanding < limits.least:
        return Route.LITE
    return Route.IN_SPOT if outstanding <= limits.most else Route.ATTORNEY
