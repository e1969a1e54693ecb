from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as _registers_them  # noqa: F401
from django.contrib.auth.models import Group, User
from django.utils.translation import gettext_lazy
from django_otp.plugins.otp_static import admin as _static  # noqa: F401
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp import admin as _totp  # noqa: F401
from django_otp.plugins.otp_totp.models import TOTPDevice

from paylinks.confirmed.models import PaymentDetails
from recoverflow.access.details_admin import PaymentDetailsAdmin
from recoverflow.access.staff_admin import StaffAdmin

# The libraries' own pages would let one person read another's second factor, and edit roles that `init` derives.
admin.site.unregister([User, Group, StaticDevice, TOTPDevice])
admin.site.register(User, StaffAdmin)
admin.site.register(PaymentDetails, PaymentDetailsAdmin)
# For the breadcrumbs, which then agree with the sidebar.
apps.get_app_config("auth").verbose_name = gettext_lazy("Settings")
