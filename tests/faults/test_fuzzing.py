"""Any input gives a result or a clear refusal. FUZZ_EXAMPLES makes the search longer."""

import os
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger.errors import Refused
from ledger.imports.reading.invoices import read_invoices
from tests.faults.parsers import PARSERS, check_workbook, workbook_parts
from tests.support.services import HEADER, ROW

searching = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 200)), suppress_health_check=list(HealthCheck))

AWKWARD = [
    *(
        "",
        "0",
        "-0",
        "00",
        "13",
        "99",
        "0000",
        "9999",
        "1e9",
        "1e999",
        "NaN",
        "inf",
        "0.0000001",
        "9" * 19,
        "9" * 5_000,
    ),
    *("²", "٣", "１", "Ⅷ", "½", "İ", "ß", "\u202e", "\ufeff", "\u2028", "\x85", "\0", "\r", "\n", "\t", "\x1b"),
    *(
        '"',
        "'",
        ",",
        ";",
        ".",
        "-",
        "(",
        "/",
        "//",
        ":",
        "?",
        "<",
        ">",
        "</",
        "&",
        "&#0;",
        "&#xD800;",
        "<![",
        "<!--",
        "=",
    ),
    *("0001-01-01", "9999-12-31", "02/30/2026", "JPY", "XXX", "CR", "DR", "Total"),
]
noise = st.sampled_from(AWKWARD).map(str.encode) | st.text(max_size=4).map(str.encode) | st.binary(max_size=4)


@st.composite
def damaged(draw, good):
    """Words, numbers and marks are replaced, added to, moved, repeated or cut off."""
    pieces = re.findall(rb"[0-9]+|[A-Za-z\x80-\xff]+|.", good, re.DOTALL)
    place = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 4))):
        at, other = place.randrange(len(pieces)), place.randrange(len(pieces))
        span, piece, new = place.randint(1, 30), pieces[at], draw(noise)
        replacements = [[new], [new], [piece, new], [pieces[other]], [piece, *pieces[other : other + span]]]
        if place.random() < 0.15:
            pieces[at : at + place.choice([span, len(pieces)])] = [b""]
        else:
            pieces[at : at + 1] = place.choice(replacements)
    return b"".join(pieces)


@pytest.mark.parametrize("parser", PARSERS)
@searching
@given(data=st.data())
def test_damaged_input_gives_a_result_or_a_clear_refusal(parser, data):
    check, samples = PARSERS[parser]
    check(data.draw(st.sampled_from(samples).flatmap(damaged)))


@pytest.mark.parametrize("parser", PARSERS)
@given(pieces=st.lists(noise, max_size=40))
def test_noise_gives_a_result_or_a_clear_refusal(parser, pieces):
    PARSERS[parser][0](b"".join(pieces))


@searching
@given(data=st.data())
def test_a_workbook_with_a_damaged_part_gives_a_result_or_a_clear_refusal(data):
    parts = workbook_parts()
    name = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 8 + sorted(parts)))
    check_workbook(parts | {name: data.draw(damaged(parts[name]))})


@pytest.mark.parametrize("filler", " -,T_")
def test_a_date_cell_of_great_length_is_refused(filler):
    """Searching it for a time of day would take minutes."""
    with pytest.raises(Refused):
        read_invoices((HEADER + ROW.replace("2026-01-05", f'"2026{filler * 120_000}5"')).encode())
