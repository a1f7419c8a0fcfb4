"""A real Caddy on loopback, with a certificate of its own, and a service that takes notices."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from threading import Event, Thread

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "internet.md"
ON_LOOPBACK = """{
\tadmin off
\tskip_install_trust
\tlocal_certs
\tauto_https disable_redirects
\tdefault_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def caddy(folder, port, upstream):
    """By the guide's Caddyfile, but that it buffers what it sends to a Spanish browser.

    Gives what to trust it by.
    """
    if not (program := shutil.which("caddy")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    is_old = re.match(r"v?2\.[0-6]\.", subprocess.check_output([program, "version"], text=True))
    buffering = "buffer_responses" if is_old else "response_buffers 64MB"
    [site] = re.findall(r"```caddyfile\n(.*?)}\n```", GUIDE.read_text(encoding="utf-8"), re.S)
    site += "\t@spanish header Accept-Language es*\n"
    site += f"\treverse_proxy @spanish 127.0.0.1:8000 {{\n\t\t{buffering}\n\t}}\n}}\n"
    site = site.replace("games.example.org", f"localhost:{port}").replace(":8000", f":{upstream}")
    folder.mkdir()
    (folder / "Caddyfile").write_text(ON_LOOPBACK + site)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([program, "run"], cwd=folder, env=homes, stderr=log) as process,
    ):
        try:
            yield _once_it_answers(folder, port)
        finally:
            process.kill()


def _once_it_answers(folder, port):
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
            trust = ssl.create_default_context(
                cafile=folder / "caddy/pki/authorities/local/root.crt"
            )
            trust.wrap_socket(plain, server_hostname="localhost").close()
            return trust
        time.sleep(0.05)
    pytest.fail((folder / "log").read_text())


class NoticeService(ThreadingHTTPServer):
    """Each try is met with the next of its `moods`, and after those it takes them all."""

    def __init__(self, *moods):
        super().__init__(("127.0.0.1", 0), _Taking)
        self.moods, self.taken, self.hanging, self.closing = list(moods), Queue(), Event(), Event()
        self.url = f"json://127.0.0.1:{self.server_port}/hook?rto=1"

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def next(self):
        notice = self.taken.get(timeout=30)
        return notice["title"], notice["message"]


class _Taking(BaseHTTPRequestHandler):
    def do_POST(self):
        service, notice = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        mood = service.moods.pop(0) if service.moods else "takes"
        if mood == "hangs":
            service.hanging.set()
            service.closing.wait()
            return
        if mood == "takes":
            service.taken.put(json.loads(notice))
        self.send_response({"takes": 200, "refuses": 403, "fails": 500}[mood])
        self.end_headers()

    def log_message(self, *_):
        pass
