"""The Relative position tab."""

from explain.tabs.mounting import lesson


def build() -> None:
    lesson("position")
