"""Running the page's server, on loopback only."""

import errno
import logging
import socket
import threading
import webbrowser
from contextlib import suppress
from types import FrameType

import uvicorn

from seamline.errors import SeamlineError
from seamline.page.app import app_on

LOOPBACK = "127.0.0.1"


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        logging.disable()  # work that Ctrl+C cuts short would be reported as a fault
        super().handle_exit(sig, frame)


def serve(port: int, opens_browser: bool, device: str) -> None:
    """Print the page's address, and answer until Ctrl+C."""
    settings = uvicorn.Config(
        app_on(device),
        log_config=None,
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=1,  # else it would wait for a whole search
    )
    with _listener(port) as listener, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"Seamline is at {address}\nLeave this window open. Ctrl+C stops it.", flush=True)
        if opens_browser:  # in a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        _Server(settings).run([listener])


def _listener(port: int) -> socket.socket:
    """Return a socket that listens on a port of loopback, or raise an error that says why not."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise SeamlineError(f"cannot listen on port {port}: {error.strerror}") from None
        raise SeamlineError(
            f"port {port} is in use. If Seamline is running already, open "
            f"http://{LOOPBACK}:{port}/; otherwise give another --port"
        ) from None
