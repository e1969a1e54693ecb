"""None of these asks that every message be translated: one that is not shows in English."""

import io
import re

import pytest
from babel.messages.mofile import read_mo

from ledger.languages import catalogue_of
from recoverflow.locale import catalogue
from recoverflow.locale.extraction import Wanted, wanted

_PLACEHOLDER = re.compile(r"%\(\w+\)[a-z]|%%|\{\w+|</?\w+[^>]*>")


@pytest.fixture(scope="module")
def chinese():
    return catalogue.read("zh-hant")


def test_the_compiled_catalogue_is_the_written_one(chinese):
    def messages(compiled):
        return [(m.context, m.id, m.string) for m in read_mo(io.BytesIO(compiled)) if m.id]

    committed = catalogue_of("zh-hant", "mo").read_bytes()
    assert messages(committed) == messages(catalogue.compiled(chinese)), "Run `make translations`."


def test_each_translation_keeps_its_placeholders_and_markup(chinese):
    pairs = [(m.id[-1], m.string[0]) if m.pluralizable else (m.id, m.string) for m in chinese if m.id]
    assert len(pairs) > 1_000
    marks = _PLACEHOLDER.findall
    assert [english for english, said in pairs if said and set(marks(english)) != set(marks(said))] == []


def test_marks_and_sentences_are_found_in_code_and_templates():
    found = {message for message, _ in wanted()}
    assert found >= {
        Wanted("Record a payment"),
        Wanted("The claim queue is empty"),
        Wanted("{0} has {1} outstanding, so it cannot take {2}."),
        Wanted("voided", "part"),
    }
