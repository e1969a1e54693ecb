"""Issuing, finding and revoking tokens."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import date

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ledger.errors import Refused
from ledger.posting.unit import posting
from recoverflow.api.models import Token
from recoverflow.api.scopes import SCOPES, allows


def issue(
    name: str, owner: User, scopes: Sequence[str], *, last_day: date | None = None, actor: str
) -> tuple[Token, str]:
    """The new token and its text, which is kept nowhere."""
    if beyond := [str(SCOPES[scope].label) for scope in scopes if not allows(owner, scope)]:
        raise Refused(
            _("A token can do no more than its owner, and %(owner)s may not: %(scopes)s.")
            % {"owner": owner, "scopes": "; ".join(beyond)}
        )
    with posting(actor) as books:
        if last_day and last_day < books.today:
            raise Refused(_("The last day has already passed."))
        if Token.objects.filter(owner=owner, name=name, revoked_at=None).exists():
            raise Refused(_("There is already a token of this name. Revoke it, or choose another name."))
        text = f"rf_{'live' if books.books.live else 'test'}_{secrets.token_hex(32)}"
        token = Token.objects.create(
            name=name, owner=owner, digest=_digest(text), last_four=text[-4:], scopes=list(scopes), last_day=last_day
        )
        books.record("token.issued", token.pk, note=name, owner=owner.get_username(), scopes=token.scopes)
    return token, text


def find(text: str) -> Token | None:
    return Token.objects.select_related("owner").filter(digest=_digest(text)).first()


def why_stopped(token: Token, today: date) -> str:
    """Empty for a token that works."""
    if token.revoked_at:
        return _("Revoked")
    if not (token.owner.is_active and token.owner.is_staff):
        return _("Owner deactivated")
    return _("Expired") if token.last_day and token.last_day < today else ""


def revoke(token_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        if not Token.objects.filter(id=token_id, revoked_at=None).update(revoked_at=books.now):
            raise Refused(_("This token has already been revoked."))
        books.record("token.revoked", token_id)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
