"""The GitHub Action. action.yml runs this package, with its inputs in the environment."""
