"""What the server does besides drawing pages. It imports little, so that it answers at once."""

import asyncio
import gc
import gzip
import secrets
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.resources import files
from threading import Thread
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from core.cli import RARELY

LEAST_PAUSE = 3
GARBAGE_SHARE = 0.01


@cache
def _plotly_gzipped() -> bytes:
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), 1)


def _plotly(_: Request) -> Response:
    """In one piece: streamed, each piece would wait its turn behind the work in the background."""
    headers = {"Cache-Control": "max-age=86400", "Content-Encoding": "gzip"}
    return Response(_plotly_gzipped(), headers=headers, media_type="text/javascript")


@dataclass
class Download:
    """It can be fetched under its token for as long as its visitor's session holds it."""

    name: str
    content: bytes
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))

    def __post_init__(self) -> None:
        _DOWNLOADS[self.token] = self


_DOWNLOADS: WeakValueDictionary[str, Download] = WeakValueDictionary()


def _download(request: Request) -> Response:
    if not (found := _DOWNLOADS.get(request.path_params["token"])):
        return Response(status_code=404)
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    return Response(found.content, headers=headers, media_type="application/octet-stream")


# Any prefix, so that they also work when the dashboard is served under a path.
ROUTES = [
    Route("/{prefix:path}logkin-plotly.js", _plotly),
    Route("/{prefix:path}logkin-download/{token}", _download),
]


@cache
def warm_up() -> tuple[Thread, Thread]:
    """Load what the first page needs while the browser opens, and the rest while the user chooses.

    Join each before using its part: two threads that import one library can find it half loaded.
    """

    def load_the_rest() -> None:
        first.join()
        for name in ("scipy.cluster.hierarchy", "scipy.optimize"):
            import_module(name)
        # Idle threads of the matrix libraries spin, and would starve the pages.
        threadpool_limits(1)
        # Every search for garbage would otherwise go through all these modules.
        gc.freeze()

    first = Thread(target=import_module, args=["pages.components.frame"], daemon=True)
    rest = Thread(target=load_the_rest, daemon=True)
    first.start()
    rest.start()
    return first, rest


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    gc.set_threshold(RARELY)
    # A page waits its turn behind work in the background for every element that it sends.
    sys.setswitchinterval(0.001)
    warm_up()
    collecting = asyncio.create_task(_collect_garbage())
    yield
    collecting.cancel()


async def _collect_garbage() -> None:
    """Frees the data that old pages refer to, and takes only a small share of the time for it.

    Streamlit would do it after every gesture and every step of a progress bar. With thousands of
    process trees in memory, that leaves no time for anything else.
    """
    took = 0.0
    while True:
        await asyncio.sleep(max(LEAST_PAUSE, took / GARBAGE_SHARE))
        start = time.thread_time()
        gc.collect()
        took = time.thread_time() - start


def apologise(_: Exception) -> bool:
    st.error(
        "logkin ran into a fault of its own. Your data is still loaded. "
        "The details are in the terminal."
    )
    return True
