"""The Cyclic shift tab."""

from explain.tabs.mounting import lesson


def build() -> None:
    lesson("shift")
