name: maycrawl
description: Check that robots.txt lets in whom you mean, show what a change does, or apply your policy.
branding:
  icon: shield
  color: blue

inputs:
  mode:
    description: check lints, tests the policy and the expectations, and tells what changes. update applies the policy.
    default: check
  files:
    description: The files, one path a line. The default is every robots.txt that git does not ignore.
    default: ""
  expect:
    description: Expectations such as ai-training=closed, one a line. They add to the configuration's.
    default: ""
  config:
    description: A configuration to use in place of the nearest maycrawl.toml or pyproject.toml.
    default: ""

outputs:
  changed:
    description: true if update has changed a file, and otherwise false.
    value: ${{ steps.maycrawl.outputs.changed }}
  summary:
    description: The path of a file with the summary in Markdown, as for a pull request's description.
    value: ${{ steps.maycrawl.outputs.summary }}

runs:
  using: composite
  # -I and -P keep Python from importing the checked repository's own files.
  steps:
    - name: Install what maycrawl needs
      shell: bash
      run: |
        if ! python3 -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
          echo '::error::maycrawl needs Python 3.11 or later. Run actions/setup-python before it.'
          exit 2
        fi
        python3 -I -m venv --clear "$RUNNER_TEMP/maycrawl"
        "$RUNNER_TEMP/maycrawl/bin/python" -I -m pip install --quiet --disable-pip-version-check \
          --require-hashes --requirement "$GITHUB_ACTION_PATH/requirements/action.txt"
    - name: Run maycrawl
      id: maycrawl
      shell: bash
      env:
        MAYCRAWL_MODE: ${{ inputs.mode }}
        MAYCRAWL_FILES: ${{ inputs.files }}
        MAYCRAWL_EXPECT: ${{ inputs.expect }}
        MAYCRAWL_CONFIG: ${{ inputs.config }}
      run: |
        export PYTHONPATH="$GITHUB_ACTION_PATH/layers/matcher"
        "$RUNNER_TEMP/maycrawl/bin/python" -P -m maycrawl.integrations.github
