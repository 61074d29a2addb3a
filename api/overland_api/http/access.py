"""Who may do what. Every call under /v1 is the GM's alone unless it is named here."""

import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overland.errors import FieldFault, OverlandError
from overland_api.http.problems import problem
from overland_api.http.settings import Settings, is_local_url

PLAYERS = "/v1/players/"
_FOR_THE_PAGE = (
    "This page is the GM's. Open the GM's link, which Overland printed when it started. "
    "If you are a player, ask your GM for the players' link."
)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_ON_EVERY_REPLY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    # The session sheet is one file with its styles inside, which the page shows from a blob.
    "style-src 'self' 'unsafe-inline'; frame-src 'self' blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def needs_gm(path: str) -> bool:
    return path.startswith("/v1/") and path != "/v1/status" and not path.startswith(PLAYERS)


class Access:
    def __init__(self, app: ASGIApp, settings: Settings, token: str) -> None:
        self._app, self._settings, self._token = app, settings, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_ON_EVERY_REPLY)
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/v1/") else "no-cache"
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if needs_gm(scope["path"]) else None
        return await (problem(refusal) if refusal else self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: Headers) -> OverlandError | None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and secrets.compare_digest(token.strip().encode(), self._token):
            return None  # No other site can know the token, and no browser adds it unasked.
        host = headers.get("host", "")
        # Another site's name can be made to resolve here, and a tunnel or proxy calls from this machine.
        direct = is_local_url(f"//{host}") and not any(name in headers for name in _PROXY_HEADERS)
        if not (self._settings.is_private and direct):
            advice = "Open the link that overland serve printed, or send Authorization: Bearer and the token."
            detail = f"This needs the GM's token. {advice}"
            return OverlandError("unauthorized", detail, faults=[FieldFault((), _FOR_THE_PAGE)])
        origin, site = headers.get("origin"), headers.get("sec-fetch-site", "none")
        if site not in ("same-origin", "none") or (origin is not None and _host_of(origin) != host.lower()):
            return OverlandError("forbidden", "Other web sites may not use this server. Open its own page.")
        return None


def _host_of(origin: str) -> str | None:
    return urlsplit(origin).netloc.lower() if is_local_url(origin) else None
