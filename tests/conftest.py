import pytest
from hypothesis import HealthCheck, settings

from remi import i18n

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english():
    yield
    i18n.use("en")
