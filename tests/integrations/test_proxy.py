"""A whole study in Chromium, behind nginx as examples/study_nginx.conf sets it up. On loopback."""

import contextlib
import re
import socket
import ssl
import subprocess
import time
from pathlib import Path

import httpx
from browser_helpers import DESKTOP, chromium, play_by_clicking, visitor
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import Study
from play_helpers import study_server, write_study
from playwright.sync_api import expect

EXAMPLE = Path(__file__).parents[2] / "examples" / "study_nginx.conf"
TRUSTING = DESKTOP | {"ignore_https_errors": True}
CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextlib.contextmanager
def nginx(folder, upstream):
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = EXAMPLE.read_text().replace("http://127.0.0.1:8000/", upstream)
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/your.host", str(folder))
    assert re.findall(r"listen (\S+)", site) == [f"127.0.0.1:{port}"]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log {folder}/access.log; {paths}\n{site}}}"
    )
    words = ["nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(words) as process:
        try:
            while process.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            assert process.poll() is None
            yield f"https://127.0.0.1:{port}/study"
        finally:
            process.terminate()


def test_a_whole_study_behind_nginx_with_tls_under_a_sub_path(tmp_path):
    path, answers = write_study(tmp_path, games=2), []
    with chromium() as browser, contextlib.ExitStack() as serving:
        server = serving.enter_context(study_server(path))
        with (
            nginx(tmp_path, server.url) as link,
            visitor(browser, f"{link}?PROLIFIC_PID=5f2a", TRUSTING) as page,
        ):
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            assert httpx.get(f"{link}/api/start", verify=trust, trust_env=False).is_success
            page.on("response", lambda answer: answers.append((answer.url, answer.status)))
            page.reload()
            page.check("#agree")
            page.click("#begin")
            for number in range(3):
                page.click("#deal")
                page.wait_for_selector(".my-turn")
                if number == 1:  # nginx answers 502 while the server is away
                    serving.close()
                    play_by_clicking(page, clicks=1)
                    expect(page.locator("#reconnecting")).to_be_visible(timeout=30_000)
                    serving.enter_context(study_server(path, server.base_url.port))
                play_by_clicking(page)
                page.click("#continue")
            page.check("[name=difficulty][value='4']")
            page.get_by_label("Opponent B").check()
            page.click("#send")
            code = page.inner_text("#code")
    assert all(url.startswith(f"{link}/") for url, _ in answers)
    assert {status for _, status in answers} <= {200, 304, 502}
    assert any("/pictures/" in url for url, _ in answers)
    assert "5f2a" not in (tmp_path / "access.log").read_text()
    (participant,) = read_results(Study(path)).participants
    assert (participant.id, participant.code) == ("5f2a", code)
    assert [game.status for game in participant.sittings] == ["finished"] * 3
    assert participant.answers["stronger"].agent == participant.sittings[2].agent
