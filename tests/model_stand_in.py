"""Stand-ins for a language model: a judge that knows spellings, and an endpoint on loopback."""

import contextlib
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from logikato.wrappers.text_agent import text_factory


def data_in(prompt: str) -> dict:
    """The question and the stones of a judge's prompt."""
    (line,) = (line for line in prompt.splitlines() if line.startswith("{"))
    return json.loads(line)


def speller(prompt: str) -> str:
    """Rules on "Does its name have the letter e?", and refuses all else."""
    data = data_in(prompt)
    letter = re.search(r"letter (\w)\b", data["question"])
    if not letter:
        return "refuse: cannot"
    verdicts = {key: letter[1] in name for key, name in data["things"].items()}
    return "\n".join(f"{key}: {'yes' if yes else 'no'}" for key, yes in verdicts.items())


def spelling_player(prompt: str) -> str:
    """Asks for the letters in turn while own words are allowed, and else plays the first move."""
    letters = [letter for letter in "eartoinlscbp" if f"letter {letter}?" not in prompt]
    if '"Question:"' in prompt and letters:
        return f"Question: Does its name have the letter {letters[0]}?"
    return first_move(prompt)


def first_move(prompt: str) -> str:
    return re.search(r"^\[\d+\]", prompt, re.MULTILINE)[0]


speaker = text_factory(spelling_player)


SERVED = "tiny-2026-01"


class Response(NamedTuple):
    """A `body` that is no bytes is sent as JSON. With a `pause`, it trickles byte by byte."""

    status: int
    body: object
    headers: tuple = (("retry-after-ms", "1"),)
    pause: float = 0


def completion(content, finish_reason="stop", model=SERVED, **fields):
    choice = {"message": {"content": content, **fields}, "finish_reason": finish_reason}
    return Response(200, {"model": model, "choices": [choice]})


def failure(status, code=None, message=""):
    return Response(status, {"error": {"code": code, "message": message}})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        reply = self.server.reply(body["messages"][0]["content"])
        if reply is None:
            return
        if isinstance(reply, int):  # Real servers quote the key, too.
            reply = failure(reply, message=self.headers["authorization"])
        elif isinstance(reply, str):
            reply = completion(reply)
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with contextlib.suppress(OSError):  # The client may have given up.
            self.send_response(reply.status)
            for name, value in (("content-type", "application/json"), *reply.headers):
                self.send_header(name, value)
            self.end_headers()
            for piece in [bytes([byte]) for byte in content] if reply.pause else [content]:
                self.wfile.write(piece)
                time.sleep(reply.pause)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextlib.contextmanager
def endpoint(reply):
    """Serve `reply(prompt)`: a text, an HTTP status, a `Response`, or None to hang up.

    The server has its `url`, `model` as the name of an agent or judge that calls it, and the
    bodies and headers of all that it got in `requests` and `headers`.
    """
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.reply = reply
        server.requests = []
        server.headers = []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.model = f"model,name=tiny,url={server.url}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
