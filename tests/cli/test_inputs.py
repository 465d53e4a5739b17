"""Small logs, exports, sitemaps and pages, modelled on real ones. Their results are model-labelled."""

import base64
import json
import shlex

import pytest

from tests.support.data import ROOT
from tests.support.site import reply

CASES = json.loads((ROOT / "tests/data/inputs.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_inputs_as_people_have_them(case, cli, site, tmp_path):
    for name, content in case.get("files", {}).items():
        data = content.encode() if isinstance(content, str) else base64.b64decode(content["base64"])
        (tmp_path / name).write_bytes(data)
    for path, page in case.get("served", {}).items():
        site.pages[path] = reply(page["body"].replace("SITE", site.url), page["status"], **page["headers"])
    words = [word.replace("SITE", site.url) for word in case["command"]]
    status, out, err = cli(shlex.join(words) + " --allow-private" * ("served" in case))
    assert status in (case["status"] if isinstance(case["status"], list) else [case["status"]]), out + err
    assert [word for word in case["says"] if word not in out + err] == [], out + err
