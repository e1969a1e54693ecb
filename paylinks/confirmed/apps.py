from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ConfirmedConfig(AppConfig):
    name = "paylinks.confirmed"
    verbose_name = _("Settings")
