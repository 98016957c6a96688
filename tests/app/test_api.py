import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pytest
from gradio_client import handle_file
from gradio_client.exceptions import AppError
from PIL import Image

import sunet
from explain.denoising.uploads import MAX_UPLOAD_BYTES, PhotoFile
from sunet.noise import add_gaussian_noise

MANUAL = Path(__file__).parents[2] / "docs/app.md"


def test_the_manuals_example(server, photo, tmp_path, monkeypatch):
    noisy = add_gaussian_noise(photo, 25)
    Image.fromarray(noisy).save(tmp_path / "noisy.png")
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(from gradio_client.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    exec(code.replace("http://127.0.0.1:7860", server), names)
    names["client"].close()
    assert sunet.psnr(photo, np.array(Image.open(names["result"]))) > sunet.psnr(photo, noisy) + 8


def test_visitors_at_once_each_get_their_own_photo(client, tmp_path):
    def brightness_back(level):
        (tmp_path / str(level)).mkdir()
        Image.new("L", (40, 40), level).save(tmp_path / f"{level}/same-name.png")
        result = client.predict(handle_file(tmp_path / f"{level}/same-name.png"), 10, api_name="/denoise")
        return np.mean(Image.open(result))

    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(brightness_back, range(40, 240, 40))) == pytest.approx(range(40, 240, 40), abs=3)


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((8, 8), {"sigma": 76}, "sigma must be a number from 0 to 75"),
        ((8, 8), {"seed": -1}, "seed must be"),
        ((8, 8), {"model": "someone/weights"}, "must be one of default, camera"),
        ((8, 8), {"model": "<b>"}, "&lt;b&gt;"),
        ((9000, 8000), {}, "64 megapixels"),
    ],
)
def test_limits_hold_on_the_server(client, tmp_path, size, options, cause):
    Image.new("1", size).save(tmp_path / "a.png")
    with pytest.raises(AppError, match=cause):
        client.predict(handle_file(tmp_path / "a.png"), api_name="/denoise", **options)


def test_too_many_bytes_are_refused_before_decoding(client, tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_UPLOAD_BYTES + 1)
    with pytest.raises(ValueError, match="exceeds the maximum file size"):
        client.predict(handle_file(tmp_path / "huge.png"), api_name="/denoise")
    with pytest.raises(sunet.InputError, match="200 MB"):
        PhotoFile(tmp_path / "huge.png").read()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("scene/mask?window=17", "up to 16"),
        ("scene/architecture?input=5000", "32 to 1024"),
        ("scene/architecture?model=someone/weights", "model must be one of"),
        ("scene/attention?example=../cat", "example must be one of"),
        ("scene/other", "the views are"),
        ("figure/mask.exe", ".svg"),
    ],
)
def test_the_views_routes_hold_their_limits(server, path, cause):
    with pytest.raises(HTTPError) as refused:
        urlopen(f"{server}/swin/{path}")
    assert (refused.value.code, cause in json.load(refused.value)["error"]) == (400, True)
