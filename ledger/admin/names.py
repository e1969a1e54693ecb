"""Makes the names of models and fields follow the reader's language, with no mark on each and no migration."""

from django.apps import apps
from django.utils.translation import gettext_lazy

from ledger.languages import PACKAGES, in_english


def translate_names() -> None:
    # Migrations read what a model declared, which Django keeps apart from these attributes.
    for config in apps.get_app_configs():
        if not config.name.startswith(PACKAGES):
            continue
        metas = [model._meta for model in config.get_models()]
        fields = [field for meta in metas for field in (*meta.fields, *meta.many_to_many)]
        for named in (config, *metas, *fields):
            for attribute in ("verbose_name", "verbose_name_plural"):
                if (name := getattr(named, attribute, None)) is not None:
                    with in_english():
                        setattr(named, attribute, gettext_lazy(str(name)))
