"""Only the studio's own page, in its owner's browser, may talk to it, and that page may load nothing from elsewhere."""

import secrets

from flask import Flask, Response, abort, request

MOST_REQUEST = 16_000_000
COOKIE = "handbill-studio"
_A_YEAR = 365 * 86_400
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def guard(app: Flask, port: int, token: str, passes: list[str]) -> None:
    """Each of the `passes` stands for the token once. Other accounts can read the command that opens a browser."""
    hosts = {name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")}
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST

    def shown_in_the_address() -> bool:
        given = request.args.get("token", "")
        return any(_same(given, one) for one in (token, *passes))

    @app.before_request
    def refuse_strangers() -> None:
        # Another site can point its own name at this machine, but then its name is in Host.
        host = request.headers.get("Host", "")
        ours = host in hosts and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not ours or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
            abort(403, "The studio answers only its own page. Type its address into the address bar.")
        offered = request.cookies.get(COOKIE, ""), request.headers.get("Authorization", "").partition(" ")[2]
        if request.path.startswith("/api/") and not (
            any(_same(one, token) for one in offered) or shown_in_the_address()
        ):
            abort(403, "This browser has not been let in. Open the whole address that the studio’s window shows.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.status_code == 200 and shown_in_the_address():
            response.set_cookie(COOKIE, token, max_age=_A_YEAR, httponly=True, samesite="Strict")
            passes[:] = [one for one in passes if one != request.args["token"]]
        return response
