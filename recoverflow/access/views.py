"""Signing in and out, and each person's own second factor."""

from base64 import b32encode
from typing import Any

import django_otp
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django_otp.models import Device
from django_otp.plugins.otp_totp.models import default_key

from ledger.errors import Refused
from ledger.languages import translated
from recoverflow.access import second_factor, staff, trail
from recoverflow.access.gate import owes_a_code
from recoverflow.access.lockout import is_locked_out

# In the session: the key of the app being set up, so that only this browser ever sees it.
_NEW_KEY = "second_factor_key"


def code_field() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=_("Code from your authenticator app"), max_length=20, widget=widget)


class CodeForm(forms.Form):
    code = code_field()

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.fields["code"].widget.attrs["autofocus"] = True


def sign_in(request: HttpRequest) -> HttpResponse:
    typed = User.normalize_username(request.POST.get("username", "").replace("\0", "").strip())
    # An unknown name is not recorded, since it is often a password typed in the wrong box.
    user = User.objects.filter(username=typed).first() if typed else None
    was_locked_out = user and is_locked_out(typed)
    response: HttpResponse = admin.site.login(request)
    if user and response.status_code == 302:
        step = "staff.password_accepted" if second_factor.is_required(user) else "staff.signed_in"
        trail.record(typed, step, user.pk)
    elif user and not was_locked_out and getattr(request, "axes_failures_since_start", None):
        trail.record("sign-in page", "staff.locked_out" if is_locked_out(typed) else "staff.password_refused", user.pk)
    return response


def locked_out(request: HttpRequest, response: HttpResponse | None = None, credentials: Any = None) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    page = _page(request, "locked_out", gettext("Too many wrong passwords"), minutes=minutes)
    page.status_code = 429
    return page.render()


def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and isinstance(request.user, User):
        trail.record(request.user.username, "staff.signed_out", request.user.pk)
    response: HttpResponse = admin.site.logout(request)
    return redirect("admin:login") if request.method == "POST" else response


@never_cache
def two_factor(request: HttpRequest) -> HttpResponse:
    user, form = request.user, CodeForm(request)
    assert isinstance(user, User)
    if not second_factor.is_enrolled(user):
        return _enrol(request, user, form)
    signing_in = owes_a_code(user)
    if form.is_valid():
        try:
            device = second_factor.check(user, form.cleaned_data["code"])
        except Refused as refusal:
            form.add_error(None, translated(refusal))
        else:
            return _let_in(request, user, device) if signing_in else _manage(request, user)
    title, template = gettext("Two-factor sign-in"), "code" if signing_in else "manage"
    return _page(request, template, title, form=form, left=second_factor.codes_left(user))


def _enrol(request: HttpRequest, user: User, form: CodeForm) -> HttpResponse:
    import segno

    key = request.session.setdefault(_NEW_KEY, default_key())
    if form.is_valid():
        try:
            device, codes = second_factor.enrol(user, key, form.cleaned_data["code"])
        except Refused as refusal:
            form.add_error(None, translated(refusal))
        else:
            del request.session[_NEW_KEY]
            _let_in(request, user, device)
            return _codes(request, codes)
    app = second_factor.unsaved_app(user, key)
    letters = b32encode(app.bin_key).decode()
    return _page(
        request,
        "enrol",
        gettext("Set up two-factor sign-in"),
        form=form,
        required=second_factor.is_required(user),
        qr=segno.make(app.config_url).svg_data_uri(scale=4, light="white"),
        key=" ".join(letters[start : start + 4] for start in range(0, len(letters), 4)),
    )


def _let_in(request: HttpRequest, user: User, device: Device) -> HttpResponse:
    if owes_a_code(user):
        trail.record(user.username, "staff.signed_in", user.pk, note=device.name)
    request.session.cycle_key()
    django_otp.login(request, device)
    return redirect(_onward(request))


def _manage(request: HttpRequest, user: User) -> HttpResponse:
    if "move" not in request.POST:
        return _codes(request, second_factor.replace_codes(user))
    staff.reset_second_factor(user.pk, actor=user.username, keep_session=request.session.session_key)
    return redirect("second_factor")


def _codes(request: HttpRequest, codes: list[str]) -> HttpResponse:
    return _page(request, "codes", gettext("Your recovery codes"), codes=codes, onward=_onward(request))


def _onward(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if safe else reverse("admin:index")


def _page(request: HttpRequest, name: str, title: str, **context: Any) -> TemplateResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"access/{name}.html", context)
