import pytest

from ledger.imports.reading.records import Ambiguous
from ledger.imports.reading.text import decode


def statement(name, earlier_lines=0):
    return "Date,Payer,Amount\n" + "2027-01-01,Acme,5.00\n" * earlier_lines + f"2027-01-02,{name},10.00\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Sisään Oy", "ÄÖÜ", "Søren Ærø", "Müller GmbH", "Peña", "São João", "Pérez SA"])
def test_one_accented_name_in_a_short_file_survives(name, encoding):
    assert decode(statement(name).encode(encoding), None)[0] == statement(name)


@pytest.mark.parametrize("earlier_lines", [0, 20_000])
@pytest.mark.parametrize(("name", "encoding"), [("大同貿易", "cp950"), ("大同貿易", "utf-8"), ("Peña", "cp1252")])
def test_the_only_name_beyond_ascii_may_be_on_the_last_line(name, encoding, earlier_lines):
    text = statement(name, earlier_lines)
    assert decode(text.encode(encoding), None)[0] == text


def test_bytes_that_read_as_well_either_way_are_asked_about():
    data = statement("Ångström").encode("cp1252")
    with pytest.raises(Ambiguous, match=r"Windows-1252 or Big5.*--encoding") as doubt:
        decode(data, None)
    assert doubt.value.option == "encoding"
    assert decode(data, "cp1252") == (statement("Ångström"), [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("declared", ["UTF-8", "ISO-8859-1", "windows-1252"])
def test_a_file_saved_again_under_its_old_declaration_is_read(declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?><Document><Nm>Müller GmbH</Nm></Document>'
    assert decode(text.encode(encoding), None)[0] == text
