from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

# Makes ours the Celery app through which requests nudge the worker.
import recoverflow.celery  # noqa: F401
from recoverflow.demo import time_travel
from recoverflow.sandbox import views as sandbox

admin.autodiscover()

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("sandbox/pay/", sandbox.pay),
    path("sandbox/clock/", admin.site.admin_view(time_travel.forward), name="move_clock"),
    path("api/", include("recoverflow.api.urls")),
    path("", include("agents.preflight.urls")),
    path("", include("agents.urls")),
    path("", include("paylinks.urls")),
]
