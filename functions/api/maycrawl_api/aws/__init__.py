"""The cache, the meter and telemetry."""
