import base64
import hashlib
import io
import os
import tarfile

import pytest

from remi.cli.errors import CommandError
from remi.cli.site import npm
from tests.browser.launch import SiteServer


def tarball():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo("package/index.js")
        member.size = 2
        archive.addfile(member, io.BytesIO(b"hi"))
    return buffer.getvalue()


PLACE = "mirror/@cards/deck/-/deck-1.0.0.tgz"


def package():
    return npm.Package("@cards/deck", "1.0.0", base64.b64encode(hashlib.sha512(tarball()).digest()).decode())


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A registry on loopback, named in the user's .npmrc."""
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("REMI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "npmrc"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with SiteServer({PLACE: tarball()}) as server:
        (tmp_path / "npmrc").write_text(f'\ufeff; ours\r\nregistry = "{server.url}mirror"\r\n', "utf-8")
        yield server


def test_a_package_is_fetched_from_the_users_registry_once(registry):
    assert package().files == package().files == {"index.js": b"hi"}
    assert registry.sent == [PLACE]


def test_the_environment_goes_before_the_file(registry, monkeypatch):
    registry.files = {f"other/{PLACE}": tarball()}
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{registry.url}other/mirror/")
    assert package().files == {"index.js": b"hi"}


def test_a_scope_has_its_own_registry_and_token(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "sesame")
    with (tmp_path / "npmrc").open("a") as file:
        file.write(f"@cards:registry={registry.url}cards/\n//127.0.0.1:1/:_authToken=other\n")
        file.write(registry.url.removeprefix("http:") + "cards/:_authToken=${TOKEN}\n")
    request = npm._request(package())
    assert request.full_url == f"{registry.url}cards/@cards/deck/-/deck-1.0.0.tgz"
    assert request.get_header("Authorization") == "Bearer sesame"


def test_a_package_that_fails_its_checksum_is_refused_and_not_kept(registry, tmp_path):
    registry.files[PLACE] += b"\0"
    with pytest.raises(CommandError, match="does not match its checksum"):
        _ = package().files
    assert not (tmp_path / "cache").exists()


def test_a_damaged_cache_is_fetched_again(registry, tmp_path):
    _ = package().files
    next(tmp_path.rglob("*.tgz")).write_bytes(b"damaged")
    assert package().files == {"index.js": b"hi"}


def test_a_registry_that_is_down_is_named(registry):
    registry.stop()
    with pytest.raises(CommandError, match=r"cannot fetch @cards/deck 1\.0\.0 from 127\.0\.0\.1"):
        _ = package().files
