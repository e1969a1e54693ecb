"""Who is asking, whether they may, and how often."""

from typing import Any, cast

from django.contrib.auth.models import User
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from ledger import clock
from recoverflow.api import tokens, usage
from recoverflow.api.models import Token
from recoverflow.api.scopes import allows


def token_of(request: Request) -> Token:
    return cast(Token, request.auth)


class BearerToken(BaseAuthentication):
    """Nothing is cached, so a revocation, a deactivation or a change of role holds from the next request."""

    def authenticate(self, request: Request) -> tuple[User, Token]:
        scheme, _, text = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send a token in the header `Authorization: Bearer rf_...`.")
        if (token := tokens.find(text.strip())) is None:
            raise AuthenticationFailed("There is no such token.")
        if reason := tokens.why_stopped(token, clock.today()):
            raise AuthenticationFailed(f"This token no longer works: {reason.lower()}.")
        return token.owner, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method not in view.allowed_methods:
            return True  # the view answers 405
        token, scope = token_of(request), getattr(view, str(request.method).lower()).scope
        if scope not in token.scopes:
            raise PermissionDenied(f"This token lacks the scope {scope}.")
        if not allows(token.owner, scope):
            raise PermissionDenied(f"This token's owner lacks the permissions that {scope} needs.")
        return True


class PerToken(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        self.seconds = usage.spend(token_of(request), clock.now())
        return not self.seconds

    def wait(self) -> float:
        return self.seconds
