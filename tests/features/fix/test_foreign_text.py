"""Text that is not the owner's file: a CDN's lines, a template, a program."""

import pytest

import maycrawl
from tests.support.data import real_files
from tests.support.doubts import CLOSED, codes
from tests.support.site import reply

STAR = "User-agent: *\n"
SWITCHES = {"Managed content": "managed robots.txt", "Bot Preference Sync": "Bot Preference Sync"}
NEXT_JS = (
    "export default function robots() {\n  return {\n    rules: {\n      disallow: '/',\n    },\n  }\n}\n"
)
BUILDERS = {
    "robots.ts": (NEXT_JS, "a program"),
    "robots.js": ("module.exports = {\n  policy: [{ userAgent: '*' }],\n};\n", "a program"),
    "views.py": ('def robots(request):\n    return """\nUser-agent: *\nAllow: /\n"""\n', "a program"),
    "velocity.txt": ("User-agent: *\n#if($staging)\nDisallow: /\n#end\n", "a template"),
    "variable.txt": ("User-agent: *\nDisallow: $CLOSED_PATH\n", "a template"),
    "map.yaml": ("apiVersion: v1\ndata:\n  robots.txt: |\n    User-agent: *\n    Allow: /\n", "a program"),
    "robots.txt": ("User-agent: *\n{% if staging %}\nDisallow: /\n{% endif %}\n", "a template"),
}


def behind_cloudflare(own, feature="Managed content"):
    return (
        "# As a condition of accessing this website, you agree to these signals.\n\n"
        f"# BEGIN Cloudflare {feature}\n\nUser-Agent: *\nContent-signal: search=yes,ai-train=no\nAllow: /\n\n"
        f"User-agent: GPTBot\nDisallow: /\n\n# END Cloudflare {feature.title()}\n\n{own}"
    )


@pytest.mark.parametrize("feature", SWITCHES)
@pytest.mark.parametrize("own", [CLOSED, "", "\ufeffUser-agent: GPTBot\r\nAllow: /a\r\n"])
def test_cloudflares_lines_are_left_out_and_not_relied_on(feature, own):
    result = maycrawl.fix(behind_cloudflare(own, feature), "CCBot")
    assert (result.data, result.doubts) == (maycrawl.fix(own, "CCBot").data, ())
    assert any(
        f"Cloudflare's {SWITCHES[feature]}" in note and "Only they block GPTBot" in note
        for note in result.notes
    )
    assert maycrawl.parse(behind_cloudflare(result.text, feature)).policy == result.policy


@pytest.mark.parametrize("feature", SWITCHES)
@pytest.mark.parametrize(
    ("wish", "effect"),
    [
        ({"allow": "GPTBot"}, "keep out GPTBot"),
        ({"allow": "CCBot"}, "use to CCBot"),
        ({"block": "*"}, "let in"),
        ({"signal": "ai-train=yes"}, "say ai-train=no"),
    ],
)
def test_a_wish_that_they_defeat_is_a_doubt_that_names_the_switch(feature, wish, effect):
    result = maycrawl.fix(behind_cloudflare(CLOSED, feature), **wish)
    assert (codes(result), result.status) == (["cdn-overrides"], 3)
    assert effect in result.doubts[0].message
    assert f"Turn off its {SWITCHES[feature]}" in result.doubts[0].message


def test_a_live_site_behind_cloudflare_passes_the_check(cli, site):
    site.pages["/robots.txt"] = reply(behind_cloudflare(maycrawl.fix(CLOSED, "ai-training").text))
    assert cli(f"fix {site.url} --check --allow-private")[:2] == (0, "")
    assert "policy-" not in cli(f"lint {site.url} --allow-private")[1]


def test_a_marker_of_cloudflares_without_an_end_swallows_no_own_line():
    with pytest.raises(maycrawl.FixRefused, match="line 1 has no END"):
        maycrawl.fix(f"# BEGIN Cloudflare Managed content\n{CLOSED}", "GPTBot")


@pytest.mark.parametrize("name", BUILDERS)
def test_what_builds_the_file_is_never_edited_and_meets_no_expectation(cli, file, api, name):
    text, what = BUILDERS[name]
    (file.parent / name).write_text(text)
    status, out, err = cli(f"fix {name} --block GPTBot --write")
    assert (status, out, (file.parent / name).read_text()) == (3, "", text)
    assert (what in err, err.endswith("\n\nUser-agent: GPTBot\nDisallow: /\n")) == (True, True)
    assert (
        api.post("/v1/fix", text, block="GPTBot").json["detail"].endswith("\nUser-agent: GPTBot\nDisallow: /")
    )
    assert (cli(f"fix {name} --repair all --write")[0], (file.parent / name).read_text()) == (3, text)
    for wanted in ("let-in", "blocked"):
        audit = maycrawl.audit(text, expect=f"Googlebot={wanted}")
        assert (audit.status, [one.found for one in audit.missed], codes(audit)) == (
            3,
            ["unknown"],
            ["template"],
        )


def test_a_programs_name_is_enough(cli, file):
    assert cli("fix ./robots.ts --block GPTBot --write")[0] == 3
    assert list(file.parent.iterdir()) == [file]


def test_no_real_file_is_taken_for_a_program():
    assert [name for name, data in real_files().items() if "template" in codes(maycrawl.parse(data))] == []


def test_rich_text_is_named_and_not_repaired():
    text = "{\\rtf1\\ansi\n\\f0 User-agent: *\\\nDisallow: /\\\n}"
    assert [(one.code, one.edit) for one in maycrawl.lint(text)] == [("rich-text", None)]
    with pytest.raises(maycrawl.FixRefused, match="rich text"):
        maycrawl.fix(text, repair="all")


@pytest.mark.parametrize(
    "tags",
    [
        ("{{ if hugo.IsProduction }}", "{{- end }}"),
        ("{% if site.live %}", "{% endif %}"),
        ("<% if Rails.env.production? %>", "<% end %>"),
        ("<?php if ($live): ?>", "<?php endif ?>"),
    ],
)
def test_a_template_is_left_alone(tags):
    text = f"{STAR}{tags[0]}\nDisallow: a\n{tags[1]}\n"
    result = maycrawl.fix(text, repair="all")
    assert (result.text, result.status, "built file" in result.doubts[0].message) == (text, 3, True)
    assert [(one.code, one.line, one.edit) for one in maycrawl.lint(text)] == [("template", 2, None)]


def test_a_tag_that_cannot_change_a_rule_makes_no_template():
    text = f"{STAR}Disallow: /{{{{id}}}}\nSitemap: {{{{ site.url }}}}/map.xml\n"
    assert (maycrawl.lint(text).status, maycrawl.fix(text, repair="all").text) == (0, text)


def test_shopifys_template_has_no_directive_and_is_known_all_the_same():
    template = "{% for group in robots.default_groups %}\n  {{- group.user_agent }}\n{% endfor %}"
    with pytest.raises(maycrawl.FixRefused, match=r"(?s)is a template.*User-agent: GPTBot"):
        maycrawl.fix(template, "GPTBot")
