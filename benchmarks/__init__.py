"""Measurements. Each module is a command, and docs/measurements.md holds what they print."""
