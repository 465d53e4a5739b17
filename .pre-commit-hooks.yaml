- id: maycrawl-lint
  name: Lint robots.txt
  description: Fails when a robots.txt does not do what it plainly means to.
  entry: maycrawl lint
  language: python
  files: (^|/)(robots\.txt|maycrawl\.toml|pyproject\.toml)$

- id: maycrawl-audit
  name: Check who robots.txt lets in
  description: Fails when an expectation in args or in the configuration is missed.
  entry: maycrawl audit --brief
  language: python
  files: (^|/)(robots\.txt|maycrawl\.toml|pyproject\.toml)$

- id: maycrawl-policy
  name: Check that robots.txt follows the policy
  description: Fails, and prints the edit, when the file does not follow from its own lines and its policy.
  entry: maycrawl fix --check
  language: python
  files: (^|/)(robots\.txt|maycrawl\.toml|pyproject\.toml)$
