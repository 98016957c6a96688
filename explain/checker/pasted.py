"""Reads an array as torch or numpy prints it, or as JSON."""

import json
import re
import unicodedata
from typing import Any

from sunet.errors import InputError

MAX_CHARACTERS = 4_000_000
MAX_AXES = 6
SAVE_INSTEAD = 'save it whole with torch.save(mask, "mask.pt") or numpy.save("mask.npy", mask), and give that file'

_TOKEN = re.compile(r"[\[\]]|[^\s,\[\]]+")
_PROMPT = re.compile(r"\b(?:Out|In) ?\[\d+\]:")
_BOOLEANS = {"true": True, "false": False}


def parse_pasted(text: str) -> Any:
    """Nested lists; or a dict of them, from a JSON object."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text is longer than {MAX_CHARACTERS // 10**6} million characters: {SAVE_INSTEAD}")
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–", "--", "\ufeff\u200b")).strip()
    if "..." in text:
        raise InputError(f"the print-out is shortened with '...': {SAVE_INSTEAD}")
    if text.startswith("{"):
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the text starts like JSON, but isn't: {error}") from error
    text = _PROMPT.sub("", text)
    if "[" not in text:
        raise InputError("no array found: paste it with its square brackets, as torch or numpy prints it")
    return _nested(text[text.index("[") :])


def _nested(text: str) -> list[Any]:
    open_lists: list[list[Any]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "[":
            if len(open_lists) == MAX_AXES:
                raise InputError(f"the array has more than {MAX_AXES} axes")
            open_lists.append([])
        elif token[0] != "]":
            open_lists[-1].append(_value(token[0]))
        elif len(open_lists) > 1:
            closed = open_lists.pop()
            open_lists[-1].append(closed)
        elif re.search(r"[\[\]]", text[token.end() :]):
            raise InputError("there is more after the array's last bracket: paste one array, from its first bracket")
        else:
            return open_lists[0]
    raise InputError("the array is cut off: its last brackets are missing")


def _value(word: str) -> bool | float:
    if word.lower() in _BOOLEANS:
        return _BOOLEANS[word.lower()]
    try:
        return float(word)
    except ValueError:
        raise InputError(f"{word[:30]!r} is not a number, True or False") from None
