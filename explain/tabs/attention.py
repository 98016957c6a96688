"""The Attention tab."""

from explain.tabs.mounting import mount


def build() -> None:
    mount("Swin.view(element, 'attention', 'attention')")
