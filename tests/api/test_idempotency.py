from ledger.models import AuditRecord, Customer, Invoice
from recoverflow.api import idempotency
from recoverflow.api.models import StoredAnswer
from tests.api.program import Program, error, new_invoice
from tests.support.firm import at_once, deposit, invoice


def test_a_repeat_gets_the_first_answer_even_after_the_books_moved_on(api):
    body = new_invoice(invoice().customer_id)
    first = api.post("invoices", body, key="k")
    deposit("4800.50", "INV-9001")
    records = AuditRecord.objects.count()

    again = api.post("invoices", dict(reversed(body.items())), key="k")
    assert (again.status_code, again.content, again["Idempotent-Replayed"]) == (201, first.content, "true")
    assert "Idempotent-Replayed" not in first
    assert AuditRecord.objects.count() == records


def test_a_key_serves_one_request_of_one_token(api):
    customer = api.post("customers", {"name": "Osprey"}, key="k").json()
    assert error(api.post("customers", {"name": "Heron"}, key="k")) == (409, "idempotency_key_reused")
    assert error(api.post("invoices", new_invoice(customer["id"]), key="k")) == (409, "idempotency_key_reused")
    assert error(api.post("customers", {"name": "Heron"}, key="")) == (400, "invalid")
    assert Program(api.owner, name="Other").post("customers", {"name": "Heron"}, key="k").status_code == 201


def test_a_refusal_leaves_the_key_unused(api):
    assert api.post("invoices", new_invoice(10**9), key="k").status_code == 422
    assert api.post("invoices", new_invoice(invoice().customer_id), key="k").status_code == 201


def test_a_write_whose_answer_cannot_be_stored_is_undone(committed_api, monkeypatch):
    save = StoredAnswer.save
    with monkeypatch.context() as patch:
        patch.setattr(StoredAnswer, "save", lambda row, **options: 1 / 0 if row.body else save(row, **options))
        assert committed_api.post("customers", {"name": "Osprey"}, key="k").status_code == 500
    assert not Customer.objects.exists()
    assert committed_api.post("customers", {"name": "Osprey"}, key="k").status_code == 201


def test_several_at_once_do_it_once(committed_api):
    body = new_invoice(invoice().customer_id)
    answers = at_once(*[lambda: committed_api.post("invoices", body, key="k")] * 4)
    assert {(each.status_code, each.content) for each in answers} == {(201, answers[0].content)}
    assert sum("Idempotent-Replayed" in each for each in answers) == 3
    assert Invoice.objects.count() == 2


def test_without_a_key_a_race_still_adds_one_customer(committed_api):
    answers = at_once(*[lambda: committed_api.post("customers", {"name": "Osprey"})] * 3)
    assert sorted(each.status_code for each in answers) == [201, 409, 409]


def test_keys_are_kept_for_thirty_days(api, clock):
    api.post("customers", {"name": "Osprey"}, key="old")
    clock.advance(days=2)
    api.post("customers", {"name": "Heron"}, key="new")
    clock.advance(days=29)
    idempotency.forget_old()
    assert StoredAnswer.objects.get().key == "new"
