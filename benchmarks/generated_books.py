"""Seeded, synthetic books: invoices, the deposits that pay them, and the right answer for each deposit.

python -m benchmarks.generated_books FOLDER --invoices 100000 --scheme yearly --bank columns --seed 1
"""

import argparse
import csv
import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

from anyascii import anyascii

FIRM = "Tamsui Precision Works Ltd."
# Every invoice is issued before this day and every deposit arrives after it.
AS_OF = date(2026, 3, 1)
FEES = (1200, 1500, 1750, 2000, 2500, 3000, 4000, 4500)


@dataclass(eq=False)
class Customer:
    name: str
    invoices: list["Invoice"] = field(default_factory=list)


@dataclass(eq=False)
class Invoice:
    """Amounts are cents."""

    number: str
    serial: int
    customer: Customer
    total: int
    paid: int
    issued: date
    po: str
    # What is left after the deposits generated so far.
    left: int

    @property
    def due(self) -> date:
        return self.issued + timedelta(days=30)


@dataclass
class Deposit:
    amount: int
    payer: str
    reference: str
    # Empty when the money is no customer's.
    pays: list[Invoice]
    # False when the deposit has a second fair reading, so that the queue is a right answer too.
    decidable: bool = True
    habit: str = ""
    date: date = AS_OF


@dataclass
class Book:
    invoices: list[Invoice]
    deposits: list[Deposit]


# Each takes the invoice's position in the book, the customer's code, and its position among that customer's.
SCHEMES: dict[str, Callable[[int, str, int], tuple[str, int]]] = {
    "yearly": lambda n, code, own: (f"INV-2026-{n + 300:06d}", n + 300),
    "plain": lambda n, code, own: (str(n + 5000), n + 5000),
    "short": lambda n, code, own: (str(n), n),
    "unpadded": lambda n, code, own: (f"INV-{n}", n),
    "slashed": lambda n, code, own: (f"{n:04d}/2026", n),
    "year-digits": lambda n, code, own: (f"26{n:05d}", int(f"26{n:05d}")),
    "per-customer": lambda n, code, own: (f"{code}-{own:03d}", own),
    "lettered": lambda n, code, own: (f"TP{n + 700:05d}{'ABC'[n % 3]}", n + 700),
    "two-years": lambda n, code, own: (f"F/{25 + n % 2}/{n // 2 + 1:04d}", n // 2 + 1),
}


def _digits(rng: random.Random, count: int) -> str:
    return f"{rng.randrange(10**count):0{count}d}"


def _fedwire(rng: random.Random, payer: str, memo: str) -> str:
    text = (
        f"FEDWIRE CREDIT VIA: RIVER TRUST/{_digits(rng, 9)} B/O: {payer} {rng.randint(1, 9999)} DOCK RD TOLEDO OH "
        f"{_digits(rng, 5)} REF: NYC/CTR/BNF=TAMSUI PRECISION WORKS/AC-{_digits(rng, 12)} RFB=O/B RIVER OBI={memo} "
        f"IMAD: {_digits(rng, 4)}QMGFT{_digits(rng, 9)} TRN: {_digits(rng, 10)}FF"
    )
    wrap = rng.randrange(len(text))
    return f"{text[:wrap]} {text[wrap:]}"


def _wire(rng: random.Random, payer: str, memo: str) -> str:
    return (
        f"WIRE TYPE:WIRE IN DATE:2603{rng.randint(10, 28)} TIME:{_digits(rng, 4)} ET TRN:{_digits(rng, 16)} "
        f"SEQ:{_digits(rng, 6)} ORIG:{payer} ID:{_digits(rng, 10)} SND BK:RIVER TRUST ID:{_digits(rng, 4)} "
        f"PMT DET:{memo}"
    )


def _ach(rng: random.Random, payer: str, memo: str) -> str:
    return (
        f"{payer} DES:PAYABLES ID:{_digits(rng, 7)} INDN:TAMSUI PRECISION CO ID:{_digits(rng, 10)} CCD PMT INFO:{memo}"
    )


def _sepa(rng: random.Random, payer: str, memo: str) -> str:
    return f"/TRTP/SEPA CREDIT/IBAN/NL{_digits(rng, 2)}TEST{_digits(rng, 10)}/NAME/{payer}/REMI/{memo}/EREF/NOTPROVIDED"


def _untagged(rng: random.Random, payer: str, memo: str) -> str:
    return f"INWARD REMITTANCE {_digits(rng, 12)} {payer} {memo} FT{_digits(rng, 5)}K{_digits(rng, 4)}"


# "columns" has the payer in a column of its own; the others print one description.
DESCRIPTIONS = {"fedwire": _fedwire, "wire": _wire, "ach": _ach, "sepa": _sepa, "untagged": _untagged}
BANKS = ("columns", *DESCRIPTIONS)


def _words(text: str) -> list[str]:
    return text.split()


_STARTS = _words("Al Bran Cor Dun El Fen Gal Hol Jör Kes Lin Mar Nor Pem Quin Ros Sté Tor Ul Ven Wes Yar")
_ENDS = _words("by dale ford ham ley mont rick stead ton vik well worth")
_MIDDLES = _words("Alpine Basin Central Eastern Gulf Island Lakes Metro Northern Plains Southern Western")
_TRADES = _words("""Apparel Automotive Chemicals Components Engineering Equipment Furniture Instruments International
    Machinery Manufacturing Plastics Products Services Systems Technologies Wholesale""")
_SHORT_FORMS = {
    "INTERNATIONAL": "INT'L", "MANUFACTURING": "MFG", "ENGINEERING": "ENG", "EQUIPMENT": "EQUIP", "SERVICES": "SVCS",
    "TECHNOLOGIES": "TECH", "WHOLESALE": "WHSLE", "PRODUCTS": "PROD", "CHEMICALS": "CHEM", "MACHINERY": "MACH",
}  # fmt: skip
_FORMS = ("Inc.", "LLC", "Ltd.", "GmbH", "Corporation", "Pty Ltd", "S.A. de C.V.", "B.V.", "Limited")
_HAN = "大永新東宏華泰光元利德昌順興隆發金聯合達"
_HAN_TRADES = ("電子", "機械", "貿易", "塑膠", "精密工業")
_SMALL_TALK = ("", "", "SUPPLIER PAYMENT", "FEB 2026", "GOODS", "AP RUN 03/06/2026", "AS AGREED", "NET 30")


class _Generator:
    def __init__(self, size: int, scheme: str, bank: str, seed: int) -> None:
        self.rng, self.bank = random.Random(f"{scheme} {bank} {seed}"), bank
        self.stems: set[str] = set()
        self.firsts = [start + end for start in _STARTS for end in _ENDS]
        # A small pool of first words makes many names alike.
        self.firsts = self.rng.sample(self.firsts, min(len(self.firsts), 12 + size // 100))
        self.customers = [Customer(self._company()) for _ in range(max(1, size // 4))]
        self.invoices = [self._invoice(position, scheme) for position in range(1, size + 1)]
        self.untouched = set(self.invoices)

    def _company(self) -> str:
        rng = self.rng
        while True:
            if rng.random() < 0.06:
                stem, form = "".join(rng.sample(_HAN, 3)) + rng.choice(_HAN_TRADES), "股份有限公司"
            else:
                middle = rng.sample(_MIDDLES, rng.choice((0, 1, 1, 1, 2)))
                stem, form = " ".join([rng.choice(self.firsts), *middle, rng.choice(_TRADES)]), f" {rng.choice(_FORMS)}"
            if stem not in self.stems:
                self.stems.add(stem)
                return stem + form

    def _invoice(self, position: int, scheme: str) -> Invoice:
        rng = self.rng
        at = rng.randrange(len(self.customers))
        customer, code = self.customers[at], "".join(chr(65 + at * 7919 // 26**place % 26) for place in range(4))
        number, serial = SCHEMES[scheme](position, code, len(customer.invoices) + 1)
        total = rng.randint(12, 160) * 25_000 if rng.random() < 0.35 else rng.randint(300_000, 4_000_000)
        paid = total * rng.choice((0, 0, 0, 0, 20, 50)) // 100
        po = rng.choice(("", f"PO-{rng.randint(10_000, 99_999)}", f"77{_digits(rng, 7)}"))
        issued = AS_OF - timedelta(days=rng.randint(1, 80))
        customer.invoices.append(Invoice(number, serial, customer, total, paid, issued, po, total - paid))
        return customer.invoices[-1]

    def deposits(self) -> list[Deposit]:
        habits, weights = zip(*self._habits().items(), strict=True)
        deposits = []
        for invoice in self.rng.sample(self.invoices, len(self.invoices) * 9 // 10):
            if invoice not in self.untouched:
                continue
            habit = self.rng.choices(habits, weights)[0]
            for deposit in habit(invoice):
                deposit.habit = habit.__name__
                self._settle(deposit)
                deposits.append(deposit)
        for position, deposit in enumerate(deposits):
            deposit.date = AS_OF + timedelta(days=1 + position * 28 // len(deposits))
            if self.bank != "columns" and deposit.payer:
                deposit.payer, deposit.reference = (
                    "",
                    DESCRIPTIONS[self.bank](self.rng, deposit.payer, deposit.reference),
                )
        return deposits

    def _habits(self) -> dict[Callable[[Invoice], Iterator[Deposit]], int]:
        """The assumed mix, in percent."""
        return {
            self.clean: 24, self.respelled: 15, self.no_reference: 13, self.po_number: 4, self.typo: 4,
            self.listed: 5, self.unlisted: 4, self.fee: 5, self.fee_no_reference: 3, self.instalments: 5,
            self.overpaid: 2, self.paid_twice: 2, self.parent_company: 3, self.stranger_amount: 2,
            self.stranger_digits: 2, self.mistyped_instalment: 1, self.on_account: 2, self.not_a_customer: 4,
        }  # fmt: skip

    def _settle(self, deposit: Deposit) -> None:
        rest = deposit.amount
        for invoice in deposit.pays:
            self.untouched.discard(invoice)
            share = min(rest, invoice.left)
            invoice.left, rest = invoice.left - share, rest - share

    def _printed(self, name: str) -> str:
        rng, name = self.rng, name.upper()
        if name[0] in _HAN:
            return rng.choice((name, name[:-6], name[:-2]))
        if rng.random() < 0.3:
            stem = next(name[: -len(form) - 1] for form in _FORMS if name.endswith(f" {form.upper()}"))
            name = rng.choice((stem, f"{stem} CO", f"{stem} INCORPORATED", f"{stem}, L.L.C."))
        if rng.random() < 0.25:
            name = " ".join(_SHORT_FORMS.get(word, word) for word in name.split())
        name = anyascii(name.replace("Ö", rng.choice(("O", "OE"))))
        return name[: rng.choice((20, 24, 35, 35, 70, 70))].strip()

    def _pay(self, invoices: list[Invoice], amount: int, memo: str, *, named: bool = True) -> Deposit:
        """A customer's deposit, which is decidable unless their other open invoices explain the amount as well."""
        customer = invoices[0].customer
        owed = sum(invoice.left for invoice in invoices)
        slack = 0 if named or amount == owed else 5000
        unpaid = [invoice for invoice in customer.invoices if invoice.left]
        rivals = (some for size in range(1, 2 if named else 5) for some in combinations(unpaid, size))
        contested = (not named or amount != owed) and any(
            0 <= sum(each.left for each in some) - amount <= slack and set(some) != set(invoices) for some in rivals
        )
        return Deposit(amount, self._printed(customer.name), memo, invoices, not contested)

    def _memo(self, number: str) -> str:
        return self.rng.choice(("{}", "{}", "INVOICE {}", "Paying {}", "{} final", "Ref {} thank you")).format(number)

    def _mistyped(self, invoice: Invoice) -> str:
        rng, serial = self.rng, str(invoice.serial)
        at = rng.randrange(max(0, len(serial) - 3), len(serial))
        slip = serial[:at] + rng.choice([digit for digit in "123456789" if digit != serial[at]]) + serial[at + 1 :]
        if at + 1 < len(serial) and serial[at] != serial[at + 1] and rng.random() < 0.4:
            slip = serial[:at] + serial[at + 1] + serial[at] + serial[at + 2 :]
        head, year = re.subn("/2026$", "", invoice.number)
        return slip.join(head.rsplit(serial, 1)) + "/2026" * year

    def _some(self, invoice: Invoice) -> list[Invoice]:
        others = [each for each in invoice.customer.invoices if each in self.untouched and each is not invoice]
        return [invoice, *self.rng.sample(others, min(len(others), self.rng.randint(1, 3)))]

    def clean(self, invoice: Invoice) -> Iterator[Deposit]:
        yield self._pay([invoice], invoice.left, self._memo(invoice.number))

    def respelled(self, invoice: Invoice) -> Iterator[Deposit]:
        number, cut = invoice.number, self.rng.randrange(len(invoice.number))
        spellings = (
            number.lower(),
            re.sub(r"\W", "", number),
            re.sub(r"\W", " ", number),
            re.sub(r"\b0+", "", number),
            f"{number[:cut]} {number[cut:]}",
            f"SETTLEMENT{number}THX",
            f"Inv #{invoice.serial}",
            f"bill no {invoice.serial:06d}",
            number.replace("0", "O", 1),
            "".join(chr(ord(character) + 0xFEE0) for character in number),
        )
        amount = invoice.left if self.rng.random() < 0.8 else invoice.left // 2
        deposit = self._pay([invoice], amount, self.rng.choice(spellings))
        # A serial that the customer has twice, in two years, names neither invoice.
        deposit.decidable &= sum(each.serial == invoice.serial for each in invoice.customer.invoices) == 1
        yield deposit

    def no_reference(self, invoice: Invoice) -> Iterator[Deposit]:
        yield self._pay([invoice], invoice.left, self.rng.choice(_SMALL_TALK), named=False)

    def po_number(self, invoice: Invoice) -> Iterator[Deposit]:
        memo = self.rng.choice(("P.O. {}", "ORDER {}", "PO#{}")).format(invoice.po.removeprefix("PO-"))
        yield self._pay([invoice], invoice.left, memo if invoice.po else "", named=bool(invoice.po))

    def typo(self, invoice: Invoice) -> Iterator[Deposit]:
        slip = self._mistyped(invoice)
        deposit = self._pay([invoice], invoice.left, slip, named=False)
        deposit.decidable &= all(each.number != slip for each in invoice.customer.invoices)
        yield deposit

    def listed(self, invoice: Invoice) -> Iterator[Deposit]:
        invoices = self._some(invoice)
        numbers = [each.number for each in invoices]
        if self.rng.random() < 0.3:
            numbers[1:] = [str(each.serial) for each in invoices[1:]]
        memo = self.rng.choice((",", ", ", " ", " and ", "/", "; ")).join(numbers)
        yield self._pay(invoices, sum(each.left for each in invoices), memo[: self.rng.choice((35, 140))])

    def unlisted(self, invoice: Invoice) -> Iterator[Deposit]:
        invoices = self._some(invoice)
        yield self._pay(invoices, sum(each.left for each in invoices), self.rng.choice(_SMALL_TALK), named=False)

    def fee(self, invoice: Invoice) -> Iterator[Deposit]:
        yield self._pay([invoice], invoice.left - self.rng.choice(FEES), self._memo(invoice.number))

    def fee_no_reference(self, invoice: Invoice) -> Iterator[Deposit]:
        yield self._pay([invoice], invoice.left - self.rng.choice(FEES), self.rng.choice(_SMALL_TALK), named=False)

    def instalments(self, invoice: Invoice) -> Iterator[Deposit]:
        share = self.rng.choice((25, 40, 60))
        memo = self.rng.choice(("{}", "{} part 1", "{} 1 of 2", f"{share}% of {{}}")).format(invoice.number)
        yield self._pay([invoice], invoice.left * share // 100, memo)
        if self.rng.random() < 0.7:
            yield self._pay([invoice], invoice.left, self._memo(invoice.number))

    def overpaid(self, invoice: Invoice) -> Iterator[Deposit]:
        excess = self.rng.choice((invoice.paid or 100, 2700, 50_000))
        yield self._pay([invoice], invoice.left + excess, self._memo(invoice.number))

    def paid_twice(self, invoice: Invoice) -> Iterator[Deposit]:
        amount = invoice.left
        for _ in range(2):
            yield self._pay([invoice], amount, self._memo(invoice.number))

    def parent_company(self, invoice: Invoice) -> Iterator[Deposit]:
        yield Deposit(invoice.left, self._printed(self._company()), self._memo(invoice.number), [invoice])

    def stranger_amount(self, invoice: Invoice) -> Iterator[Deposit]:
        yield Deposit(invoice.left, self._printed(self._company()), self.rng.choice(_SMALL_TALK), [])

    def stranger_digits(self, invoice: Invoice) -> Iterator[Deposit]:
        memo = self.rng.choice(("POLICY {}", "DESK SUBLET {}", "OVERCHARGE {}", "{}")).format(invoice.serial)
        yield Deposit(self.rng.randint(5_000, 290_000), self._printed(self._company()), memo, [])

    def mistyped_instalment(self, invoice: Invoice) -> Iterator[Deposit]:
        # A slip that spells another of the payer's own invoices cannot be seen by anyone, so it is left out.
        slip = self._mistyped(invoice)
        if all(each.number != slip for each in invoice.customer.invoices):
            yield Deposit(invoice.left * 37 // 100, self._printed(invoice.customer.name), slip, [invoice], False)

    def on_account(self, invoice: Invoice) -> Iterator[Deposit]:
        memo = self.rng.choice(("ON ACCOUNT", ""))
        yield Deposit(invoice.left * 45 // 100, self._printed(invoice.customer.name), memo, [invoice], False)

    def not_a_customer(self, invoice: Invoice) -> Iterator[Deposit]:
        payout = ("STRIPE", f"PAYOUT ST-{_digits(self.rng, 4)}K{_digits(self.rng, 5)}")
        payer, memo = self.rng.choice((payout, ("", "MONTHLY INTEREST"), (FIRM.upper(), "SWEEP")))
        yield Deposit(invoice.left, payer, memo, [])


def generate(invoices: int = 1000, scheme: str = "yearly", bank: str = "columns", seed: int = 1) -> Book:
    generator = _Generator(invoices, scheme, bank, seed)
    return Book(generator.invoices, generator.deposits())


def _figure(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02d}"


def write_invoices(book: Book, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("number", "customer", "email", "currency", "total", "paid", "issued", "due", "po"))
        for each in book.invoices:
            email = f"payables.{re.sub(r'[^a-z]', '', anyascii(each.customer.name).lower())}@example.com"
            figures = _figure(each.total), _figure(each.paid)
            writer.writerow((each.number, each.customer.name, email, "USD", *figures, each.issued, each.due, each.po))


def write_statement(book: Book, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("ID", "Date", "Payer", "Reference", "Amount", "Currency"))
        for line, each in enumerate(book.deposits):
            writer.writerow((f"D{line}", each.date, each.payer, each.reference, _figure(each.amount), "USD"))


def write_answers(book: Book, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for line, each in enumerate(book.deposits):
            pays = [invoice.number for invoice in each.pays]
            print(
                json.dumps({"id": f"D{line}", "habit": each.habit, "pays": pays, "decidable": each.decidable}),
                file=file,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a synthetic invoice list, bank statement and answers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--invoices", type=int, default=1000)
    parser.add_argument("--scheme", choices=SCHEMES, default="yearly")
    parser.add_argument("--bank", choices=BANKS, default="columns")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    book = generate(options.invoices, options.scheme, options.bank, options.seed)
    options.folder.mkdir(parents=True, exist_ok=True)
    write_invoices(book, options.folder / "invoices.csv")
    write_statement(book, options.folder / "statement.csv")
    write_answers(book, options.folder / "answers.jsonl")
    print(f"Import the invoices with --as-of {AS_OF}.")


if __name__ == "__main__":
    main()
