"""Compiles Python for the browser, which would otherwise do it again at every start.

As with `python -OO`, docstrings and `assert` statements are left out.
"""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from remi.cli.errors import CommandError
from remi.cli.site import cache
from remi.cli.site.npm import PYODIDE

PYODIDE_MAGIC = b"+\x0e\r\n"
COMPILER = Path(__file__).with_name("compiler.py").read_text(encoding="utf-8")
VERSION = cache.digest(PYODIDE.version, COMPILER)
# Tracebacks keep their line numbers. The columns, which mean nothing without the source, are a quarter of it.
NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}
NODE_DRIVER = f"""
import {{ readFileSync }} from "node:fs";
import {{ createRequire }} from "node:module";
globalThis.require = createRequire(import.meta.url);  // Or Pyodide asks for the package "ws".
const {{ loadPyodide }} = await import("./pyodide.mjs");
const python = await loadPyodide({{ indexURL: process.cwd(), env: {json.dumps(NO_COLUMNS)} }});
python.mountNodeFS("/home/pyodide/work", ".");
python.FS.chdir("work");
python.runPython(readFileSync("compiler.py", "utf8"));
"""


class NoCompilerError(Exception):
    """Neither this Python nor a Node.js can make Pyodide's bytecode."""


def compiled(files: Mapping[str, bytes], library: bytes | None = None) -> dict[str, bytes]:
    """`files` with each `.py` replaced by its `.pyc`. A compiled `library` lets Pyodide start sooner."""
    keys = {
        name: f"bytecode/{cache.digest(VERSION, name, source)}"
        for name, source in files.items()
        if name.endswith(".py")
    }
    done = {name: code for name, key in keys.items() if (code := cache.load(key))}
    if missing := {name: files[name].decode("utf-8-sig") for name in keys if name not in done}:
        answer = json.loads(_compile(json.dumps(missing), library))
        if "error" in answer:
            raise CommandError(answer["error"])
        for name, code in answer["compiled"].items():
            done[name] = bytes.fromhex(code)
            cache.store(keys[name], done[name])
    return {f"{name}c" if name in done else name: done.get(name, data) for name, data in files.items()}


def _compile(jobs: str, library: bytes | None) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "compiler.py").write_text(COMPILER, encoding="utf-8")
        (folder / "jobs.json").write_text(jobs)
        for command in _commands(folder, library):
            ran = subprocess.run(command, cwd=folder, env=os.environ | NO_COLUMNS, capture_output=True)
            if ran.returncode == 0:
                return (folder / "answer.json").read_text()
    raise NoCompilerError


def _commands(folder: Path, library: bytes | None) -> Iterator[list[str]]:
    """The ways to run the compiler in `folder`, the quickest first."""
    if importlib.util.MAGIC_NUMBER == PYODIDE_MAGIC:
        yield [sys.executable, "compiler.py"]
    for file, data in PYODIDE.files.items():
        (folder / file).write_bytes(library if library and file == "python_stdlib.zip" else data)
    (folder / "driver.mjs").write_text(NODE_DRIVER)
    yield from ([node, "driver.mjs"] for node in _nodes())


def _nodes() -> Iterator[str]:
    if node := shutil.which("node"):
        yield node
    if (playwright := importlib.util.find_spec("playwright")) and playwright.origin:
        bundled = Path(playwright.origin).with_name("driver") / (
            "node.exe" if sys.platform == "win32" else "node"
        )
        if bundled.exists():
            yield str(bundled)
