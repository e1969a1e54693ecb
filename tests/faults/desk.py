"""The process in which `staff` runs. The test's own process is bound to other settings and another database."""

import os

import django
from django.db import connection
from django.utils.module_loading import import_string


def sit_down(environment):
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="recoverflow.settings")
    django.setup()
    import_string("recoverflow.installation.check_ready")()
    connection.close()


def do(name, *arguments):
    try:
        return import_string(f"tests.faults.staff.{name}")(*arguments)
    finally:
        connection.close()
