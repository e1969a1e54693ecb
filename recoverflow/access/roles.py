"""The four roles, as groups of Django's model permissions. They are derived by rule, so a new model has a safe default.

Whatever no rule gives away is the administrator's alone: other apps, and every permission with a name of its own.
"""

from django.contrib.auth.models import Group, Permission, User
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    VIEWER = "viewer", _("Viewer")
    FINANCE = "finance", _("Finance")
    OPERATOR = "operator", _("Operator")
    ADMINISTRATOR = "administrator", _("Administrator")


DUTIES = {
    Role.VIEWER: _("reads the books, cases and reports"),
    Role.FINANCE: _("imports, claims deposits and directs money"),
    Role.OPERATOR: _("approves mail and works cases"),
    Role.ADMINISTRATOR: _("does everything, and alone manages staff, tokens, webhooks and payment details"),
}

_WORKED_BY = {"ledger": Role.FINANCE, "paylinks": Role.FINANCE, "preflight": Role.FINANCE, "agents": Role.OPERATOR}
_SHARED = {
    # A customer's page is where both of them work.
    "ledger.change_customer",
    "ledger.add_contact",
    "ledger.change_contact",
    "ledger.delete_contact",
    # Anyone who hears from a customer may pass it on, stop contact, or ask for a draft. None of these sends anything.
    "agents.add_reply",
    "agents.add_halt",
    "agents.add_message",
    "agents.add_denyentry",
    "agents.change_alert",
    "agents.change_openalert",
    # Only finance can say that such an invoice was paid long ago.
    "agents.change_latearrival",
}
# Clearing a customer frees both their money and their mail.
_RESERVED = {"agents.delete_denyentry"}
# Whoever makes offers or books them must not also set their size.
_RESERVED |= {f"paylinks.{verb}_policy" for verb in ("add", "change", "delete")}


def personal_link(model: type[models.Model]) -> str:
    """The field that makes a row one person's way in, such as a feed or a Slack identity. It goes when they do."""
    for field in model._meta.concrete_fields:
        if field.related_model is User and field.remote_field and field.remote_field.on_delete is models.CASCADE:
            return field.name
    return ""


def holders(model: type[models.Model], codename: str) -> set[Role]:
    app, verb = model._meta.app_label, codename.removesuffix(f"_{model._meta.model_name}")
    if app not in _WORKED_BY or personal_link(model) or f"{app}.{codename}" in _RESERVED:
        return {Role.ADMINISTRATOR}
    if verb == "view":
        return set(Role)
    if f"{app}.{codename}" in _SHARED:
        return {Role.FINANCE, Role.OPERATOR, Role.ADMINISTRATOR}
    return {_WORKED_BY[app], Role.ADMINISTRATOR} if verb in ("add", "change", "delete") else {Role.ADMINISTRATOR}


def sync() -> None:
    granted: dict[Role, list[Permission]] = {role: [] for role in Role}
    for permission in Permission.objects.select_related("content_type"):
        if model := permission.content_type.model_class():
            for role in holders(model, permission.codename):
                granted[role].append(permission)
    for role, permissions in granted.items():
        Group.objects.get_or_create(name=role.value)[0].permissions.set(permissions)


def roles_of(user: User) -> list[Role]:
    names = {group.name for group in user.groups.all()} | ({Role.ADMINISTRATOR.value} if user.is_superuser else set())
    return [role for role in Role if role in names]


def administrators() -> models.QuerySet[User]:
    either = models.Q(is_superuser=True) | models.Q(groups__name=Role.ADMINISTRATOR)
    return User.objects.filter(either, is_active=True, is_staff=True).distinct()
