"""Fills the demo's new books and prints the way in. `run_demo` starts it with the demo's settings."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "recoverflow.settings"
django.setup()

from recoverflow.demo.samples import set_up  # noqa: E402

print(set_up(), flush=True)
