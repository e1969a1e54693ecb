"""The demo's stand-in for a customer's wallet. It only sends transactions; the real watcher finds them."""

import hashlib
import secrets

import requests
from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ledger import money
from ledger.errors import Refused
from paylinks import methods
from paylinks.rails.arc.memos import memo_calldata, transfer_calldata
from paylinks.rails.arc.network import MEMO, TOKEN
from paylinks.rails.x402.payments import check_installed
from paylinks.views.public import X402, see_other

_OVER_BY = 250 * money.UNIT


class _Payment(forms.Form):
    how = forms.ChoiceField(choices=[(how, how) for how in ("full", "quote", "short", "over", "anonymous", "x402")])
    amount = forms.IntegerField(min_value=1, max_value=money.MAX_AMOUNT - _OVER_BY)
    quote = forms.IntegerField(min_value=1, max_value=money.MAX_AMOUNT)
    reference = forms.CharField(max_length=64)
    customer = forms.IntegerField()
    back = forms.RegexField(r"^/(pay|account)/[\w/-]+$")


def wallet_of(customer_id: int) -> str:
    return "0x" + hashlib.sha256(f"sandbox wallet {customer_id}".encode()).hexdigest()[:40]


def send(sender: str, wallet: str, amount: int, memo: str) -> None:
    to, call = (
        (MEMO, memo_calldata(wallet, amount, memo.encode())) if memo else (TOKEN, transfer_calldata(wallet, amount))
    )
    transaction = {"from": sender, "to": to, "data": f"0x{call.hex()}"}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "eth_sendTransaction", "params": [transaction]}
    requests.post(f"{settings.SANDBOX_URL}/arc", json=rpc, timeout=5).raise_for_status()


@csrf_exempt
@require_POST
def pay(request: HttpRequest) -> HttpResponse:
    offered = methods.current()
    if offered.live or not settings.SANDBOX_URL or not offered.usdc:
        raise Http404
    form = _Payment(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not a sandbox payment.")
    data, wallet = form.cleaned_data, offered.usdc.wallet
    how, amount = data["how"], data["amount"]
    if how == "x402":
        return _pay_by_x402(data["back"], data["customer"])
    if how in ("quote", "anonymous"):
        send(f"0x{secrets.token_hex(20)}", wallet, data["quote"] if how == "quote" else amount, memo="")
    else:
        short = max(money.CENT, amount * 6 // 10 // money.CENT * money.CENT)
        sent = {"full": amount, "short": short, "over": amount + _OVER_BY}[how]
        send(wallet_of(data["customer"]), wallet, sent, data["reference"])
    return see_other(f"{data['back']}?method=usdc&sandbox={how}")


def _pay_by_x402(path: str, customer_id: int) -> HttpResponse:
    try:
        check_installed()
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain", status=503)
    # The adapter first: it puts right what loading the package does to this process.
    import paylinks.rails.x402.protocol  # noqa: F401
    from recoverflow.sandbox import paying_agent

    answer = paying_agent.pay(f"{settings.PUBLIC_URL}{path}{X402}", customer_id)
    if not answer.ok:
        return HttpResponse(answer.content, "text/plain", status=answer.status_code)
    return see_other(f"{path}?method=usdc&sandbox=x402")
