"""Files that the browser tests share, and the steps that most of them take."""

from playwright.sync_api import expect

import maycrawl
from tests.support.data import WORDPRESS
from tests.support.site import reply

BLOCK_TRAINING = "Block AI training, keep search"
NEW = maycrawl.fix(WORDPRESS, "ai-training").text
LATER = WORDPRESS.replace("Allow:", "Disallow: /new/\nAllow:")

ROBOTS = """\
User-agent: *
Disallow: /admin/
Allow: /
Content-Signal: ai-train=no
Content-Usage: /open/ train-ai=y

User-agent: GPTBot
User-agent: CCBot
Disallow: /

User-agent: Foo
Disalow: /typo
Disallow: /foo
Sitemap: https://site.test/map.xml
"""
FAULTY = "User-agent: *\nDisallow: admin/\n"
MENDED = maycrawl.fix(FAULTY.replace("admin", "/admin"), "ai-training").text
LLMS = "# Shop\n\n> Hats.\n\n## Docs\n- [Sizes](/sizes.md): in cm\n"
BLOG = "User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\nDisallow: /admin/\nDisallow: /<b>\n"


def host_page(markup, script, style=""):
    policy = "default-src 'none'; script-src http://127.0.0.1:*; connect-src http://127.0.0.1:*; "
    policy += "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
    return {
        "/style.css": reply(style, Content_Type="text/css"),
        "/": reply(
            '<!doctype html><html lang="en"><title>Blog</title><link rel="stylesheet" href="style.css">'
            f'<script type="module" src="{script}"></script><main><h1>Blog</h1>{markup}</main>',
            Content_Type="text/html",
            Content_Security_Policy=policy,
        ),
    }


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check(page, site):
    page.get_by_label("Domain or URL").fill(site)
    press(page, "Check")


def pick(page, data, name="robots.txt", picker="#picker"):
    data = data.encode() if isinstance(data, str) else data
    page.locator(picker).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def drop(page, data, name="robots.txt", target="body"):
    transfer = """([bytes, name]) => {
      const drop = new DataTransfer();
      drop.items.add(new File([new Uint8Array(bytes)], name));
      return drop;
    }"""
    page.dispatch_event(target, "drop", {"dataTransfer": page.evaluate_handle(transfer, [list(data), name])})


def paste(page, field, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("Control+a")
    field.press("Control+v")


def downloaded(page, button):
    expect(page.locator("#fix-status")).not_to_contain_text("Making")
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def api_calls(page):
    return [url for url in page.requests if "/v1/" in url]
