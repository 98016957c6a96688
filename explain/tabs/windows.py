"""The Windows tab."""

from explain.tabs.mounting import lesson


def build() -> None:
    lesson("windows")
