import secrets
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from ledger.errors import Refused
from recoverflow.access import staff
from recoverflow.management import base


class Command(base.Command):
    help = "Let a member of staff back in: end their lock-out, and reset what they have lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--second-factor", action="store_true", help="forget their app and recovery codes")
        parser.add_argument("--password", action="store_true", help="make a new password and print it")

    def handle(self, *, username: str, second_factor: bool, password: bool, **_: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            raise Refused(f"No active member of staff has the username {username}.")
        staff.unlock(user.pk, actor=base.ACTOR)
        self.stdout.write(f"{username} is not locked out.")
        if second_factor:
            staff.reset_second_factor(user.pk, actor=base.ACTOR)
            self.stdout.write("Their second factor is reset; they set up a new one after signing in.")
        if password:
            staff.set_password(user.pk, new := secrets.token_urlsafe(12), actor=base.ACTOR)
            self.stdout.write(f"Their password is {new} (shown only once).")
