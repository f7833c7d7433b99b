"""Stand-ins for a language model: a judge that knows spellings, and an endpoint on loopback."""

import contextlib
import json
import re
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from logikato.wrappers.text_agent import text_factory


def data_in(prompt: str) -> dict:
    """The question and the stones of a judge's prompt."""
    (line,) = (line for line in prompt.splitlines() if line.startswith("{"))
    return json.loads(line)


def speller(prompt: str) -> str:
    """Rules on "Does its name have the letter e?", and refuses all else."""
    data = data_in(prompt)
    if not (letter := re.search(r"letter (\w)\b", data["question"])):
        return "refuse: cannot"
    verdicts = {key: letter[1] in name for key, name in data["things"].items()}
    return "\n".join(f"{key}: {'yes' if yes else 'no'}" for key, yes in verdicts.items())


def spelling_player(prompt: str) -> str:
    """Asks for the letters in turn while own words are allowed, and else plays the first move."""
    letters = [each for each in "eartoinlscbp" if f"letter {each}?" not in prompt]
    if '"Question:"' in prompt and letters:
        return f"Question: Does its name have the letter {letters[0]}?"
    return re.search(r"^\[\d+\]", prompt, re.MULTILINE)[0]


speaker = text_factory(spelling_player)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(body | {"key": self.headers["authorization"]})
        status, reply = 200, self.server.reply(body["messages"][0]["content"])
        if isinstance(reply, int):  # real servers quote the key, too
            status, reply = reply, json.dumps({"error": self.headers["authorization"]}).encode()
        elif isinstance(reply, str):
            reply = json.dumps({"choices": [{"message": {"content": reply}}]}).encode()
        with contextlib.suppress(OSError):  # the client may have given up
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def endpoint(reply: Callable[[str], str | int | bytes]) -> Iterator[ThreadingHTTPServer]:
    """`reply` gives a text, an HTTP status or a raw body. The server has `url` and `requests`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.reply, server.requests = reply, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
