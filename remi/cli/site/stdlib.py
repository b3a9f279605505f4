"""Cuts Pyodide's standard library down to the modules that the app can reach."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping

from remi.cli.site.npm import PYODIDE

# What the interpreter and Pyodide import from C or JavaScript, where no scan can see it.
UNSEEN = ["_pyodide", "_pyodide._base", "_pyodide._core_docs", "_pyodide._importhook", "_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind", "pyodide", "pyodide.code", "pyodide.ffi", "pyodide.webloop", "pyodide._package_loader", "_strptime", "copyreg", "encodings.aliases", "encodings.ascii", "encodings.cp437", "encodings.idna", "encodings.latin_1", "encodings.raw_unicode_escape", "encodings.unicode_escape", "encodings.utf_8", "encodings.utf_8_sig", "encodings.utf_16", "encodings.utf_16_be", "encodings.utf_16_le", "encodings.utf_32", "encodings.utf_32_be", "encodings.utf_32_le", "importlib.abc", "linecache", "traceback", "warnings", "zipimport"]

# The library imports these only inside functions and branches that a card game never enters: debuggers,
# command lines, archives, other systems, and stand-ins for modules that Pyodide has in C.
UNREACHED = re.compile(
    r"""(_aix_support|_ios_support|_osx_support|_py_abc|_pydatetime|_pydecimal|_pyio|_pylong|_pyrepl|argparse
    |asyncio\.windows_\w+|bz2|cmd|code|compression\.(bz2|lzma|zstd)|concurrent\.futures\.(process|interpreter)
    |concurrent\.interpreters|ctypes|difflib|doctest|email|ftplib|getopt|gettext|gzip|http|importlib\.metadata
    |lzma|multiprocessing|ntpath|optparse|pdb|pickle|plistlib|pprint|py_compile|pydoc|pydoc_data|rlcompleter
    |statistics|tarfile|test|tracemalloc|unittest|urllib\.request|webbrowser|xml|encodings\.(mbcs|_win\w+)
    )(\.|$)""",
    re.VERBOSE,
)

# A pattern and not `ast`, because the building Python may be too old to parse the library.
IMPORT = re.compile(
    r"^([ \t]*)(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(?:\(([^)]*)\)|([\w., \t*]+))", re.MULTILINE
)


def whole() -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(PYODIDE.files["python_stdlib.zip"])) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports(path: str, source: bytes) -> Iterator[tuple[str, bool]]:
    """Each name that the file may import as a module, and whether it does so unconditionally."""
    for indent, origin, bracketed, plain in IMPORT.findall(source.decode("utf-8", "replace")):
        if dots := len(origin) - len(origin.lstrip(".")):
            origin = ".".join([*path.split("/")[:-dots], origin[dots:]]).rstrip(".")
        if origin:
            yield origin, not indent
        for item in re.sub("#.*", "", bracketed or plain).split(","):
            if words := item.split():
                yield f"{origin}.{words[0]}" if origin else words[0], not indent


def imported_by(files: Mapping[str, bytes]) -> set[str]:
    return {name for path, text in files.items() if path.endswith(".py") for name, _ in imports(path, text)}


def reachable(library: Mapping[str, bytes], roots: Iterable[str]) -> dict[str, bytes]:
    """The files of `library` that importing `roots` may need."""
    paths = {module_name(path): path for path in library}
    kept: dict[str, bytes] = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if "." in name:
            waiting.append(name.rpartition(".")[0])
        if (path := paths.get(name)) and path not in kept:
            kept[path] = library[path]
            waiting += [
                needed
                for needed, always in imports(path, kept[path])
                if always or not UNREACHED.match(needed)
            ]
    return dict(sorted(kept.items()))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, so that an update need not fetch them again."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()
