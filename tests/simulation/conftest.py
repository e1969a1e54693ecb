import pytest

# So that a failed comparison shows both sides.
pytest.register_assert_rewrite(
    *(f"tests.simulation.{part}_part" for part in ("ledger", "collections", "offers", "month_end")),
    "tests.simulation.ledger_checks",
)
