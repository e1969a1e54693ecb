import pytest

from paylinks.policy import set_policy
from tests.collections.conftest import firm  # noqa: F401
from tests.stripe.conftest import account  # noqa: F401


@pytest.fixture
def policy(firm):  # noqa: F811
    """Everything on, with the usual figures: 2% up to $500 for seven days, and up to six instalments of $500."""
    set_policy(dict.fromkeys(["discounts", "plans", "checkout_help", "survey"], True), actor="admin")
