from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import torch
from helpers import TINY, geometries, noise, randomised
from hypothesis import given
from hypothesis import strategies as st

import sunet
from sunet import windows
from sunet.attention import WindowAttention
from sunet.blocks import FeedForward, SwinLayer


def plain_and_fast(module, x):
    with torch.no_grad():
        with sunet.probe():
            plain = module(x)
        return plain, module(x)


@given(geometries(side=20, window_side=8), st.integers(1, 3), st.booleans(), st.booleans())
def test_the_fast_path_equals_the_plain_one(geometry, batch, modulated, local):
    size, window, shift = geometry
    attention = WindowAttention(8, 2, window, shift, modulated=modulated)
    layer, x = randomised(SwinLayer(8, attention, FeedForward(8, 2, local))), noise(batch, *size, 8)
    for module in attention, layer:
        torch.testing.assert_close(*plain_and_fast(module, x), atol=1e-4, rtol=1e-4)
    assert torch.equal(x, noise(batch, *size, 8))


@pytest.mark.parametrize("name", ["default", "camera"])
def test_the_fast_path_equals_the_plain_one_in_the_shipped_models(name):
    torch.testing.assert_close(*plain_and_fast(sunet.load(name), noise(1, 3, 90, 141)), atol=2e-5, rtol=0)


def test_the_fast_path_follows_weights_that_change():
    model, x = randomised(sunet.build(TINY)), noise(1, 3, 32, 32)
    before = plain_and_fast(model, x)[1]
    plain, fast = plain_and_fast(randomised(model, seed=1), x)
    torch.testing.assert_close(plain, fast, atol=1e-3, rtol=1e-3)
    assert not torch.allclose(before, fast, atol=0.1)


@torch.no_grad()
def test_the_recorded_weights_are_those_that_made_the_output():
    layer, x = randomised(WindowAttention(8, 2, 4, 2)), noise(1, 10, 9, 8)
    with sunet.probe([layer]) as seen:
        output = layer(x)
    values = layer.qkv(windows.to_windows(x, 4, 2))[..., 16:].unflatten(-1, (2, 4))
    mixed = torch.einsum("bwhqk,bwkhd->bwqhd", seen.attention[layer].weights, values).flatten(-2)
    torch.testing.assert_close(windows.from_windows(layer.out(mixed), (10, 9), 4, 2), output)


@pytest.mark.parametrize("switch", ["mask", "shift", "bias", "content"])
def test_a_switch_changes_only_its_own_caller(switch):
    model, x, both_inside = randomised(sunet.build(TINY)).requires_grad_(False), noise(1, 3, 32, 32), Barrier(2)

    def run(switches):
        with sunet.probe(switches=switches):
            both_inside.wait()
            output = model(x)
            both_inside.wait()
        return output

    with ThreadPoolExecutor(2) as pool:
        intact, switched = pool.map(run, [sunet.Switches(), sunet.Switches(**{switch: False})])
    torch.testing.assert_close(intact, model(x), atol=1e-3, rtol=1e-3)
    assert (switched - intact).abs().max() > 0.01
