"""The connection that a phone polls on.

The phones share the server's processor, so their polls go round aiohttp's bookkeeping.
"""

import asyncio
import re
from urllib.parse import urlsplit

LENGTH = re.compile(r"Content-Length: (\d+)")


class BadStatus(Exception):
    def __init__(self, status: str) -> None:
        self.status = status


class Line:
    def __init__(self, url: str) -> None:
        self.address = urlsplit(url)
        self._reader: asyncio.StreamReader | None = None

    async def get(self, path: str, cookies: str) -> tuple[str, str]:
        """The answer's head and body."""
        if self._reader is None or self._reader.at_eof():
            self.hang_up()
            where = self.address.hostname, self.address.port
            self._reader, self._writer = await asyncio.open_connection(*where)
        reader = self._reader
        self._writer.write(
            f"GET {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\nHX-Request: true\r\n"
            f"Accept-Language: en\r\nCookie: {cookies}\r\n\r\n".encode()
        )
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(LENGTH.search(head)[1]))
        except BaseException:
            self.hang_up()
            raise
        if (status := head.split()[1]) != "200":
            raise BadStatus(status)
        return head, body.decode()

    def hang_up(self) -> None:
        if self._reader:
            self._writer.close()
            self._reader = None
