"""Edits that do what was asked and nothing else."""
