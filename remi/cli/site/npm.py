"""The pinned npm packages, fetched from the user's registry without Node.js."""

import base64
import hashlib
import http.client
import io
import os
import re
import shutil
import subprocess
import tarfile
import urllib.request
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tqdm import tqdm

from remi.cli.errors import CommandError
from remi.cli.site import cache

DEFAULT_REGISTRY = "https://registry.npmjs.org/"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha512: str

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The package's files by their path inside it, without the source maps."""
        with tarfile.open(fileobj=io.BytesIO(self._tarball())) as archive:
            return {
                member.name.partition("/")[2]: file.read()
                for member in archive
                if not member.name.endswith(".map") and (file := archive.extractfile(member))
            }

    def _tarball(self) -> bytes:
        name = f"npm/{self.name.replace('/', '-')}-{self.version}.tgz"
        data = cache.load(name)
        if data is None or not self._matches(data):
            data = _download(self)
            if not self._matches(data):
                raise CommandError(f"the registry's {self.name} {self.version} does not match its checksum")
            cache.store(name, data)
        return data

    def _matches(self, data: bytes) -> bool:
        return base64.b64encode(hashlib.sha512(data).digest()).decode() == self.sha512


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
PYSCRIPT = Package(
    "@pyscript/core",
    "0.7.31",
    "GqM1aonc1N4RTkNZ1zJ8jJk8+i2cqeztZslPsAiQtn+wHHkUX9Z1FgIg4HjCvhBylB68UKmbTVTzOobpgPIMVQ==",
)
MQTT = Package(
    "mqtt",
    "5.17.0",
    "ZW1PXUkJ6EwnLHy68r6r9eHpmaSB1HEE1vA+w3PgKrto2xV/iB1eNAoaTxpgopovYlAnokkvO3b9S5NgCLGb+Q==",
)
QR = Package(
    "qr",
    "0.7.2",
    "yovYRuacJBJkG9fWSwcB2bKZhr58c04DpOXguDU+rAAoJZdi6/J3DtlomkKqdd1MutIptIK+kigWmT7LKz8y7A==",
)


def _settings() -> dict[str, str]:
    """npm's settings: the user's `.npmrc`, then this folder's, then the environment."""
    environment = {
        key.lower().removeprefix("npm_config_"): value
        for key, value in os.environ.items()
        if key.lower().startswith("npm_config_") and value
    }
    settings = {}
    for path in (Path(environment.get("userconfig") or Path.home() / ".npmrc"), Path(".npmrc")):
        if path.is_file():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            for key, value in re.findall(r"^[ \t]*([^#;=\s]+)[ \t]*=[ \t]*(\S+)", text, re.MULTILINE):
                settings[key] = os.path.expandvars(value.strip("\"'"))
    return settings | environment


def _global_registry() -> str:
    """Only npm knows where its machine-wide settings are."""
    if npm := shutil.which("npm"):
        answer = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True).stdout
        if answer.startswith("http"):
            return answer.strip()
    return DEFAULT_REGISTRY


def _request(package: Package) -> urllib.request.Request:
    settings = _settings()
    scope, _, short_name = package.name.rpartition("/")
    registry = urlsplit(settings.get(f"{scope}:registry") or settings.get("registry") or _global_registry())
    host, folder = registry.netloc.rpartition("@")[2], registry.path.rstrip("/")
    place = f"//{host}{folder}/{package.name}/-/{short_name}-{package.version}.tgz"
    request = urllib.request.Request(f"{registry.scheme}:{place}")
    if registry.username:
        login = unquote(f"{registry.username}:{registry.password or ''}").encode()
        request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(login).decode()}")
    for key, value in settings.items():
        prefix, _, setting = key.rpartition(":")
        scheme = {"_authtoken": "Bearer", "_auth": "Basic"}.get(setting.lower())
        if scheme and prefix and place.startswith(prefix.rstrip("/") + "/"):
            request.add_unredirected_header("Authorization", f"{scheme} {value}")
    return request


def _download(package: Package) -> bytes:
    what = f"{package.name} {package.version}"
    try:
        request = _request(package)
        what += f" from {request.host}"
        with urllib.request.urlopen(request, timeout=60) as response:
            size = int(response.headers.get("Content-Length") or 0)
            with tqdm.wrapattr(response, "read", size, desc=package.name, disable=None, leave=False) as body:
                return b"".join(iter(lambda: body.read(1 << 16), b""))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise CommandError(
            f"cannot fetch {what}: {getattr(error, 'reason', error)}. "
            "The first build needs an npm registry; npm_config_registry names another."
        ) from error
