"""What one row of an invoice list is: an invoice, a credit, or something to skip."""

from ledger.imports.reading.invoices.fields import MAX_LENGTH, Fields
from ledger.imports.reading.invoices.layouts import Layout
from ledger.imports.reading.records import CreditRow, InvoiceRow
from ledger.imports.reading.text import key, keys, quote

_UNISSUED = keys("draft, submitted, awaiting approval, pending approval")
_VOID = keys("void, voided, deleted, cancelled, canceled")
_SETTLED = keys("paid, closed")
_CREDITS = ("credit", "payment")
_PURCHASES = ("bill", "accpay", "purchase")

Document = InvoiceRow | CreditRow | str


def read_document(fields: Fields, layout: Layout) -> Document:
    """A string is the reason for skipping the row. The result means nothing once `fields.problems` has any."""
    kind, status = key(fields.raw("type")), key(fields.raw("status"))
    name = quote(fields.raw("number") or fields.raw("customer"))
    if status in _UNISSUED:
        return f"{name} is a draft"
    if kind.startswith(_PURCHASES) and layout.name == "xero":
        return f"{name} is a purchase, not a sale"
    currency = fields.currency()
    total = fields.amount("open" if layout.open_only and not fields.raw("total") else "total", currency)
    unpaid = _unpaid(fields, total, currency, status)
    if layout.exported and not fields.problems:
        if total < 0 or (unpaid < 0 < total and not kind.endswith("invoice")) or any(word in kind for word in _CREDITS):
            if status in _VOID or not unpaid:
                return f"{name} is a credit with nothing left to apply"
            return _credit(fields, currency, abs(unpaid))
        if layout.open_only and kind != "invoice":
            return f"{name} is a {quote(fields.raw('type'))}, not an invoice"
        if not total:
            return f"{name} has a total of zero"
    void = status in _VOID
    if not layout.exported and not void and not fields.problems and fields.has_amount("paid"):
        _check_paid_agrees(fields, currency, total - unpaid)
    # A void invoice shows nothing due although nothing was paid.
    paid = total - unpaid if not void else fields.amount("paid", currency) if fields.has_amount("paid") else 0
    return _invoice(fields, layout, currency, total, paid, void)


def _unpaid(fields: Fields, total: int, currency: str, status: str) -> int:
    """The amount due outranks the amount paid, which leaves out credit notes and write-offs."""
    if fields.has_amount("open"):
        return fields.amount("open", currency)
    if fields.has_amount("paid"):
        return total - fields.amount("paid", currency)
    return 0 if status in _SETTLED else total


def _credit(fields: Fields, currency: str, amount: int) -> CreditRow:
    customer = fields.text("customer", required=True)
    return CreditRow(fields.line, fields.text("number"), customer, currency, amount, fields.date("issued"))


def _invoice(fields: Fields, layout: Layout, currency: str, total: int, paid: int, void: bool) -> InvoiceRow:
    if not fields.problems:
        _check_amounts(fields, total, paid)
    earlier = len(fields.problems)
    issued = fields.date("issued")
    due = issued if layout.exported and not fields.raw("due") else fields.date("due")
    if len(fields.problems) == earlier and due < issued:
        fields.complain(f"due {quote(fields.raw('due'))} is before issued {quote(fields.raw('issued'))}. Correct one.")
    number, customer = fields.text("number", required=True), fields.text("customer", required=True)
    po = fields.text("po") or (_order_number(fields.raw("reference")) if layout.name == "xero" else "")
    return InvoiceRow(fields.line, number, customer, fields.emails(), currency, total, paid, issued, due, po, void)


def _check_amounts(fields: Fields, total: int, paid: int) -> None:
    role = "open" if fields.has_amount("open") else "paid"
    given = f"{'open balance' if role == 'open' else role} {quote(fields.raw(role))}"
    if total <= 0:
        fields.complain(f"total {quote(fields.raw('total'))} is not more than zero. Correct it or remove the row.")
    elif not 0 <= paid <= total:
        fault = "negative" if (paid < 0) == (role == "paid") else f"more than the total {quote(fields.raw('total'))}"
        fields.complain(f"{given} is {fault}. Correct it.")


def _check_paid_agrees(fields: Fields, currency: str, paid: int) -> None:
    if fields.amount("paid", currency) != paid:
        figures = f"paid {quote(fields.raw('paid'))} and open balance {quote(fields.raw('open'))}"
        fields.complain(f"{figures} do not add up to the total. Correct one.")


def _order_number(reference: str) -> str:
    """Xero keeps the customer's order number in Reference, along with remarks such as "Monthly support"."""
    fits = len(reference) <= MAX_LENGTH["po"] and len(reference.split()) <= 2
    return reference if fits and any(map(str.isdigit, reference)) else ""
