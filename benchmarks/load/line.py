"""The connection that a phone polls on.

The phones share the server's processor, so their polls go round aiohttp's bookkeeping.
"""

import asyncio
import re
from urllib.parse import urlsplit

LENGTH = re.compile(rb"Content-Length: (\d+)")


class BadStatus(Exception):
    def __init__(self, status: str) -> None:
        self.status = status


class _Answers(asyncio.BufferedProtocol):
    # One serves all connections, since each empties it before the next fills it.
    buffer = memoryview(bytearray(65536))

    def __init__(self) -> None:
        self.received = b""
        self.answer: asyncio.Future[tuple[bytes, bytes]] | None = None

    def get_buffer(self, sizehint: int) -> memoryview:
        return self.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.received += self.buffer[:nbytes]
        head, gap, body = self.received.partition(b"\r\n\r\n")
        if gap and len(body) >= int(LENGTH.search(head)[1]) and not self.answer.done():
            self.received = b""
            self.answer.set_result((head, body))

    def connection_lost(self, error: Exception | None) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(error or EOFError())


class Line:
    def __init__(self, url: str) -> None:
        self.address = urlsplit(url)
        self._transport: asyncio.Transport | None = None

    async def get(self, path: str, cookies: str) -> tuple[str, str]:
        """The answer's head and body."""
        loop = asyncio.get_running_loop()
        if self._transport is None or self._transport.is_closing():
            where = self.address.hostname, self.address.port
            self._transport, self._answers = await loop.create_connection(_Answers, *where)
        self._answers.answer = loop.create_future()
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\nHX-Request: true\r\n"
            f"Accept-Language: en\r\nCookie: {cookies}\r\n\r\n".encode()
        )
        try:
            head, body = await self._answers.answer
        except BaseException:
            self.hang_up()
            raise
        if (status := head[9:12].decode()) != "200":
            raise BadStatus(status)
        return head.decode(), body.decode()

    def hang_up(self) -> None:
        if self._transport:
            self._transport.close()
