"""What staff must hear even when the workers are down, worked out afresh each time from the state of things."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from ledger import clock
from paylinks import methods
from paylinks.confirmed import changes
from paylinks.confirmed.models import PaymentDetails
from recoverflow.operations import stalls

DETAILS_PAGE = "/admin/confirmed/paymentdetails/"
_NEWS_FOR = timedelta(days=7)


class Alarm(NamedTuple):
    key: str
    english: str
    chinese: str
    path: str
    # Whose address it goes to. For changed details that is the firm as it was, since a thief changes the address too.
    firm: methods.Merchant | None


def due() -> list[Alarm]:
    firm = None
    with suppress(methods.BadMethods):
        firm = methods.current().merchant
    return [*(_about_stall(stall, firm) for stall in stalls.current()), *_about_the_file(), *_about_confirmations()]


def _about_stall(stall: stalls.Stall, firm: methods.Merchant | None) -> Alarm:
    return Alarm(
        f"stalled:{stall.part}:{stall.since:.0f}",
        f"Recoverflow's {stall.part} has stalled, so payments or mail may be waiting. Run `recoverflow doctor`.",
        f"Recoverflow 的 {stall.part} 已停止運作，款項或郵件可能尚未處理。請執行 `recoverflow doctor`。",
        "/admin/",
        firm,
    )


def _about_the_file() -> list[Alarm]:
    try:
        change = changes.pending()
    except methods.BadMethods:
        return []  # it cannot be confirmed, and the first page names the fault
    if change is None:
        return []
    names, version = ", ".join(change.names), PaymentDetails.objects.count()
    english = (
        f"payment_methods.json has changed ({names}). Paylinks keep the old details until an administrator confirms "
        "the new ones. If nobody at the firm made this change, someone can write to your server."
    )
    chinese = (
        f"payment_methods.json 已被修改（{names}）。在管理員確認之前，付款頁面仍顯示原有資料。"
        "若公司內無人做過這項修改，表示有人能寫入您的伺服器。"
    )
    return [Alarm(f"details:{version}:{change.digest[:16]}", english, chinese, DETAILS_PAGE, change.old.merchant)]


def _about_confirmations() -> list[Alarm]:
    found = []
    for row in PaymentDetails.objects.filter(confirmed_at__gt=clock.now() - _NEWS_FOR):
        if before := PaymentDetails.objects.filter(id__lt=row.pk).order_by("id").last():
            old, new = (methods.parse(version.text, live=True) for version in (before, row))
            names, who = ", ".join(changes.Change(old, new, row.text).names), row.confirmed_by
            english = f"{who} confirmed new payment details ({names}). Paylinks show them from now on."
            chinese = f"{who} 已確認新的收款資料（{names}），付款頁面即日起顯示新資料。"
            key = f"confirmed:{row.pk}:{row.confirmed_at.timestamp():.0f}"
            found.append(Alarm(key, english, chinese, DETAILS_PAGE, old.merchant))
    return found
