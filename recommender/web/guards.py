"""What every request passes before it reaches a route, and the headers that every response gets."""

import ipaddress
import json
import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg.errors import MirepoixError

MAX_BODY_BYTES = 1_000_000
MAX_ADDRESS_BYTES = 60_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),  # Another run may be served at the same address tomorrow.
]
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d*)?")


def refusal(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Guards:
    """Answers to loopback and to `hosts`; if `public`, to any IP address too. DNS rebinding needs a name.

    No page of another site may call it, unless that site is one of `origins`.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], public: bool, origins: Collection[str] = ()) -> None:
        self._app, self._public, self._origins = app, public, origins
        self._hosts = {host_name(host) or host for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        try:
            self._check(scope)
            waiting = [await _whole_body(receive)]
        except HTTPException as error:
            return await refusal(error.status_code, error.detail)(scope, receive, send_with_headers)

        async def receive_again() -> Message:
            return waiting.pop() if waiting else await receive()

        if waiting[0]["type"] == "http.request":
            await self._app(scope, receive_again, send_with_headers)

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = host_name(headers.get("host", ""))
        if not (is_loopback(host) or host in self._hosts or (self._public and _address(host))):
            raise HTTPException(400, "This server does not answer to that Host. If it should, add it: --allow-host.")
        follows_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        let_in = follows_link or headers.get("origin") in self._origins
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not let_in:
            raise HTTPException(403, "Pages of other sites may not call this server. To let one in: --allow-origin.")
        if len(scope["query_string"]) > MAX_ADDRESS_BYTES:
            raise HTTPException(414, f"The address is longer than {MAX_ADDRESS_BYTES:,} bytes. Use POST.")
        if (length := headers.get("content-length", "")).isdecimal():
            _check_size(int(length))


def origin_of(text: str) -> str:
    """A site's address, as a browser sends it.

    >>> origin_of("https://YASGUI.org:443/"), origin_of("http://localhost:3000")
    ('https://yasgui.org', 'http://localhost:3000')
    """
    scheme, _, host = text.strip().lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or not host_name(host):
        raise MirepoixError(f"--allow-origin takes one site, with no path, such as https://yasgui.org, not {text!r}.")
    return f"{scheme}://{host}".removesuffix(":443" if scheme == "https" else ":80")


def host_name(header: str) -> str:
    """The name or address in a Host header, or "" if it is malformed.

    >>> host_name("Kitchen.local:8000"), host_name("[::1]:8000"), host_name("localhost@other")
    ('kitchen.local', '::1', '')
    """
    found = _HOST.fullmatch(header.lower())
    return (found[1] or found[2].removesuffix(".")) if found else ""


async def _whole_body(receive: Receive) -> Message:
    """One message with all of the body, which is counted as it comes; or the message that the client has left."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        _check_size(len(body))
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise HTTPException(413, f"The request is larger than {MAX_BODY_BYTES:,} bytes. Send less at a time.")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
