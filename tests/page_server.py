"""`seamline serve` in a process of its own, and asking it as its page does."""

import base64
import json
import os
import re
import signal
import subprocess
import sys

import requests


def upload(content, name=None):
    content = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "content": base64.b64encode(content).decode()}


class Server:
    """`folder` is its working folder and its temporary one, so all that it leaves shows there."""

    def __init__(self, folder, command=(sys.executable, "-m", "seamline"), **variables):
        self.folder, self.command, self.port = folder, command, 0
        self.variables = os.environ | {"TMPDIR": str(folder)} | variables
        self.log = folder.with_suffix(".log")
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy

    def start(self):
        command = [*self.command, "serve", "--port", str(self.port), "--no-browser"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.variables, stdout=subprocess.PIPE, stderr=log
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline().decode())
        assert address, self.log.read_text()
        self.address, self.port = address[0], int(address[1])
        return self

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=60)
        return self.process.returncode

    __enter__ = start

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def get(self, path, **headers):
        return self.session.get(self.address + path, headers=headers)

    def post(self, path, asked, stream=False, **headers):
        headers = {"Origin": self.address} | headers
        return self.session.post(self.address + path, json=asked, headers=headers, stream=stream)

    def events(self, path, asked):
        with self.post(path, asked, stream=True) as response:
            assert response.status_code == 200, response.text
            yield from map(json.loads, response.iter_lines(chunk_size=None))
