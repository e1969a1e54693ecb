from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

# Makes ours the Celery app through which requests nudge the worker.
import recoverflow.celery  # noqa: F401
from recoverflow.access import views as access
from recoverflow.demo import time_travel
from recoverflow.operations.health import health
from recoverflow.sandbox import views as sandbox

admin.autodiscover()

urlpatterns = [
    path("", include("paylinks.urls")),
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/language/", set_language, name="set_language"),
    path("admin/login/", access.sign_in),
    path("admin/logout/", access.sign_out),
    path("admin/two-factor/", admin.site.admin_view(access.two_factor), name="second_factor"),
    path("admin/", admin.site.urls),
    path("health/", health),
    path("sandbox/pay/", sandbox.pay),
    path("sandbox/clock/", admin.site.admin_view(time_travel.forward), name="move_clock"),
    path("api/", include("recoverflow.api.urls")),
    path("", include("agents.preflight.urls")),
    path("", include("agents.urls")),
]
