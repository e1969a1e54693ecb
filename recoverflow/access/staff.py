"""Changes to who works here. Each is made as the books' one writer, with its audit record."""

from collections.abc import Collection

from axes.utils import reset as forget_failures
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import Group, User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils.translation import gettext

from ledger.errors import Refused
from ledger.posting.unit import Posting, posting
from recoverflow.access import second_factor
from recoverflow.access.roles import Role, administrators, personal_link
from recoverflow.api.models import Token


def add(username: str, name: str, email: str, roles: Collection[str], password: str, *, actor: str) -> User:
    user = User(username=User.normalize_username(username), first_name=name, email=email, is_staff=True)
    user.set_password(password)
    with posting(actor) as books:
        if User.objects.filter(username__iexact=user.username).exists():
            raise Refused(gettext("Someone already has this username."))
        user.save()
        _give(user, roles)
        books.record("staff.added", user.pk, note=user.username, roles=sorted(roles), email=email)
    return user


def change(user_id: int, name: str, email: str, roles: Collection[str], *, actor: str) -> None:
    with posting(actor) as books:
        user = User.objects.get(id=user_id)
        if Role.ADMINISTRATOR not in roles:
            _keep_an_administrator(user)
        user.first_name, user.last_name, user.email = name, "", email
        _give(user, roles)
        books.record("staff.changed", user.pk, note=", ".join(sorted(roles)), name=name, email=email)


def set_password(user_id: int, password: str, *, actor: str) -> None:
    """Django ends the sessions that began with the old one."""
    with posting(actor) as books:
        user = User.objects.get(id=user_id)
        user.set_password(password)
        user.save()
        forget_failures(username=user.username)
        books.record("staff.password_set", user.pk)


def unlock(user_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        forget_failures(username=User.objects.get(id=user_id).username)
        books.record("staff.unlocked", user_id)


def reset_second_factor(user_id: int, *, actor: str, keep_session: str | None = None) -> None:
    with posting(actor) as books:
        second_factor.remove(user_id)
        # Whoever has the lost phone may have a session too, and must not be the one to enrol the next.
        _end_sessions(user_id, keep_session)
        books.record("staff.second_factor_reset", user_id)


def deactivate(user_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        user = User.objects.get(id=user_id)
        _keep_an_administrator(user)
        user.is_active = False
        user.set_unusable_password()
        user.save()
        books.record("staff.deactivated", user.pk, ended=_end_every_way_in(books, user))


def reactivate(user_id: int, password: str, *, actor: str) -> None:
    """They start afresh, however they came to be inactive."""
    with posting(actor) as books:
        user = User.objects.get(id=user_id)
        if user.is_active:
            raise Refused(gettext("This person is already active."))
        user.is_active = True
        user.set_password(password)
        user.save()
        forget_failures(username=user.username)
        books.record("staff.reactivated", user.pk, ended=_end_every_way_in(books, user))


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


def _give(user: User, roles: Collection[str]) -> None:
    user.is_superuser = Role.ADMINISTRATOR in roles
    user.save()
    user.groups.set(Group.objects.filter(name__in=roles))
    user.user_permissions.clear()


def _keep_an_administrator(leaving: User) -> None:
    if [user.pk for user in administrators()] == [leaving.pk]:
        raise Refused(gettext("This is the only administrator. Make someone else one first."))


def _end_every_way_in(books: Posting, user: User) -> dict[str, int]:
    """Revoke their tokens and delete whatever else is personal. Return how many rows of each kind ended."""
    _end_sessions(user.pk)
    ended = {Token._meta.label: Token.objects.filter(owner=user, revoked_at=None).update(revoked_at=books.now)}
    for model in apps.get_models():
        if (link := personal_link(model)) and model is not LogEntry:
            ended |= model._default_manager.filter(**{link: user}).delete()[1]
    return ended


def _end_sessions(user_id: int, keep: str | None = None) -> None:
    theirs = [row.pk for row in Session.objects.all() if row.get_decoded().get(SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=set(theirs) - {keep}).delete()
