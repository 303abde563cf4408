"""Generated requests, valid and not, to every operation in the OpenAPI document."""

import shutil

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.running import SOAK
from tests.turnwright.web.service import running

CHECKS = (not_a_server_error, content_type_conformance, response_schema_conformance)
SETTINGS = hypothesis.settings(
    max_examples=50 if SOAK else 3,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
)


@pytest.mark.soak
def test_no_request_causes_a_server_error(stock, runs, tmp_path):
    shutil.copytree(stock[0].path, tmp_path / "store")
    # Made-up ids find nothing, so half of the requests name what is there.
    real = {"run": runs["compare"], "session": f"{runs['odd']}-0"}
    real |= {"section": "damage", "chart": "hits"}
    statuses = set()

    def try_out(operation, mode):
        @SETTINGS
        @hypothesis.given(operation.as_strategy(mode))
        def attempt(case):
            made_up = dict(case.path_parameters or {})
            named = {key: real.get(key, value) for key, value in made_up.items()}
            for parameters in [made_up] if named == made_up else [made_up, named]:
                case.path_parameters = parameters
                statuses.add(case.call_and_validate(checks=CHECKS, timeout=120).status_code)

        attempt()

    with running(tmp_path / "store") as service:
        schema = schemathesis.openapi.from_url(f"{service.url}/api/openapi.json")
        for operation in (found.ok() for found in schema.get_all_operations()):
            try_out(operation, GenerationMode.POSITIVE)
            if operation.query or operation.body:
                try_out(operation, GenerationMode.NEGATIVE)
    assert {200, 400, 404} <= statuses
