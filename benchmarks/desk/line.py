"""A card's connection to its desk, light enough that a thousand leave the cores to the server."""

import asyncio
import json

from nounbench.ui.routes import cookies


class Line:
    def __init__(self, port, member, token):
        self.port = port
        self._head = (
            f"POST /desk/{member} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies.of_desk(member)}={token}"
        )
        self._streams = None

    async def post(self, **visit):
        """The reply, or a ConnectionError."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        body = json.dumps({"tab": "tab", **visit})
        writer.write(f"{self._head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        try:
            headers = await reader.readuntil(b"\r\n\r\n")
            reply = await reader.readexactly(int(headers.split(b"content-length: ")[1].split()[0]))
        except asyncio.IncompleteReadError as error:
            raise ConnectionError from error
        if headers.startswith(b"HTTP/1.1 503"):
            raise ConnectionError(reply)
        assert headers.startswith(b"HTTP/1.1 200"), (headers, reply)
        return json.loads(reply)

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None
