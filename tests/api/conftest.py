import pytest

from tests.api.program import Program, person


@pytest.fixture
def api(books):
    return Program(person())


@pytest.fixture
def committed_api(committed_books):
    return Program(person())
