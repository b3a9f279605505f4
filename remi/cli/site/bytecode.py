"""Compiles Python for the browser, which would otherwise do it again at every start."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from remi.cli.errors import CommandError
from remi.cli.site import cache, compiler
from remi.cli.site.npm import PYODIDE

PYODIDE_MAGIC = b"+\x0e\r\n"
NODE_DRIVER = """
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
globalThis.require = createRequire(import.meta.url);  // Or Pyodide asks for the package "ws".
const { loadPyodide } = await import("./pyodide.mjs");
const python = await loadPyodide({ indexURL: process.cwd() });
python.runPython(readFileSync("compiler.py", "utf8"));
writeFileSync("answer.json", python.globals.get("compile_json")(readFileSync("jobs.json", "utf8")));
"""


class NoCompilerError(Exception):
    """Neither this Python nor a Node.js can make Pyodide's bytecode."""


def compiled(files: Mapping[str, bytes], optimize: int, library: bytes | None = None) -> dict[str, bytes]:
    """`files` with each `.py` replaced by its `.pyc`. A compiled `library` lets Pyodide start sooner."""
    keys = {
        name: f"bytecode/{cache.digest(PYODIDE.version, name, str(optimize), source)}"
        for name, source in files.items()
        if name.endswith(".py")
    }
    done = {name: code for name, key in keys.items() if (code := cache.load(key))}
    if missing := {name: files[name].decode("utf-8-sig") for name in keys if name not in done}:
        answer = json.loads(_compile(json.dumps({"sources": missing, "optimize": optimize}), library))
        if "error" in answer:
            raise CommandError(answer["error"])
        for name, code in answer["compiled"].items():
            done[name] = bytes.fromhex(code)
            cache.store(keys[name], done[name])
    return {f"{name}c" if name in done else name: done.get(name, data) for name, data in files.items()}


def _compile(jobs: str, library: bytes | None) -> str:
    if importlib.util.MAGIC_NUMBER == PYODIDE_MAGIC:
        return compiler.compile_json(jobs)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in PYODIDE.files.items():
            (folder / file).write_bytes(library if library and file == "python_stdlib.zip" else data)
        shutil.copy(compiler.__file__, folder)
        (folder / "driver.mjs").write_text(NODE_DRIVER)
        (folder / "jobs.json").write_text(jobs)
        for node in _nodes():
            if subprocess.run([node, "driver.mjs"], cwd=folder, capture_output=True).returncode == 0:
                return (folder / "answer.json").read_text()
    raise NoCompilerError


def _nodes() -> Iterator[str]:
    if node := shutil.which("node"):
        yield node
    if (playwright := importlib.util.find_spec("playwright")) and playwright.origin:
        bundled = Path(playwright.origin).with_name("driver") / (
            "node.exe" if sys.platform == "win32" else "node"
        )
        if bundled.exists():
            yield str(bundled)
