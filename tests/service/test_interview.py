import io

import pytest

from ledger.errors import Refused
from recoverflow.interview import ask_for_methods


def test_ending_the_input_halfway_is_a_clear_error_and_saves_nothing(monkeypatch, settings, tmp_path):
    settings.PAYMENT_METHODS_FILE = tmp_path / "payment_methods.json"
    monkeypatch.setattr("sys.stdin", io.StringIO("Jade Valley Tools\n"))
    with pytest.raises(Refused, match="not finished"):
        ask_for_methods(live=False)
    assert not settings.PAYMENT_METHODS_FILE.exists()
