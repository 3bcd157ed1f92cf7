"""Files and websockets on one port. The server of `websockets` takes a new connection and two threads for each file."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from websockets.frames import Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol


class Websocket:
    """Iterating gives the texts that arrive, until it is closed. Any thread may send."""

    def __init__(self, connection, request):
        self._connection, self._lock, self._protocol = connection, threading.Lock(), ServerProtocol(max_size=None)
        (opening,) = self._receive(request)
        self.path = opening.path
        self._protocol.send_response(self._protocol.accept(opening))
        self._flush()

    def _flush(self):
        with suppress(OSError):
            self._connection.sendall(b"".join(self._protocol.data_to_send()))

    def _receive(self, data):
        with self._lock:
            self._protocol.receive_data(data)
            self._flush()
            return self._protocol.events_received()

    def send(self, text):
        """Does nothing once the other end has gone."""
        with self._lock:
            if self._protocol.state is State.OPEN:
                self._protocol.send_text(text.encode())
                self._flush()

    def __iter__(self):
        message = b""
        with suppress(OSError):
            while self._protocol.state is State.OPEN and (data := self._connection.recv(2**16)):
                for frame in self._receive(data):
                    if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                        message += frame.data
                        if frame.fin:
                            yield message.decode()
                            message = b""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # a closed tab drops its connections
            super().handle()

    def do_GET(self):
        if "Upgrade" in self.headers:
            self.close_connection = True
            lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
            self.server.talk(Websocket(self.connection, "\r\n".join(lines).encode()))
            return
        status, headers, body = self.server.file_at(self.path.partition("?")[0])
        self.send_response_only(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class WebServer(ThreadingTCPServer):
    """Runs on a free port. `file_at` gives a path's status, headers and body, and `talk` takes each websocket."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, file_at, talk, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.file_at, self.talk, self.port = file_at, talk, self.server_address[1]
        if tls:  # each connection's own thread shakes hands, at its first read
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
