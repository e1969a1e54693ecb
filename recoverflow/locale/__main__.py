import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recoverflow.settings")
django.setup()

from recoverflow.locale import catalogue  # noqa: E402

for language, name in settings.LANGUAGES:
    if language != settings.LANGUAGE_CODE:
        print(f"{name}: {catalogue.update(language)} messages have no translation, and show in English.")
