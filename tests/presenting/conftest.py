import pytest


@pytest.fixture(autouse=True)
def fonts(qapp):
    """Qt sets no text without an application."""
