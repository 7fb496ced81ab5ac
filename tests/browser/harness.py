"""A browser, and a static host for it to visit."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Files:
    """Serves a folder with no special headers."""

    class _Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def __init__(self, folder, path=""):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(self._Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self._server.server_port}/{path}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
