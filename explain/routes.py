"""What the linked views ask of the server. These requests bypass Gradio's queue, so denoising never holds them up."""

import json
from collections.abc import Awaitable, Callable
from threading import Condition

from anyio import CapacityLimiter, to_thread
from cachetools import LRUCache, cached
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from explain import pictures
from explain.exports import MEDIA_TYPES, export
from explain.lessons import LESSONS
from explain.state import ViewState
from explain.views import VIEWS
from sunet.errors import InputError
from sunet.images import png_bytes

SCENE_CACHE_BYTES = 48 * 2**20


def routes() -> list[Route]:
    # Each kind of work waits in its own line, so that a lesson is never behind a network or a PDF.
    lessons, networks, figures, photos = (CapacityLimiter(threads) for threads in (2, 1, 1, 2))

    def line_of_scene(request: Request) -> CapacityLimiter:
        quick = request.path_params["view"] in LESSONS and request.query_params.get("network") != "swin-t"
        return lessons if quick else networks

    return [
        Route("/swin/link", _answering(_link, lambda _: lessons)),
        Route("/swin/state", _answering(_state, lambda _: lessons)),
        Route("/swin/scene/{view}", _answering(_scene, line_of_scene)),
        Route("/swin/figure/{lesson}.{suffix}", _answering(_figure, lambda _: figures)),
        Route("/swin/picture/{name}.png", _answering(_picture, lambda _: photos)),
    ]


def _answering(
    answer: Callable[[Request], Response], line: Callable[[Request], CapacityLimiter]
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return await to_thread.run_sync(answer, request, limiter=line(request))
        except InputError as error:
            # To the page's script this is an ordinary answer, and a browser would log any other status as a fault.
            asked_by_script = request.headers.get("accept") == "application/json"
            return JSONResponse({"error": str(error)}, 200 if asked_by_script else 400)

    return endpoint


def _link(request: Request) -> Response:
    state = ViewState.from_link(request.query_params)
    return JSONResponse({"state": state.text | {"photo": ""}, "notes": state.notes})


def _state(request: Request) -> Response:
    state = ViewState.parse(request.query_params)
    return JSONResponse({"state": state.text, "notes": state.notes})


def _scene(request: Request) -> Response:
    view = request.path_params["view"]
    if view not in VIEWS:
        raise InputError(f"the views are {', '.join(VIEWS)}")
    state = ViewState.parse(request.query_params)
    fields = tuple((name, state.text[name]) for name in VIEWS[view].needs)
    return Response(_scene_json(view, fields), media_type="application/json")


@cached(LRUCache(SCENE_CACHE_BYTES, getsizeof=len), condition=Condition())
def _scene_json(view: str, fields: tuple[tuple[str, str], ...]) -> bytes:
    return json.dumps({"scene": VIEWS[view].make(ViewState.parse(dict(fields))).to_data()}).encode()


def _figure(request: Request) -> Response:
    lesson, suffix = request.path_params["lesson"], request.path_params["suffix"]
    if lesson not in LESSONS:
        raise InputError(f"the lessons are {', '.join(LESSONS)}")
    state = ViewState.parse(request.query_params)
    content = export(VIEWS[lesson].make(state), suffix, state)
    name = "-".join([lesson, *state.geometry.as_link().values()])
    headers = {"content-disposition": f'attachment; filename="{name}.{suffix}"'}
    return Response(content, media_type=MEDIA_TYPES[suffix], headers=headers)


def _picture(request: Request) -> Response:
    photo = pictures.RESULTS.find(request.path_params["name"])
    if photo is None:
        return Response("no such picture", 404)
    return Response(png_bytes(photo), media_type="image/png", headers={"cache-control": "private, max-age=3600"})
