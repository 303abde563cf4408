import pytest

from tests.turnwright.web.every_page.site import stocked_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with stocked_site(tmp_path_factory.mktemp("site")) as stocked:
        yield stocked
