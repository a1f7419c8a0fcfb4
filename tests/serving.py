"""Ways to the server: in this process, or the real command in one that can be killed."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

from fastapi.testclient import TestClient


def visitor(app, at="127.0.0.1"):
    return TestClient(app, base_url="http://localhost", client=(at, 50000))


class Server:
    def __init__(self, folder, *flags):
        self._command = [sys.executable, "-m", "warumpire", "serve", "--data", str(folder), *flags]
        self.port = 0

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """On the port that it had before, if any."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        return self

    def stop(self, how=signal.SIGTERM):
        """Gives the rest of what it printed."""
        self.process.send_signal(how)
        with self.process:
            return self.process.stdout.read()

    __enter__ = start

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def call(self, path, body=None, token=""):
        """The JSON of a reply, which must be a 200."""
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            sent = None if body is None else json.dumps(body)
            connection.request("POST" if sent else "GET", path, sent, headers)
            response = connection.getresponse()
            reply = json.load(response)
        assert response.status == 200, reply
        return reply
