"""How the answers to the receipt's question have gone, month by month."""

from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Avg, Count, DateField, Q
from django.db.models.functions import TruncMonth
from django.utils import timezone

from agents.cases.calendar import months_later
from paylinks.models import Policy, Rating
from paylinks.ratings import LOW

MONTHS = 6


@dataclass(frozen=True)
class Month:
    start: date
    answers: int = 0
    low: int = 0
    average: float = 0

    @property
    def length(self) -> str:
        return f"{10 * self.average:.0f}%"


def trend(today: date) -> list[Month]:
    """Oldest first. Empty while the question is off and nobody has answered lately."""
    starts = [months_later(today.replace(day=1), -back) for back in reversed(range(MONTHS))]
    recent = Rating.objects.filter(given_at__gte=timezone.make_aware(datetime.combine(starts[0], time.min)))
    rows = recent.values_list(TruncMonth("given_at", output_field=DateField())).annotate(
        answers=Count("id"), low=Count("id", filter=Q(score__lte=LOW)), average=Avg("score")
    )
    months = {row[0]: Month(*row) for row in rows}
    return [months.get(start, Month(start)) for start in starts] if months or Policy.current().survey else []
