"""Whom the assistant acts as. The user is read afresh for every call, so a change in the admin holds at once."""

from django.conf import settings
from django.contrib.auth.models import User

from ledger.errors import Refused


def staff_member() -> User:
    if not settings.MCP_USER:
        raise Refused("MCP is off. Set RECOVERFLOW_MCP_USER to the member of staff whom the assistant acts as.")
    user = User.objects.filter(username=settings.MCP_USER, is_active=True, is_staff=True).first()
    if user is None:
        raise Refused("MCP is off: RECOVERFLOW_MCP_USER does not name an active member of staff.")
    return user


def require(*permissions: str) -> str:
    """Refuse unless the user has them all, and return the name for the audit trail."""
    user = staff_member()
    for permission in permissions:
        # As in the admin, whoever may change a thing may see it.
        if not (user.has_perm(permission) or user.has_perm(permission.replace(".view_", ".change_"))):
            raise Refused(f"{user.username} does not have the permission {permission}.")
    return f"{user.username}'s assistant"
