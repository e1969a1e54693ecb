"""No order, overlap or batch size of the same deposits loses or invents a cent."""

from collections import Counter

from django.db import transaction
from django.db.models import Sum
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger.imports.statements import import_statements
from ledger.models import Deposit, Invoice, Place
from ledger.posting.doubts import DOUBT
from ledger.posting.reconciler import reconcile
from ledger.reports.verification import verify
from tests.importing.files import WITH_ID, invoice_list, load_invoices, row, statement_file, table
from tests.support.firm import day, units

CUSTOMERS = ["Kestrel Pumps LLC", "Heron Mills", "Osprey Freight Ltd"]
NUMBERS = ["INV-7001", "INV-7002", "INV-7003", "INV-7004"]

lines = st.lists(
    st.tuples(
        st.integers(-6, -1),
        st.sampled_from([*CUSTOMERS, "A Stranger", "Stripe"]),
        st.sampled_from([*NUMBERS, "INV-7001 INV-7004", "Thank you"]),
        st.sampled_from(["1000.00", "975.00", "500.00", "2000.00", "0.01", "333.33", "-500.00"]),
    ),
    min_size=1,
    max_size=14,
).map(sorted)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines=lines, with_ids=st.booleans(), data=st.data())
def test_every_cent_is_stored_once_and_placed_once(books, lines, with_ids, data):
    rows = [(on, ",".join([*rest, f"T{n}" if with_ids else ""])) for n, (on, *rest) in enumerate(lines)]
    ends = st.tuples(st.integers(0, len(rows) - 1), st.integers(1, len(rows)))
    downloads = [rows[start : start + length] for start, length in data.draw(st.lists(ends, max_size=3))]
    with transaction.atomic():
        load_invoices(invoice_list(*(row(n, "1000", customer=CUSTOMERS[i % 3]) for i, n in enumerate(NUMBERS))))
        for download in data.draw(st.permutations([*downloads, rows])):
            written = table(WITH_ID, *download[:: data.draw(st.sampled_from([1, -1]))])
            import_statements([statement_file(written, data.draw(st.sampled_from(["", "Main"])))], actor="dana")
            reconcile(batch_size=data.draw(st.integers(1, 5)), max_batches=data.draw(st.integers(0, 3)))
        reconcile(batch_size=data.draw(st.sampled_from([1, 2, 1000])))

        credits = Counter((day(on), payer, text, units(a)) for on, payer, text, a in lines if units(a) > 0)
        stored = Counter(Deposit.objects.values_list("date", "payer", "reference", "amount"))
        # With no ids, a download cut within a day can leave a line in doubt. That one pays nothing.
        doubted = Deposit.objects.none() if with_ids else Deposit.objects.filter(detail__has_key=DOUBT, applied=0)
        assert stored - Counter(doubted.values_list("date", "payer", "reference", "amount")) <= credits <= stored
        placed = Deposit.objects.aggregate(**{f"in_{place}": Sum(place, default=0) for place in Place.values})
        assert sum(placed.values()) == sum(amount * count for (*_, amount), count in stored.items())
        assert placed["in_applied"] + Invoice.objects.aggregate(left=Sum("outstanding"))["left"] == units("4000")
        assert verify() == []
        transaction.set_rollback(True)
