import pytest

from tests.collections.conftest import firm  # noqa: F401


@pytest.fixture
def mei(staff, settings):
    """An administrator who has chosen Chinese."""
    staff.cookies[settings.LANGUAGE_COOKIE_NAME] = "zh-hant"
    return staff
