"""A contract's terms as a person confirms them, and what an amendment does to them."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from agents.preflight.models import Contract
from agents.preflight.reading.places import place_named
from ledger.errors import Refused

_CHECKED = ("governing_law", "late_fee_percent", "late_fee_period", "late_fee_grace_days")


@dataclass(frozen=True, kw_only=True)
class ContractTerms:
    """None, or empty text, is what the document does not say. A late fee of zero takes an earlier one away."""

    title: str
    parties: str = ""
    governing_law: str = ""
    arbitration: bool | None = None
    names_aaa: bool | None = None
    seat: str = ""
    late_fee_percent: Decimal | None = None
    late_fee_period: str = ""
    late_fee_grace_days: int | None = None
    late_fee_checked: bool = False
    deposit_percent: Decimal | None = None
    payment_days: int | None = None

    def over(self, earlier: Contract | None) -> dict[str, Any]:
        """The terms in force once these are laid over the earlier ones."""
        base = earlier or Contract()
        terms = {name: getattr(base, name) if said in (None, "") else said for name, said in asdict(self).items()}
        terms["governing_law"] = place_named(terms["governing_law"])
        if not terms["arbitration"]:
            terms |= {"names_aaa": False, "seat": ""}
        if terms["late_fee_percent"] == 0:
            terms |= {"late_fee_percent": None, "late_fee_period": ""}
        # An earlier check holds for as long as what was checked is the same.
        still_checked = base.late_fee_checked and all(terms[name] == getattr(base, name) for name in _CHECKED)
        terms["late_fee_checked"] = self.late_fee_checked or still_checked
        if (terms["late_fee_percent"] is None) != (not terms["late_fee_period"]):
            raise Refused(_("Give the late fee both its rate and how often it is charged, or neither."))
        return terms
