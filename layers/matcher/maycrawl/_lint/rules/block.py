"""Warnings about the block in which a file records its policy."""

from collections.abc import Iterator

from ..registry import Finding, Scope, Subject, rule

_APPLY = "Apply the policy again, on the page or with maycrawl fix --write, and publish the file."


@rule("policy-damaged", Scope.BLOCK)
def policy_damaged(file: Subject) -> Iterator[Finding]:
    """The markers of the policy's block are damaged or doubled, or its policy cannot be read."""
    if damage := file.block().damage:
        yield Finding(None, "error", damage, "Until that is mended, the block is not checked or updated.")


@rule("policy-edited", Scope.BLOCK)
def policy_edited(file: Subject) -> Iterator[Finding]:
    """The policy's block was edited by hand, or a new line has joined a group by mistake."""
    for line, text in file.block().edits:
        yield Finding(
            line,
            "error",
            text,
            "Then apply the policy again, on the page or with maycrawl fix --write --force.",
        )


@rule("policy-outdated", Scope.BLOCK)
def policy_outdated(file: Subject) -> Iterator[Finding]:
    """The policy's block no longer follows from the file's own lines, the policy and the catalog."""
    if outdated := file.block().outdated(file.reasoner.budget):
        yield Finding(outdated.line, "error" if outdated.is_wrong else "warning", outdated.text, _APPLY)
