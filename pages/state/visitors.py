"""Tells browsers apart by a secret cookie, so that a reload finds its own data and nobody else's.

A secret in the address would leak with every shared link or screen.
"""

import hashlib
import re
import secrets
import time
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Generic, TypeVar

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

T = TypeVar("T")

COOKIE = "logkin_visitor"
LASTING_COOKIE = "logkin_pseudonyms"
"""Outlives the browser's closing, so that pseudonyms and the recipes that name them still hold."""
_LIFETIMES = {COOKIE: "", LASTING_COOKIE: f"; Max-Age={400 * 86_400}"}
MOST_KEPT = 12
KEPT_SECONDS = 8 * 3600


def _with_cookie(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Only the page itself: a cache that others share may keep its scripts and images.
                if headers.get("content-type", "").startswith("text/html"):
                    terms = "Path=/; HttpOnly; SameSite=Lax" + "; Secure" * (
                        scope["scheme"] == "https"
                    )
                    for name, lifetime in _LIFETIMES.items():
                        token = _token(cookies, name)
                        headers.append("set-cookie", f"{name}={token}; {terms}{lifetime}")
                    headers["cache-control"] = "no-store"
            await send(message)

        cookies = HTTPConnection(scope).cookies if scope["type"] == "http" else _LIFETIMES
        if cookies.keys() >= _LIFETIMES.keys():
            return await app(scope, receive, send)
        # A "not modified" answer has no content type, so ask for the page in full.
        scope["headers"] = [pair for pair in scope["headers"] if not pair[0].startswith(b"if-")]
        await app(scope, receive, send_with_cookie)

    return handle


MIDDLEWARE = Middleware(_with_cookie)


def visitor_name() -> str:
    """Stands for this browser in pseudonyms, and gives away nothing of its cookie."""
    return hashlib.sha256(_token(st.context.cookies, LASTING_COOKIE).encode()).hexdigest()[:16]


def _token(cookies: Mapping[str, str], name: str) -> str:
    """The browser's own, or else a new one."""
    token = cookies.get(name)
    is_ours = isinstance(token, str) and re.fullmatch(r"[\w-]{32,64}", token, re.ASCII)
    return str(token) if is_ours else secrets.token_urlsafe(32)


class Visitors(Generic[T]):
    """Keeps a value in memory for each of the most recent browsers."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, T]] = {}
        self._lock = Lock()

    def own(self, create: Callable[[], T]) -> T:
        token = st.context.cookies.get(COOKIE)
        if not isinstance(token, str) or len(token) < 32:
            return create()
        now = time.monotonic()
        with self._lock:
            value = self._kept.pop(token)[1] if token in self._kept else create()
            recent = [pair for pair in self._kept.items() if now - pair[1][0] < KEPT_SECONDS]
            self._kept = dict([*recent, (token, (now, value))][-MOST_KEPT:])
        return value
