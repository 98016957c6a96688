from itertools import product

import pytest
import torch
from helpers import geometries, hub_layer, noise
from hypothesis import given

from sunet import InputError, windows


def places_in_windows(size, window, shift):
    """By plain loops: for each window, (place before the roll, whether the roll wrapped it) for each token."""
    padded = [-(-length // side) * side for length, side in zip(size, window, strict=True)]
    for top, left in product(range(0, padded[0], window[0]), range(0, padded[1], window[1])):
        moved = [(top + row + shift[0], left + column + shift[1]) for row, column in product(*map(range, window))]
        yield [((y % padded[0], x % padded[1]), (y >= padded[0], x >= padded[1])) for y, x in moved]


@given(geometries())
def test_tokens_attend_unless_the_roll_carried_just_one_over_a_border(geometry):
    expected = [
        [[0 if query == key else -100 for _, key in tokens] for _, query in tokens]
        for tokens in places_in_windows(*geometry)
    ]
    assert windows.attention_mask(*geometry).tolist() == expected


@given(geometries())
def test_padding_comes_before_the_roll(geometry):
    (height, width), window, shift = geometry
    ids = torch.arange(height * width).view(1, height, width, 1)
    expected = [
        [y * width + x if y < height and x < width else -1 for (y, x), _ in tokens]
        for tokens in places_in_windows(*geometry)
    ]
    cut = windows.to_windows(ids, window, shift, padding=-1)
    assert cut[0, :, :, 0].tolist() == expected
    assert torch.equal(windows.from_windows(cut, *geometry), ids)


@given(geometries())
def test_the_index_follows_its_formula(geometry):
    rows, columns = geometry[1]
    places = list(product(range(rows), range(columns)))
    expected = [
        [(qy - ky + rows - 1) * (2 * columns - 1) + qx - kx + columns - 1 for ky, kx in places] for qy, qx in places
    ]
    assert windows.relative_position_index((rows, columns)).tolist() == expected


def test_worked_examples():
    assert windows.region_map(3, 3, 1).tolist() == [[4, 4, 5], [4, 4, 5], [7, 7, 8]]
    assert windows.attention_mask(3, 3, 1)[0, 0].tolist() == [0, 0, -100, 0, 0, -100, -100, -100, -100]
    assert windows.attention_mask(9, 3, 1).count_nonzero((1, 2)).tolist() == [0, 0, 36, 0, 0, 36, 36, 36, 56]
    third = windows.partition(windows.region_map(14, 7, 3)[None, :, :, None], 7)[0, 2].flatten()
    assert third.bincount().tolist() == [0, 0, 0, 28, 0, 0, 21]
    assert windows.attention_mask(56, 7, 3).shape == (64, 49, 49)
    assert windows.relative_position_index(3)[0].tolist() == [12, 11, 10, 7, 6, 5, 2, 1, 0]


@pytest.mark.parametrize(("size", "window", "shift"), [((14, 21), 7, 3), ((10, 13), 4, 2), ((9, 9), 3, 1)])
def test_transformers_agrees(size, window, shift):
    layer, _ = hub_layer(window, shift)
    padded = windows.padded_size(size, window)
    assert torch.equal(windows.attention_mask(size, window, shift), layer.get_attn_mask(*padded, torch.float32, "cpu"))
    (index,) = [buffer for name, buffer in layer.named_buffers() if name.endswith("relative_position_index")]
    assert torch.equal(windows.relative_position_index(window).flatten(), index.flatten())
    x = noise(2, *size, 3)
    assert torch.equal(windows.pad(x, window), layer.maybe_pad(x, *size)[0])


@pytest.mark.parametrize(
    ("geometry", "cause"),
    [
        ((0, 4, 2), "a map"),
        ((8, 0, 0), "a window"),
        ((8, 4, 4), "the shift"),
        ((8, 4, -1), "the shift"),
        ((8.5, 4, 2), "whole"),
    ],
)
def test_an_impossible_geometry_is_named(geometry, cause):
    with pytest.raises(InputError, match=cause):
        windows.attention_mask(*geometry)
