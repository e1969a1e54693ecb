"""Brings each catalogue up to date with the code, and compiles it."""

from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from ledger.languages import catalogue_of
from recoverflow.locale.extraction import wanted


def read(language: str) -> Catalog:
    with catalogue_of(language, "po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    out = BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def update(language: str) -> int:
    """Add the new messages, drop those no longer used, and return how many have no translation."""
    used, catalogue = Catalog(), read(language)
    for (english, context), place in wanted():
        used.add(english, locations=[(place, 0)], context=context)
    catalogue.update(used, no_fuzzy_matching=True, update_creation_date=False)
    with catalogue_of(language, "po").open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    catalogue_of(language, "mo").write_bytes(compiled(read(language)))
    return sum(not any(message.string or "") for message in catalogue if message.id)
