from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from recoverflow.access import trail
from recoverflow.management import base


class Command(base.Command, changepassword.Command):
    help = "Set a staff member's password, typed at the terminal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **_: Any) -> None:
        self.stdout.write(str(super().handle(username=username, database="default")))
        trail.record(base.ACTOR, "staff.password_set", User.objects.get(username=username).pk)
