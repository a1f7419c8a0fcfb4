"""The one way in which a cookie is set."""

from fastapi import Request, Response

A_YEAR = 365 * 24 * 3600


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, A_YEAR, secure=secure, httponly=True, samesite="lax")
