from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.admin.acts import Act, date_field
from ledger.admin.pages import ActsAdmin, ReadOnlyAdmin
from ledger.imports.coverage import nothing_came_in
from ledger.languages import Words
from ledger.models import Coverage


class NothingCameIn(Act[Coverage]):
    slug, title = "nothing-came-in", _("Nothing came in")
    explanation = _(
        "Reminders wait while the last bank statement is old. If you have looked at every account and no wire "
        "has arrived since that statement, say so here instead of importing an empty one."
    )

    through = date_field(_("No new wire up to and including"))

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

    @admin.display(description=_("known from"))
    def known_from(self, coverage: Coverage) -> Words:
        return coverage.statement or _("“Nothing came in”")
