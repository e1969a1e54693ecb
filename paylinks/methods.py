"""payment_methods.json: who the firm is and where it takes money. A file with any fault shows no details at all."""

import re
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar, cast

from django.conf import settings
from django.db.models import Model, QuerySet, Subquery
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from ledger import money
from ledger.errors import Refused
from ledger.models import Books
from paylinks.confirmed.models import PaymentDetails
from paylinks.rails.arc.network import MEMO, NETWORKS, SYSTEM, TOKEN, ZERO, Network

M = TypeVar("M", bound=Model)


class BadMethods(Refused):
    pass


def _currency(code: str) -> str:
    if not money.known_currency(code):
        raise ValueError("is not a currency code such as USD")
    return code


def _iban(text: str) -> str:
    from schwifty import IBAN

    iban = IBAN(text, allow_invalid=True)
    if not iban.is_valid:
        raise ValueError("is not a valid IBAN: its length or check digits are wrong")
    return iban.formatted


def _account_number(text: str) -> str:
    return _iban(text) if re.fullmatch(r"[A-Z]{2}\d\d[A-Z\d ]{11,}", text) else text


def _routing_number(text: str) -> str:
    weights = (3, 7, 1) * 3
    if not re.fullmatch(r"[0-9]{9}", text) or sum(int(d) * w for d, w in zip(text, weights, strict=True)) % 10:
        raise ValueError("is not a valid US routing number: nine digits with a check digit")
    return text


def _wallet(address: str) -> str:
    from eth_utils.address import is_checksum_address

    # The right capitals are not suggested: computed from a mistyped address, they would make the typo look valid.
    if not is_checksum_address(address):
        raise ValueError("fails its checksum; copy the address again from the wallet, with its capital letters")
    if address.lower() in (ZERO, SYSTEM, TOKEN, MEMO):
        raise ValueError("is one of Arc's own addresses, not a wallet")
    return address


def _chain_id(chain_id: int) -> int:
    if chain_id not in NETWORKS:
        raise ValueError(" or ".join(f"must be {n.chain_id} ({n.name})" for n in NETWORKS.values()))
    return chain_id


_Text = Annotated[str, Field(min_length=1, max_length=300, pattern=r"^[^\x00-\x1f]*$")]
_Swift = Annotated[str, Field(pattern=r"^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$")]
_Routing = Annotated[str, AfterValidator(_routing_number)]


class _Section(BaseModel):
    # An unknown field is most likely a misspelt one, whose value would otherwise be missing from the page.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, str_strip_whitespace=True)


class Merchant(_Section):
    name: _Text
    email: Annotated[str, Field(pattern=r"^[^@\s<>,;]+@[^@\s<>,;]+\.[^@\s<>,;]+$")]
    phone: _Text | None = None
    address: _Text | None = None


class Intermediary(_Section):
    name: _Text
    swift: _Swift | None = None
    routing_number: _Routing | None = None
    account_number: _Text | None = None


class BankAccount(_Section):
    currency: Annotated[str, AfterValidator(_currency)]
    beneficiary: _Text
    beneficiary_address: _Text | None = None
    bank_name: _Text
    bank_address: _Text | None = None
    account_number: Annotated[_Text, AfterValidator(_account_number)] | None = None
    iban: Annotated[str, AfterValidator(_iban)] | None = None
    swift: _Swift | None = None
    routing_number: _Routing | None = None
    intermediary_bank: Intermediary | None = None

    @model_validator(mode="after")
    def _has_a_number(self) -> Self:
        if not self.account_number and not self.iban:
            raise ValueError("needs an account_number or an iban")
        return self


class Stripe(_Section):
    enabled: bool


class Usdc(_Section):
    chain_id: Annotated[int, AfterValidator(_chain_id)]
    wallet: Annotated[str, AfterValidator(_wallet)]
    start_block: Annotated[int, Field(ge=0)] | None = None

    @property
    def network(self) -> Network:
        return NETWORKS[self.chain_id]


class Methods(_Section):
    live: bool
    merchant: Merchant
    bank: tuple[BankAccount, ...] = ()
    stripe: Stripe | None = None
    usdc: Usdc | None = None

    def own_names(self) -> set[str]:
        return {self.merchant.name, *(account.beneficiary for account in self.bank)} - {""}

    def own_accounts(self) -> set[str]:
        numbers = {number for account in self.bank for number in (account.account_number, account.iban) if number}
        wallets = {self.usdc.wallet.lower()} if self.usdc else set()
        return {re.sub(r"[\s-]", "", number) for number in numbers} | wallets


def current() -> Methods:
    """What paylinks show and the rails watch: the file for test books, and its last confirmed text for live ones."""
    return read_with(with_methods(Books.objects.all()).get())


def with_methods(rows: QuerySet[M]) -> QuerySet[M]:
    """Has a query also fetch what `read_with` needs, which spares a paylink one trip to the database."""
    confirmed = PaymentDetails.objects.order_by("-id").values("text")[:1]
    live = Books.objects.values("live")
    return cast(QuerySet[M], rows.annotate(books_are_live=Subquery(live), confirmed_methods=Subquery(confirmed)))


def read_with(row: Any) -> Methods:
    """The methods that were current when a row of such a query was read."""
    return _parse_if_any(row.confirmed_methods, live=True) if row.books_are_live else load(live=False)


def load(*, live: bool) -> Methods:
    """The file as it is now, for books of that kind."""
    return _parse_if_any(read_file(), live=live)


def read_file() -> str | None:
    try:
        return settings.PAYMENT_METHODS_FILE.read_text("utf-8-sig")
    except FileNotFoundError:
        return None
    except (OSError, UnicodeDecodeError) as error:
        raise BadMethods(f"payment_methods.json cannot be read as UTF-8 text: {error}") from None


def _parse_if_any(text: str | None, *, live: bool) -> Methods:
    """With no text, the firm has no name and every method is off."""
    if text is None:
        return Methods(live=live, merchant=Merchant.model_construct(name="", email=""))
    return parse(text, live=live)


@lru_cache(maxsize=8)
def parse(text: str, *, live: bool) -> Methods:
    try:
        methods = Methods.model_validate_json(text)
    except ValidationError as error:
        problems = [(".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors()]
        raise _bad(*problems) from None
    kind = "live" if live else "test"
    if methods.live != live:
        hint = "" if live else " Live books are opened with `recoverflow init --live`."
        raise _bad(("live", f"must be {str(live).lower()} for {kind} books.{hint}".rstrip(".")))
    if methods.usdc and methods.usdc.network.live != live:
        raise _bad(("usdc.chain_id", f"is {methods.usdc.network.name}, which {kind} books refuse"))
    if live and (copied := sorted(methods.own_accounts() & _demo().own_accounts())):
        raise _bad(("usdc.wallet" if copied[0].startswith("0x") else "bank", f"has the demo's example {copied[0]}"))
    return methods


def _demo() -> Methods:
    return parse((settings.BUNDLED / "payment_methods.json").read_text("utf-8"), live=False)


def _bad(*problems: tuple[str, str]) -> BadMethods:
    listed = "; ".join(f"{field}: {problem}" if field else problem for field, problem in problems)
    return BadMethods(f"payment_methods.json: {listed}.")
