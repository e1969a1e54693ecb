from django.contrib.auth.apps import AuthConfig
from django.utils.translation import gettext_lazy as _


class StaffConfig(AuthConfig):
    """Django's own app, under the heading that the sidebar gives it."""

    verbose_name = _("Settings")
