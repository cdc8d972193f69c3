import httpx
import pytest

from tests.web.scripted import Scripted, serving


@pytest.fixture(scope="session")
def corrector():
    return Scripted()


@pytest.fixture(scope="session")
def url(corrector):
    with serving(corrector, characters=2000, upload_megabytes=1) as url:
        yield url


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client
