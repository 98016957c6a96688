"""The Mask tab."""

from explain.tabs.mounting import lesson


def build() -> None:
    lesson("mask")
