import pytest

from ledger.imports.reading.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Sisään Oy", "ÄÖÜ", "Søren Ærø", "Müller GmbH"])
def test_one_accented_name_in_a_short_file_survives(name, encoding):
    text = f"Date,Payer,Amount\n2027-01-02,{name},10.00\n"
    assert decode(text.encode(encoding), None)[0] == text
