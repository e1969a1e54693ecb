import pytest

from agents.preflight.reading import read_document


@pytest.fixture
def quick_reader(monkeypatch):
    """The same rules, without starting a process for each file."""
    monkeypatch.setattr("agents.preflight.papers.read_apart", lambda data, kind: read_document(data, kind=kind))
