import re
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from remi.cli.main import main

fetch = build_opener(ProxyHandler({})).open


def test_it_prints_its_address_and_serves_the_site_and_nothing_else():
    command = [sys.executable, "-m", "remi", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert b'data-state="loading"' in fetch(f"{url}?from=home").read()
            wasm = re.search(r'files/[^"]+\.wasm', fetch(f"{url}service-worker.js").read().decode())[0]
            assert fetch(url + wasm).headers["Content-Type"] == "application/wasm"
            for path in ("pyproject.toml", "../pyproject.toml", "files/"):
                with pytest.raises(HTTPError, match="404"):
                    fetch(url + path)
        finally:
            process.terminate()


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"port {port} is already in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--port", "70000"], "from 0 to 65535"), (["--host", "ø" * 70], "not a host name")],
)
def test_an_address_that_cannot_be_is_refused(capsys, flags, cause):
    assert main(["serve", *flags]) == 1
    assert cause in capsys.readouterr().err
