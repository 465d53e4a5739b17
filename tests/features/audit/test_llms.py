"""The outline of a site's llms.txt."""

import pytest

from tests.support.site import redirect, reply


def test_llms_txt_behind_a_redirect_and_beside_a_failure(api, site):
    site.pages |= {
        "/robots.txt": reply(status=503),
        "/llms.txt": redirect("https://other.test/docs/llms.txt"),
        "/docs/llms.txt": reply("# T\n## S\n- [a](a.md)\n"),
        "b.site.test/llms.txt": redirect("/docs/index.md"),
        "/docs/index.md": reply("# T\n"),
    }
    assert (
        api.get("/v1/audit", url="site.test").json["llms"]["sections"][0]["links"][0]["href"]
        == "https://other.test/docs/a.md"
    )
    withheld = api.get("/v1/audit", url="b.site.test").json["llms"]
    assert (withheld["text"], "withheld" in withheld["problem"]) == (None, True)


@pytest.mark.parametrize("body", ["Page not found", '{"error": 404}', "# 404 Not Found\n"])
def test_a_200_that_is_no_llms_txt(api, site, body):
    site.pages["/llms.txt"] = reply(body)
    assert api.get("/v1/audit", url="site.test").json["llms"]["state"] == "missing"
