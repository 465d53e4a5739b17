import os
import re
import subprocess
import sys

import maycrawl
from maycrawl._service.problems import PROBLEMS
from maycrawl_api.http.openapi import document
from serve import Gateway
from tests.support.data import ROOT, WORDPRESS
from tests.support.site import reply, running

# Most random strings are no address and no crawler's name, which a schema cannot say.
CONFIG = """
[checks.negative_data_rejection]
expected-statuses = [400, 404, 405, 413, 414, 422]

[checks.positive_data_acceptance]
expected-statuses = ["2xx", "400", "422"]

# The document lists only the JSON form of these bodies, but any other body is the file itself.
[[operations]]
include-operation-id = ["checkFile", "auditFile", "fix", "serverRules"]
checks.negative_data_rejection.enabled = false
"""


def test_every_route_is_documented(api):
    documented = {
        (method.upper(), path) for path, methods in document()["paths"].items() for method in methods
    }
    documented |= {("GET", path) for path in document()["x-static-files"]}
    documented.add(tuple(document()["x-mcp"].split()[:2]))
    assert documented == api.handler.routes.keys()


def test_every_parameter_is_documented(api):
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            if operation["parameters"]:
                detail = api.request(method.upper(), f"{path}?unknown=1").json["detail"]
                taken = set(re.search(r"only (.*?)\.", detail)[1].split(", "))
                assert taken - {"policy"} == {parameter["name"] for parameter in operation["parameters"]}


def test_every_error_code_is_documented():
    folders = (ROOT / "functions/api", ROOT / "layers/matcher/maycrawl/_service")
    source = "".join(file.read_text() for folder in folders for file in folder.rglob("*.py"))
    raised = set(re.findall(r'(?:Problem\(|refusal = \(?)\s*"([a-z-]+)"', source))
    # The API never fetches a file in order to diff or fix it, reads no list, and crawls nothing.
    raised |= {error.code for error in maycrawl.MaycrawlError.__subclasses__()} - {
        "blocked",
        "entry-not-read",
        "file-unreadable",
        "interrupted",
    }
    listed = document()["components"]["schemas"]["Problem"]["properties"]["code"]["oneOf"]
    assert raised == PROBLEMS.keys() == {code["const"] for code in listed}


def test_schemathesis(api, site, tmp_path):
    """Whatever address it makes up, the fake network leads to the test's own site."""
    site.pages |= {
        "/robots.txt": reply(WORDPRESS + "Content-Signal: search=yes\n"),
        "/llms.txt": reply("# A\n## B\n- [c](d)"),
    }
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    with running(Gateway(0, api.handler)) as gateway:
        options = f"run {gateway.url}/openapi.json --url {gateway.url} -n 25 --seed 1 --no-color"
        result = subprocess.run(
            [os.path.join(os.path.dirname(sys.executable), "schemathesis"), *options.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"Tested: {sum(map(len, document()['paths'].values()))}" in result.stdout
