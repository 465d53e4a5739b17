"""action.yml's own steps in scratch repositories, and the workflows of its docs."""

import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

import maycrawl
from tests.support.data import ROOT, WORDPRESS
from tests.support.docs import blocks
from tests.support.github import ACTION, Repository, git, run_action, run_step

FILE, CLOSED = "public/robots.txt", "User-agent: *\nDisallow: /\n"
POLICY = '[policy]\nblock = ["ai-training"]\n'
KEPT = maycrawl.fix(WORDPRESS, "ai-training").text
EDITED = WORDPRESS.replace("Allow:", "Disallow: /drafts/\nAllow:")
INSTALL, RUN = ACTION["runs"]["steps"]
CHECKING, UPDATING = blocks("docs/ci.md", "yaml")[:2]


@pytest.fixture(scope="module")
def act(tmp_path_factory):
    """Runs the action. Its first step runs once, in a repository whose Python files must not be imported."""
    temporary, work = tmp_path_factory.mktemp("runner"), tmp_path_factory.mktemp("work")
    for name in ("venv", "pip", "maycrawl", "json"):
        (work / f"{name}.py").write_text("raise SystemExit(99)")
    (work / "robots.txt").write_text(WORDPRESS)
    assert (done := run_action(temporary, work, {})).status == 0, done.log
    return partial(run_action, temporary, steps=[RUN])


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path, {FILE: WORDPRESS})


@pytest.fixture
def propose(act, repository):
    def run(files, /, meanwhile=None, **inputs):
        event = repository.pull_request(files, meanwhile)
        return act(repository.checkout("merge"), event, **inputs)

    return run


def test_a_good_change_passes_and_the_summary_says_what_it_changes_for_whom(propose):
    done = propose({FILE: EDITED})
    assert (done.status, done.errors, done.outputs["changed"]) == (0, [], "false")
    assert all(words in done.summary for words in ("maycrawl: passed", "/drafts/", "; Search: all"))
    assert Path(done.outputs["summary"]).read_text() == done.summary


@pytest.mark.parametrize("config", ["", 'expect = ["ai-training=closed"]'])
def test_a_change_that_closes_the_site_fails_on_its_line(propose, config):
    done = propose({FILE: CLOSED, "maycrawl.toml": config})
    assert (done.status, len(done.errors), "maycrawl: failed" in done.summary) == (1, 2, True)
    assert re.match(f"file={FILE},line=2,.*Googlebot=let-in, but found blocked", done.errors[0])
    assert "This blocks the whole site" in done.summary


def test_a_site_that_is_meant_to_be_closed_passes_and_expect_adds_to_the_configuration(propose):
    assert propose({FILE: CLOSED}, expect="Googlebot=any\r\n\n bingbot=any").status == 0
    done = propose({FILE: CLOSED, "maycrawl.toml": 'expect = ["GPTBot=open"]'}, expect="search=closed")
    assert (done.status, ["GPTBot=open" in one for one in done.errors]) == (1, [True])


def test_a_policy_that_is_due_fails_until_the_command_in_its_message_has_run(act, repository, cli):
    event = repository.pull_request({"other.toml": POLICY})
    done = act(work := repository.checkout("merge"), event, config="other.toml")
    assert (done.status, "+User-agent: GPTBot" in done.log, git(work, "status", "-s")) == (1, True, "")
    assert done.errors[0].endswith(f"Run: maycrawl fix {FILE} --write --config other.toml")
    assert cli(f"fix {work / FILE} --write --config {work}/other.toml")[0] == 0
    assert act(work, event, config="other.toml").status == 0


def test_the_scheduled_workflow_opens_one_pull_request_and_rests_once_it_is_merged(act, repository, tmp_path):
    *_, action, opening = yaml.safe_load(UPDATING)["jobs"]["update"]["steps"]
    (gh := tmp_path / "gh").write_text(
        f'#!/bin/bash\ncd {tmp_path}; touch calls\nif [ "$2" = list ]; then grep -c create calls; '
        'else echo "$2" >>calls; cp "${@: -1}" body; fi\n'
    )
    gh.chmod(0o755)
    repository.commit({"maycrawl.toml": POLICY})
    for _ in range(2):
        done = act(work := repository.checkout("main"), {"schedule": "0 6 * * 1"}, **action["with"])
        assert (done.status, done.outputs["changed"], (work / FILE).read_text()) == (0, "true", KEPT)
        values = {"github.token": "test", "steps.maycrawl.outputs.summary": done.outputs["summary"]}
        assert run_step(opening, work, values, {"PATH": f"{tmp_path}:{os.environ['PATH']}"}).returncode == 0
    assert (tmp_path / "calls").read_text().split() == ["create", "edit"]
    assert "AI training: all" in (tmp_path / "body").read_text()
    git(work, "commit", "-q", "--allow-empty", "--author", "A <a@a.test>", "-m", "By hand")
    git(work, "push", "-q", "origin", "HEAD:maycrawl-policy")
    act(work := repository.checkout("main"), {"schedule": "0 6 * * 1"}, **action["with"])
    assert run_step(opening, work, values, {"PATH": f"{tmp_path}:{os.environ['PATH']}"}).returncode == 1
    assert "By hand" in git(repository.folder, "log", "-1", "maycrawl-policy")
    git(repository.folder, "merge", "-q", "maycrawl-policy")
    again = [act(repository.checkout("main"), {}, mode=mode) for mode in ("update", "check")]
    assert [(one.status, one.outputs["changed"]) for one in again] == [(0, "false")] * 2


@pytest.mark.parametrize(
    ("files", "inputs", "status", "words"),
    [
        ({FILE: WORDPRESS + "Disallow: secret\n"}, {}, 1, "line=6"),
        (
            {FILE: KEPT.replace("/wp-admin/\n", "/wp-admin/\n\nUser-agent: CCBot\nAllow: /\n")},
            {},
            1,
            "does not follow",
        ),
        ({"b/robots.txt": CLOSED}, {}, 1, "file=b/robots.txt"),
        ({FILE: "<html><body>Hello</body></html>"}, {}, 1, "Not sure"),
        ({FILE: "User-agent: *\nDisallow: {{ path }}\n"}, {}, 3, "Not sure"),
        ({FILE: None}, {}, 2, "no robots.txt"),
        (
            {FILE: None, "public/robot.txt": WORDPRESS, "b/robots.txt": "", "public/maycrawl.toml": POLICY},
            {},
            1,
            "is deleted",
        ),
        ({FILE: Path("../.git/config")}, {}, 2, "leads out"),
        ({FILE: None, "b/robots.txt": "#"}, {"expect": "GPTBot=open"}, 1, "is deleted"),
        ({FILE: Path("gone.txt"), "b/robots.txt": WORDPRESS}, {}, 2, "link to a file"),
        ({"maycrawl.toml": "expekt = []"}, {}, 2, "expekt"),
        ({}, {"files": "example.com"}, 2, "is no file"),
        ({}, {"expect": "search"}, 2, "no expectation"),
        ({}, {"mode": "updat"}, 2, "Did you mean update"),
        ({}, {"mode": "update"}, 2, "No file has a policy"),
        ({FILE: KEPT.replace("User-agent: GPTBot\n", "")}, {"mode": "update"}, 3, "--write --force"),
        ({FILE: KEPT.replace("# BEGIN", "# begun")}, {"mode": "update"}, 3, "cannot be applied"),
    ],
)
def test_what_is_wrong_or_was_not_read_fails_and_is_named(propose, files, inputs, status, words):
    done = propose(files, **inputs)
    assert (done.status, words in "".join(done.errors), done.outputs["changed"]) == (status, True, "false"), (
        done.log
    )
    assert "passed" not in done.summary


def test_only_the_pull_requests_own_changes_are_told(propose, repository):
    assert "Equivalent" in propose({"a.txt": "a"}, meanwhile={FILE: EDITED}).summary
    moved = propose({FILE: None, "static/robots.txt": EDITED})
    assert ("Equivalent" in moved.summary, "deleted" in moved.summary) == (True, False)
    assert "The file is new" in propose({"b/robots.txt": WORDPRESS}).summary
    repository.commit({FILE: KEPT})
    assert "::warning file=public/robots.txt,title=The policy is gone" in propose({FILE: WORDPRESS}).log


@pytest.mark.parametrize(
    "change",
    [
        {"public/maycrawl.toml": None},
        {"public/maycrawl.toml": "ignore = []"},
        {FILE: None, "b/robots.txt": WORDPRESS},
    ],
)
def test_expectations_that_no_longer_apply_are_warned_of(propose, repository, change):
    config = 'expect = ["GPTBot=let-in"]'
    repository.commit({"public/maycrawl.toml": config})
    assert (
        "::warning"
        not in propose(
            {FILE: EDITED, "pyproject.toml": "[project]", "public/maycrawl.toml": f"# Why\n{config}"}
        ).log
    )
    assert "title=The configuration changes" in propose(change).log


@pytest.mark.parametrize("mode", ["check", "update"])
@pytest.mark.parametrize(("kept", "absent"), [("/maycrawl.toml", "b/robots.txt"), ("/b/", "maycrawl.toml")])
def test_what_a_sparse_checkout_leaves_out_is_no_pass(act, repository, mode, kept, absent):
    repository.commit({FILE: KEPT, "b/robots.txt": CLOSED, "maycrawl.toml": POLICY})
    git(work := repository.checkout("main"), "sparse-checkout", "set", "--no-cone", "/public/", kept)
    done = act(work, {}, mode=mode)
    assert (done.status, f"{absent} is in the commit" in done.errors[0]) == (3, True)


def test_an_update_that_closes_the_site_to_search_fails(propose):
    done = propose({"maycrawl.toml": '[policy]\nblock = ["*"]'}, mode="update")
    assert (done.status, "Googlebot=let-in" in done.errors[0]) == (1, True)


def test_a_push_is_compared_with_the_commit_before_it(act, repository):
    before = git(repository.folder, "rev-parse", "HEAD")
    repository.commit({FILE: EDITED})
    work = repository.checkout("main")
    (work / "robots.txt").write_text(WORDPRESS)
    pushed, branched = (act(work, {"before": commit}) for commit in (before, "0" * 40))
    assert (pushed.status, "/drafts/" in pushed.summary, "does not track" in pushed.summary) == (
        0,
        True,
        True,
    )
    assert (branched.status, "What changes" in branched.summary) == (0, False)


def test_a_checkout_that_cannot_show_the_change_is_no_pass(act, repository):
    event = repository.pull_request({FILE: EDITED})
    git(cut_off := repository.checkout("merge"), "remote", "remove", "origin")
    works = [
        repository.checkout("main"),
        cut_off,
        repository.checkout("pull"),
        repository.checkout("pull", 9),
    ]
    runs = [act(work, event) for work in works]
    assert [(one.status, "What changes" in one.summary) for one in runs] == [
        (2, False),
        (3, False),
        (3, False),
        (0, True),
    ]


def test_inputs_names_and_files_stay_text(act, repository):
    name = "::warning::$(touch run)`touch run`<b>##[error]/robots.txt"
    text = "User-agent: *\nDisallow: /<img>[a](b)\nSitemap: https://WWW.a.test/\n"
    text += "Disallow: a##[error]\n::add-mask::a\r::stop-commands::a\x1b\n"
    event = repository.pull_request({name: text, "maycrawl.toml": POLICY})
    work = repository.checkout("merge")
    for inputs in (
        {},
        {"files": name},
        {"expect": name},
        {"mode": name},
        {"config": name},
        {"mode": "update"},
    ):
        done = act(work, event, **inputs)
        own = re.sub(
            r"^::(error|warning) (file=[^:\n]+,)?title=[\w ()-]+::", "x", done.log, flags=re.MULTILINE
        )
        assert re.findall(r"##\w*\[|(?:^|[\r\n])\s*::|\x1b", own) == [], done.log
        assert re.findall(r"(?<!\\)://|WWW\.", done.summary) == []
        assert set(re.findall(r"<(\w+)", MarkdownIt().render(done.summary))) <= {
            "h2",
            "h3",
            "p",
            "ul",
            "li",
            "strong",
        }
    assert (list(work.glob("run")), "${{" in INSTALL["run"] + RUN["run"]) == ([], False)


def test_a_long_summary_is_cut_and_keeps_what_failed(propose):
    files = {f"{'a' * 200}/{number}/robots.txt": WORDPRESS for number in range(60)}
    done = propose(files | {"z/robots.txt": CLOSED})
    assert (
        len(done.summary) < 65_536,
        "too long" in done.summary,
        "- z/robots.txt: An expectation" in done.summary,
    ) == (True,) * 3


def test_actionlint_passes_on_the_documented_workflows_and_on_the_actions_steps(tmp_path):
    if not (shutil.which("actionlint") and shutil.which("shellcheck")):
        pytest.skip("actionlint or shellcheck is not on PATH")
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    jobs = {"steps": {"runs-on": "ubuntu-latest", "steps": [INSTALL, RUN]}}
    # Only of a local action does it check the inputs and outputs.
    local = [text.replace("OWNER/maycrawl@main", "./") for text in (CHECKING, UPDATING)]
    texts = [
        CHECKING,
        UPDATING,
        *local,
        yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs}),
    ]
    (tmp_path / ".github/workflows").mkdir(parents=True)
    for number, text in enumerate(texts):
        (tmp_path / f".github/workflows/{number}.yml").write_text(text)
    shutil.copy(ROOT / "action.yml", tmp_path)
    git(tmp_path, "init", "-q")
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert yaml.safe_load(CHECKING)["permissions"] == {"contents": "read"}
