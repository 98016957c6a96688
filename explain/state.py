"""What a link holds. The page keeps the same text, and sends it with each request for a scene."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from explain.geometry import Geometry, parse_pair
from explain.mistakes import INDEX_MISTAKES, MASK_MISTAKES
from explain.photos import EXAMPLES
from explain.tour import STEPS
from sunet.errors import InputError
from sunet.models import CONFIGS
from sunet.noise import NOISES
from sunet.windows import Pair

TABS = {
    "denoise": "Denoise",
    "windows": "Windows",
    "shift": "Cyclic shift",
    "mask": "Mask",
    "position": "Relative position",
    "attention": "Attention",
    "architecture": "Architecture",
    "check": "Check",
}
MAX_SIGMA = 75
MAX_SEED = 2**32 - 1
MAX_LAYERS = 12
INPUT_SIDES = (32, 1024)

Parser = Callable[[str, str], Any]  # (text, the field's name)


def number(low: float, high: float, kind: type = int) -> Parser:
    def parse(text: str, name: str) -> Any:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            whole = "whole " if kind is int else ""
            raise InputError(f"{name} must be a {whole}number from {low} to {high}, not {text[:30]!r}")
        return value

    return parse


def one_of(choices: Collection[str]) -> Parser:
    def parse(text: str, name: str) -> str:
        if text not in choices:
            raise InputError(f"{name} must be one of {', '.join(filter(None, choices))}, not {text[:30]!r}")
        return text

    return parse


def switch(text: str, name: str) -> bool:
    return bool(one_of(("on", "off"))(text, name) == "on")


def optional(parser: Parser) -> Parser:
    return lambda text, name: parser(text, name) if text else None


# Each field's default, and its parser. Released names and values must keep their meaning.
FIELDS: dict[str, tuple[str, Parser]] = {
    "tab": ("denoise", one_of(TABS)),
    "tour": ("0", number(0, len(STEPS))),
    "part": ("", one_of(("", "softmax", "tokens", "block", "cost", "merging", "upsampling"))),
    "size": ("8", parse_pair),
    "window": ("4", parse_pair),
    "shift": ("2", parse_pair),
    "token": ("1,5", parse_pair),
    "example": ("astronaut", one_of(EXAMPLES)),
    "photo": ("", lambda text, name: text[:64]),  # an upload's name in `pictures`; links leave it out
    "sigma": ("25", number(0, MAX_SIGMA, float)),
    "seed": ("0", number(0, MAX_SEED)),
    "noise": ("gaussian", one_of(NOISES)),
    "backdrop": ("photo", one_of(("photo", "numbers"))),
    "layers": ("2", number(0, MAX_LAYERS)),
    "phase": ("0", number(0, 5, float)),
    "labels": ("9", one_of(("9", "4"))),
    "fill": ("-100", number(-math.inf, 0, float)),
    "step": ("4", number(0, 4)),
    "stride": ("on", switch),
    "mask": ("on", switch),
    "shifting": ("on", switch),
    "bias": ("on", switch),
    "network": ("loaded", one_of(("loaded", "swin-t"))),
    "layer": ("", optional(number(0, 999))),
    "head": ("0", number(0, 999)),
    "pixel": ("", optional(parse_pair)),
    "model": ("loaded", one_of(("loaded", *CONFIGS))),
    "input": ("224", parse_pair),
    "stage": ("", optional(number(0, 99))),
    "mistake": ("", one_of(("", *MASK_MISTAKES, *INDEX_MISTAKES))),
}
DEFAULTS = {name: default for name, (default, _) in FIELDS.items()}


@dataclass(frozen=True)
class ViewState:
    text: dict[str, str]  # every field, as a link writes it
    geometry: Geometry
    notes: tuple[str, ...]

    @classmethod
    def parse(cls, query: Mapping[str, str]) -> Self:
        """Unknown names are ignored: hosts and mail programs add their own to a link."""
        text = {name: query.get(name, default) for name, default in DEFAULTS.items()}
        values = {name: parse(text[name], name) for name, (_, parse) in FIELDS.items()}
        if "shift" not in query:
            values["shift"] = tuple(side // 2 for side in values["window"])
        if not all(INPUT_SIDES[0] <= side <= INPUT_SIDES[1] for side in values["input"]):
            raise InputError(f"the input must be from {INPUT_SIDES[0]} to {INPUT_SIDES[1]} pixels a side")
        geometry, note = Geometry.of(values["size"], values["window"], values["shift"]).for_lesson()
        row, column = nearest_inside(values["token"], geometry.size)
        return cls(text | geometry.as_link() | {"token": f"{row},{column}"}, geometry, (note,) if note else ())

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> Self:
        try:
            return cls.parse(query)
        except InputError as error:
            default = cls.parse({})
            return cls(default.text, default.geometry, (f"This link can't be opened: {error}. Here is the start.",))

    def __getitem__(self, name: str) -> Any:
        return FIELDS[name][1](self.text[name], name)


def nearest_inside(place: Pair, size: Pair) -> Pair:
    return min(max(place[0], 0), size[0] - 1), min(max(place[1], 0), size[1] - 1)
