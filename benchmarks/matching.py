"""Measures the matcher alone on generated books: its rate, wrong postings, first suggestions and speed.

python -m benchmarks.matching [--seeds 101 102 103] [--schemes NAME ...] [--large 100000] [--misses]
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.generated_books import AS_OF, BANKS, FIRM, SCHEMES, Book, Deposit, generate
from ledger.matching.index import Index
from ledger.matching.matcher import match
from ledger.matching.records import Decision, IndexedInvoice, Payment
from ledger.money import CENT


@dataclass
class Result:
    deposit: Deposit
    decision: Decision
    wanted: set[int]
    seconds: float

    @property
    def verdict(self) -> str:
        if self.decision.set_aside:
            return "wrong" if self.wanted else "set aside"
        if not self.decision.invoice_ids:
            return "queued"
        return "right" if set(self.decision.invoice_ids) == self.wanted else "wrong"

    @property
    def decidable(self) -> bool:
        return bool(self.wanted) and self.deposit.decidable


def index_of(book: Book) -> Index:
    index, customer_ids = Index([FIRM]), dict[str, int]()
    for id, each in enumerate(book.invoices):
        customer_id = customer_ids.setdefault(each.customer.name, len(customer_ids))
        index.put_customer(customer_id, each.customer.name)
        total, paid = each.total * CENT, each.paid * CENT
        record = (id, each.number, each.po, customer_id, "USD", total, total - paid, each.issued, each.due)
        index.put_invoice(IndexedInvoice(*record, paid_before=paid, paid_as_of=AS_OF))
    return index


def play(book: Book, index: Index) -> Iterator[Result]:
    """Matches each deposit, then books its true answer, as staff would before the next statement."""
    ids = {invoice: id for id, invoice in enumerate(book.invoices)}
    for deposit in book.deposits:
        payment = Payment("bank", deposit.date, deposit.amount * CENT, "USD", deposit.payer, "", deposit.reference)
        started = time.process_time()
        decision = match(payment, index)
        yield Result(deposit, decision, {ids[invoice] for invoice in deposit.pays}, time.process_time() - started)
        if decision.customer_id is not None:
            for key in decision.teaches:
                index.put_identity(key, decision.customer_id)
        rest = payment.amount
        for invoice in (index.invoices[ids[each]] for each in deposit.pays):
            share = min(rest, invoice.outstanding)
            index.set_outstanding(invoice.id, invoice.outstanding - share)
            rest -= share


def tally(results: list[Result]) -> Counter[str]:
    counts = Counter(deposits=len(results))
    for result in results:
        counts["wrong"] += result.verdict == "wrong"
        counts["decidable"] += result.decidable
        counts["right"] += result.decidable and result.verdict == "right"
        if result.wanted and result.verdict == "queued":
            counts["queued"] += 1
            counts["first"] += any(set(each.invoice_ids) == result.wanted for each in result.decision.suggestions[:1])
    return counts


def report(title: str, results: list[Result]) -> None:
    counts, micros = tally(results), 1e6 * sum(result.seconds for result in results) / len(results)
    print(
        f"{title:<16}{counts['deposits']:>8} deposits  {counts['right'] / counts['decidable']:7.2%} of "
        f"{counts['decidable']:>6} decidable  {counts['wrong']:>2} wrong  first suggestion right for "
        f"{counts['first'] / max(counts['queued'], 1):4.0%} of {counts['queued']:>4} queued  {micros:4.0f} µs a match"
    )


def show_misses(results: list[Result]) -> None:
    for result in results:
        if result.verdict == "wrong" or (result.decidable and result.verdict == "queued"):
            each = result.deposit
            pays = [(invoice.number, invoice.customer.name) for invoice in each.pays]
            print(result.verdict, each.habit, each.amount, repr(each.payer), repr(each.reference), pays, end=" ")
            print(*result.decision.reasons)


def measure_rate(schemes: list[str], seeds: list[int], *, misses: bool) -> None:
    everything: list[Result] = []
    for scheme in schemes:
        books = (generate(1000, scheme, bank, seed) for bank in BANKS for seed in seeds)
        results = [result for book in books for result in play(book, index_of(book))]
        if misses:
            show_misses(results)
        report(scheme, results)
        everything += results
    report("all", everything)


def measure_speed(invoices: int, seed: int, *, misses: bool) -> None:
    for bank in ("columns", "fedwire"):
        book = generate(invoices, "yearly", bank, seed)
        # Only the first deposits, so that nearly every invoice is still open.
        del book.deposits[invoices // 10 :]
        started = time.process_time()
        index = index_of(book)
        print(f"{invoices} invoices indexed in {time.process_time() - started:.2f} s")
        results = list(play(book, index))
        if misses:
            show_misses(results)
        report(bank, results)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the matcher on generated books.")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102])
    parser.add_argument("--schemes", nargs="*", choices=SCHEMES, default=list(SCHEMES))
    parser.add_argument("--large", type=int, default=100_000, help="invoices in the speed run; 0 skips it")
    parser.add_argument("--misses", action="store_true", help="list the wrong and the needlessly queued")
    options = parser.parse_args()
    if options.schemes:
        measure_rate(options.schemes, options.seeds, misses=options.misses)
    if options.large:
        measure_speed(options.large, options.seeds[0], misses=options.misses)


if __name__ == "__main__":
    main()
