"""A password alone opens nothing while a second factor is owed."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from recoverflow.access import second_factor

_ON_THE_WAY_IN = ("admin:login", "admin:logout", "second_factor", "set_language")


def owes_a_code(user: Any) -> bool:
    return user.is_authenticated and not user.is_verified() and second_factor.is_required(user)


def require_second_factor(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if not request.path_info.startswith("/admin/"):
            # Lazily, so that a paylink costs no look at the session.
            request.user = SimpleLazyObject(lambda: AnonymousUser() if owes_a_code(user) else user)  # type: ignore[assignment]
        elif owes_a_code(user) and request.path not in map(reverse, _ON_THE_WAY_IN):
            return redirect_to_login(request.get_full_path(), reverse("second_factor"))
        return get_response(request)

    return middleware
