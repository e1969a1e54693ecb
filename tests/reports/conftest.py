import pytest

from tests.reports.quarter import live_through


@pytest.fixture
def quarter(books, clock):
    live_through(clock)
