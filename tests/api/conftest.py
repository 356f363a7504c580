import pytest
from rest_framework.test import APIClient

from club.services.credentials import make_token


@pytest.fixture
def api(club):
    """`api(user)` is a client that sends that account's token, or none for None."""

    def client(account):
        token = account and make_token(account, days=1)
        return APIClient(headers={"Authorization": f"Token {token}"} if account else {})

    return client


@pytest.fixture
def scene(busy_realm):
    return busy_realm
