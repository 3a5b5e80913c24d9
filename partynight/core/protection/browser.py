"""Protection in the browser, on every route: cookie flags, the CSRF check and headers."""

from datetime import timedelta

from flask import Flask, Response, session
from flask_wtf.csrf import CSRFProtect

from partynight.core.settings import Settings


def init_app(app: Flask, settings: Settings) -> None:
    app.config.update(
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        # A held poll's answer would otherwise overwrite a newer cookie.
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.is_public,
        # The default of an hour would run out in mid-party.
        WTF_CSRF_TIME_LIMIT=None,
    )
    CSRFProtect(app)
    policy, is_public = content_security_policy(settings), settings.is_public

    @app.after_request
    def protect(response: Response) -> Response:
        if session.modified and session:
            # A page left open across a browser restart must still be able to post.
            session.permanent = True
        response.headers.setdefault("Content-Security-Policy", policy)
        # Pages hold secrets, which the back button must not fetch from a cache.
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        # Lets a page tell our answers from a proxy's.
        response.headers["X-Partynight"] = "1"
        if is_public:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response


def content_security_policy(settings: Settings) -> str:
    scripts = "'self'" if settings.no_cdn else f"'self' {settings.cdn_url}"
    return (
        f"default-src 'self'; script-src {scripts}; img-src 'self' blob: data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
