import json
from datetime import date

import jsonschema
import pytest

import maycrawl
from maycrawl._catalog import PURPOSES, TOKEN, by_token, other_names
from maycrawl_api.http.openapi.schemas import SCHEMAS
from tests.support.data import ROOT

ROWS = json.loads((ROOT / "layers/matcher/maycrawl/_catalog/crawlers.json").read_bytes())


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["token"])
def test_each_row_keeps_to_the_schema(row):
    jsonschema.validate(row, SCHEMAS["Crawler"] | {"additionalProperties": False})
    assert TOKEN.fullmatch(row["token"])
    assert row["source_url"].startswith(("https://", "http://"))
    assert row["dialect"] == {"Google": "google", "Yandex": "yandex"}.get(row["operator"], "rfc9309")
    assert date.fromisoformat(row["checked"]) >= date.fromisoformat(row["copy_date"] or row["checked"])
    assert all(token.lower() in by_token() | other_names() for token in row["fallback_tokens"])


def test_names_are_unique_and_unconfirmed_ones_get_no_row():
    assert len(by_token()) == len(ROWS) == len(maycrawl.crawlers())
    assert not by_token().keys() & (other_names().keys() | PURPOSES.keys())


def test_only_unconfirmed_names_have_a_likely_purpose():
    for other in other_names().values():
        assert (other.likely_purpose in PURPOSES) == (other.status == "unconfirmed")
