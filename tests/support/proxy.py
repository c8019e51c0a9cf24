"""A TCP proxy on loopback that can be cut. A browser's offline mode is kinder than a real fault."""

import socket
import threading
from contextlib import contextmanager, suppress

from tests.support.servers import Site


class Proxy:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.target = None
        self.fault, self.open = None, set()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def failing(self, fault="cut"):
        """With `cut` nothing passes. With `replies` each request arrives, and its reply does not."""
        self.fault = fault
        try:
            yield
        finally:
            self.fault = None

    def close(self):
        for each in self.listener, *self.open:
            _end(each)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                server = socket.create_connection(("127.0.0.1", self.target))
                self.open |= {client, server}
                for ends in (client, server, {"cut"}), (server, client, {"cut", "replies"}):
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, sink, faults):
        with suppress(OSError):
            while (data := source.recv(2**16)) and self.fault not in faults:
                sink.sendall(data)
        for each in source, sink:
            _end(each)


class ProxiedSite(Site):
    """Its public address is the proxy's."""

    def __init__(self, folder):
        self.proxy = Proxy()
        super().__init__(folder, LOSSQUIZ_URL=self.proxy.url)

    def start(self):
        self.proxy.target = int(self.command[self.command.index("--port") + 1])
        super().start()

    def __exit__(self, *_):
        self.proxy.close()
        super().__exit__()


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
