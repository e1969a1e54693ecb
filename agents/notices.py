"""Tells staff what happened, in English and Traditional Chinese: in the admin, and by mail on live books."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal

from django.conf import settings
from django.db.models import Count, Q

from agents.channels.mail import Mail, NoAnswer, NotSent, deliver, sender, why_waiting
from agents.models import Notice
from ledger import clock
from ledger.errors import Refused
from ledger.models import AuditRecord, Books, Deposit, Event, ExpectedPayment, Hold, Invoice, Outcome
from ledger.money import display, from_decimal
from paylinks import methods

Kind = Event.Kind

_WORDING: dict[str, tuple[str, str]] = {
    Outcome.FULL: ("{customer} paid {amount}. Settled: {invoices}.", "{customer} 已付款 {amount}，{invoices} 已結清。"),
    Outcome.PARTIAL: (
        "{customer} paid {amount} towards {invoices}. {left} is still outstanding.",
        "{customer} 已就 {invoices} 支付部分款項 {amount}，尚欠 {left}。",
    ),
    Outcome.OVERPAID: (
        "{customer} paid {amount} for {invoices}, which is {excess} too much. Refund it or hold it as credit.",
        "{customer} 就 {invoices} 支付 {amount}，溢付 {excess}，請退款或轉為客戶餘額。",
    ),
    Outcome.UNMATCHED: (
        "{amount} arrived with no sure invoice. It is in the claim queue.",
        "收到 {amount}，但無法確定對應的發票，已列入待認領清單。",
    ),
    "taken_back": ("{amount} of a payment was taken back.", "一筆款項中的 {amount} 已退回。"),
    "reopened": (
        "{amount} of a payment was taken back. Owed again: {invoices}.",
        "一筆款項中的 {amount} 已退回，{invoices} 恢復為未結清。",
    ),
    "advised": (
        "{customer} says they have paid {amount} for {invoices}. Nothing is booked until it arrives.",
        "{customer} 表示已就 {invoices} 付款 {amount}，款項到帳後才會入帳。",
    ),
    "disputed": ("{customer} disputes {amount} of {invoices}.", "{customer} 對 {invoices} 中的 {amount} 提出異議。"),
    "debit_failed": (
        "A bank debit of {amount} from {customer} failed. Still owed: {invoices}.",
        "{customer} 的銀行扣款 {amount} 失敗，{invoices} 仍未結清。",
    ),
    "import": (
        "A statement brought {count} deposits: {FULL} full, {PARTIAL} partial, {OVERPAID} overpaid, "
        "{queued} in the claim queue.",
        "對帳單匯入 {count} 筆入帳：全額 {FULL} 筆、部分 {PARTIAL} 筆、溢付 {OVERPAID} 筆、待認領 {queued} 筆。",
    ),
    "daily": (
        "Daily check for {day}: audit record {count} has the hash {head}. Keep this mail to prove any later rewrite.",
        "{day} 每日核對：稽核紀錄第 {count} 筆的雜湊值為 {head}。請保留此通知，日後可證明紀錄是否遭竄改。",
    ),
}
# Within the day for which the mail service remembers a key.
_MAILED_WITHIN = timedelta(hours=23)


def _notice(key: str, wording: str, path: str, **figures: object) -> Notice:
    english, chinese = (text.format(**figures) for text in _WORDING[wording])
    return Notice(key=key, english=english, chinese=chinese, path=path)


def announce(events: Sequence[Event], deposits: Mapping[int, Deposit]) -> None:
    found, imports = [], set()
    for event in events:
        deposit = deposits[event.subject_id] if event.kind.startswith("deposit.") else None
        if deposit and deposit.batch and event.kind != Kind.DEPOSIT_TAKEN_BACK:
            imports.add(deposit.batch)
        else:
            found.append(_about_deposit(event, deposit) if deposit else _about_customer(event))
    found += map(_about_import, imports)
    found += _about_failed_debits([event for event in events if event.kind == Kind.INVOICE_CHANGED])
    Notice.objects.bulk_create(filter(None, found), ignore_conflicts=True)


def _about_deposit(event: Event, deposit: Deposit) -> Notice | None:
    key, path, currency = f"event:{event.pk}", f"/admin/ledger/deposit/{deposit.pk}/change/", deposit.currency
    if event.kind == Kind.DEPOSIT_QUEUED:
        return _notice(key, Outcome.UNMATCHED, path, amount=display(deposit.amount, currency))
    if event.kind == Kind.DEPOSIT_TAKEN_BACK:
        invoices, amount = ", ".join(event.data["reopened"]), display(event.data["amount"], currency)
        return _notice(key, "reopened" if invoices else "taken_back", path, amount=amount, invoices=invoices)
    if event.kind != Kind.DEPOSIT_SETTLED:
        return None
    return _notice(
        key,
        event.data["outcome"],
        path,
        customer=deposit.customer or "A customer",
        amount=display(deposit.amount - deposit.dust, currency),
        invoices=", ".join(event.data["numbers"]),
        left=display(event.data["left"], event.data["currency"]),
        excess=display(event.data["excess"], currency),
    )


def _about_customer(event: Event) -> Notice | None:
    key = f"event:{event.pk}"
    if event.kind == Kind.PAYMENT_ADVISED:
        advice = ExpectedPayment.objects.get(id=event.subject_id)
        invoices = list(advice.invoices.order_by("due"))
        numbers, amount = ", ".join(i.number for i in invoices), display(advice.amount, advice.currency)
        path = f"/admin/ledger/invoice/{invoices[0].pk}/change/" if invoices else ""
        return _notice(key, "advised", path, customer=advice.customer, amount=amount, invoices=numbers)
    if event.kind == Kind.HOLD_PLACED and (invoice := (hold := Hold.objects.get(id=event.subject_id)).invoice):
        path, amount = f"/admin/ledger/dispute/{hold.pk}/change/", display(hold.amount, invoice.currency)
        return _notice(key, "disputed", path, customer=hold.customer, amount=amount, invoices=invoice.number)
    return None


def _about_failed_debits(changes: Sequence[Event]) -> Iterator[Notice]:
    """The event says only that an invoice changed. The audit record made with it says how."""
    records = AuditRecord.objects.filter(
        subject__in={f"invoice:{event.subject_id}" for event in changes},
        at__in={event.at for event in changes},
        action="invoice.debit_failed",
    )
    debits: dict[tuple[str, str], list[str]] = {}
    for record in records:
        detail = json.loads(record.detail)
        debits.setdefault((detail["payment_intent"], detail["amount"]), []).append(record.subject.partition(":")[2])
    for (intent, amount), ids in debits.items():
        invoices = list(Invoice.objects.filter(id__in=ids).select_related("customer").order_by("due", "id"))
        first = invoices[0]
        yield _notice(
            f"debit:{intent}"[:100],
            "debit_failed",
            f"/admin/ledger/invoice/{first.pk}/change/",
            customer=first.customer,
            amount=display(from_decimal(Decimal(amount)), first.currency),
            invoices=", ".join(invoice.number for invoice in invoices),
        )


def _about_import(batch: str) -> Notice | None:
    """One notice for a whole import, once its last deposit is reconciled."""
    key, deposits = f"import:{batch}", Deposit.objects.filter(batch=batch)
    if Notice.objects.filter(key=key).exists() or deposits.filter(pending=True, outcome="").exists():
        return None
    counts = {outcome: Count("id", filter=Q(outcome=outcome)) for outcome in Outcome.values}
    figures = deposits.aggregate(count=Count("id"), queued=Count("id", filter=Q(suspense__gt=0)), **counts)
    return _notice(key, "import", f"/admin/ledger/deposit/?batch={batch}", **figures)


def send_notices() -> None:
    """Add the day's notice of the audit chain's head, and mail the new notices to the firm."""
    books, today = Books.objects.get(), clock.today()
    daily = _notice(f"daily:{today}", "daily", "", day=today, count=books.audit_count, head=books.audit_head)
    if not Notice.objects.filter(key=daily.key).exists():
        Notice.objects.bulk_create([daily], ignore_conflicts=True)
    merchant = methods.current().merchant
    if not books.live or why_waiting() or not merchant.email:
        return
    unmailed = Notice.objects.filter(mailed_at=None, created_at__gt=clock.now() - _MAILED_WITHIN).order_by("id")
    # The mail service takes few at a time, and an alert may be about someone's life.
    for notice in sorted(unmailed, key=lambda notice: not notice.key.startswith("alert:")):
        text = f"{notice.english}\n\n{notice.chinese}\n\n{settings.PUBLIC_URL}{notice.path or '/admin/'}\n"
        mail = Mail(
            sender(merchant), merchant.email, [merchant.email], [], " ".join(notice.english.split())[:120], text
        )
        try:
            deliver(mail, f"notice:{books.uid}:{notice.pk}")
        except (NotSent, NoAnswer) as failure:
            raise Refused(f"A notice to staff could not be mailed. {failure}") from None
        Notice.objects.filter(id=notice.pk).update(mailed_at=clock.now())
