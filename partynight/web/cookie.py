"""The session cookie, which every poll brings and few requests change."""

import time

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer


class SessionCookie(SecureCookieSessionInterface):
    """Each app has its own, since it keeps the app's key."""

    def __init__(self, secret_key: str | bytes) -> None:
        signing = {"key_derivation": self.key_derivation, "digest_method": self.digest_method}
        self._reader = URLSafeTimedSerializer(
            secret_key, salt=self.salt, serializer=self.serializer, signer_kwargs=signing
        )

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Flask would refuse a cookie from the future, as all are once the clock is set back."""
        cookie = request.cookies.get(self.get_cookie_name(app))
        if not cookie:
            return self.session_class()
        try:
            values, signed_at = self._reader.loads(cookie, return_timestamp=True)
        except BadSignature:
            return self.session_class()
        age = time.time() - signed_at.timestamp()
        is_fresh = age <= app.permanent_session_lifetime.total_seconds()
        return self.session_class(values if is_fresh else None)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Flask would add "Vary: Cookie", and each new cookie would empty a phone's cache."""
        if session.modified and "immutable" not in response.headers.get("Cache-Control", ""):
            super().save_session(app, session, response)
