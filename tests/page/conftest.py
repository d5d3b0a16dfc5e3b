import pytest

from tests.support.page_session import Visit


@pytest.fixture
def visit():
    return Visit()
