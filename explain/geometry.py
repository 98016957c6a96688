"""A map, a window and a shift: the three things that every lesson and check is about."""

import re
from dataclasses import dataclass
from typing import Self

from sunet import windows
from sunet.errors import InputError
from sunet.windows import Pair, PerAxis

LESSON_SIDE = 64
LESSON_WINDOW = 16


@dataclass(frozen=True)
class Geometry:
    size: Pair
    window: Pair
    shift: Pair

    @classmethod
    def of(cls, size: PerAxis, window: PerAxis, shift: PerAxis) -> Self:
        return cls(*windows.validated(size, window, shift))

    @classmethod
    def parse(cls, size: str, window: str, shift: str) -> Self:
        return cls.of(parse_pair(size, "the size"), parse_pair(window, "the window"), parse_pair(shift, "the shift"))

    @property
    def padded(self) -> Pair:
        return windows.padded_size(self.size, self.window)

    @property
    def window_tokens(self) -> int:
        return self.window[0] * self.window[1]

    @property
    def window_count(self) -> int:
        return self.padded[0] * self.padded[1] // self.window_tokens

    @property
    def telling_token(self) -> Pair:
        """The first window's top right token: the roll carries it over the border, and the shift widens its reach."""
        return 0, self.window[1] - 1

    def as_link(self) -> dict[str, str]:
        return {"size": link_pair(self.size), "window": link_pair(self.window), "shift": link_pair(self.shift)}

    def __str__(self) -> str:
        return (
            f"a map of {self.size[0]}×{self.size[1]}, window {short_pair(self.window)}, shift {short_pair(self.shift)}"
        )

    def for_lesson(self) -> tuple[Self, str | None]:
        """This geometry, or a smaller one that teaches the same, with a note that says so."""
        if max(self.window) > LESSON_WINDOW:
            raise InputError(f"the lessons draw windows of up to {LESSON_WINDOW} a side, not {short_pair(self.window)}")
        if max(self.size) <= LESSON_SIDE:
            return self, None
        height, width = (
            length if length <= LESSON_SIDE else LESSON_SIDE - (LESSON_SIDE - length) % side
            for length, side in zip(self.size, self.window, strict=True)
        )
        note = (
            f"{self.size[0]}×{self.size[1]} is shown as {height}×{width}, with the same window, shift and remainder. "
            "Only unmasked or repeated windows are left out."
        )
        return type(self)((height, width), self.window, self.shift), note


def parse_pair(text: str, name: str) -> Pair:
    """From "7", "14x21" or "12,5"."""
    match = re.fullmatch(r"\s*(-?\d{1,6})\s*(?:[x×,]\s*(-?\d{1,6})\s*)?", text, re.IGNORECASE)
    if match is None:
        raise InputError(f"{name} must be one whole number or two, as in 7 or 14x21, not {text[:30]!r}")
    return int(match[1]), int(match[2] or match[1])


def link_pair(value: Pair) -> str:
    return str(value[0]) if value[0] == value[1] else f"{value[0]}x{value[1]}"


def short_pair(value: Pair) -> str:
    return link_pair(value).replace("x", "×")
