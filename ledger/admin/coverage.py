from typing import Any

from django.contrib import admin

from ledger import clock
from ledger.admin.acts import Act, date_field
from ledger.admin.pages import ActsAdmin, ReadOnlyAdmin
from ledger.imports.coverage import nothing_came_in
from ledger.models import Coverage


class NothingCameIn(Act[Coverage]):
    slug, title = "nothing-came-in", "Nothing came in"
    explanation = (
        "Reminders wait while the last bank statement is old. If you have looked at every account and no wire "
        "has arrived since that statement, say so here instead of importing an empty one."
    )

    through = date_field("No new wire up to and including")

    def prefill(self) -> dict[str, Any]:
        return {"through": clock.today()}

    def perform(self) -> str:
        nothing_came_in(self.cleaned_data["through"], actor=self.actor)
        return f"Noted: no new wire up to {self.cleaned_data['through']}."


@admin.register(Coverage)
class CoverageAdmin(ActsAdmin):
    add_act = NothingCameIn
    list_display = ["through", "known_from", "actor", "at"]
    list_display_links = None
    ordering = ["-through", "-id"]
    has_change_permission = ReadOnlyAdmin.has_change_permission

    @admin.display(description="known from")
    def known_from(self, coverage: Coverage) -> str:
        return coverage.statement or "“Nothing came in”"
