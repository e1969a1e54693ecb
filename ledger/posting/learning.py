"""What staff decisions teach the matcher about payers, and how they take it back."""

from ledger.matching.payers import identities
from ledger.models import Deposit, PayerIdentity
from ledger.posting.intake import as_payment, retry_queue
from ledger.posting.unit import Posting, posting


def teach(books: Posting, deposit: Deposit, customer_id: int) -> None:
    for key in identities(as_payment(deposit)):
        known = PayerIdentity.objects.filter(key=key, customer_id=customer_id)
        if not known.filter(forgotten=False).exists():
            fresh = {"deposit": deposit, "forgotten": False, "revision": books.revision, "learned_at": books.now}
            known.update_or_create(key=key, customer_id=customer_id, defaults=fresh)
            retry_queue()


def unlearn(books: Posting, deposit: Deposit) -> None:
    """A match that was wrong taught something wrong."""
    PayerIdentity.objects.filter(deposit=deposit).update(forgotten=True, revision=books.revision)


def forget(identity_ids: list[int], *, actor: str) -> None:
    with posting(actor) as books:
        for identity in PayerIdentity.objects.filter(id__in=identity_ids, forgotten=False):
            identity.forgotten, identity.revision = True, books.revision
            identity.save()
            books.record("customer.payer_forgotten", identity.customer_id, payer=identity.key)
