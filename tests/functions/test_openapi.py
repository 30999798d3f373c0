import json
import re
from copy import deepcopy

import pytest

from functions.openapi import current, removed, write
from functions.web.reference import DOCUMENT

COMMITTED = json.loads(DOCUMENT.read_bytes())


def test_the_committed_document_is_current_and_nothing_in_it_has_gone():
    document = current()
    assert removed(COMMITTED, document) == []
    is_current = json.loads(json.dumps(document)) == COMMITTED
    assert is_current, "Run make openapi."


def test_a_removed_route_field_or_choice_is_noticed_and_an_added_one_is_not():
    less = deepcopy(COMMITTED)
    del less["paths"]["/v1/sales/{sale_id}"]["delete"]
    del less["components"]["schemas"]["NewSale"]["properties"]["amount"]
    less["components"]["schemas"]["NewSession"]["properties"]["type"]["enum"].remove("advisor")
    assert set(removed(COMMITTED, less)) >= {
        "DELETE /v1/sales/{sale_id}",
        "POST /v1/sales request .amount",
        "POST /v1/advisor/sessions request .type=advisor",
    }
    assert removed(less, COMMITTED) == []


def test_a_document_that_would_lose_a_route_is_not_written(tmp_path):
    more = json.dumps(COMMITTED | {"paths": {"/v1/old": COMMITTED["paths"]["/health"]}})
    (path := tmp_path / "openapi.json").write_text(more)
    with pytest.raises(SystemExit, match="GET /v1/old"):
        write(path)
    assert path.read_text() == more


def test_the_reference_shows_every_route_and_loads_nothing_from_elsewhere(product):
    page = product.http.get("/docs").text
    assert [path for path in COMMITTED["paths"] if path not in page] == []
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)
    assert product.http.get("/openapi.json").json() == COMMITTED
