"""Source to bytecode. It stands alone, since it also runs inside Pyodide under Node.js."""

import json
import marshal
from importlib.util import MAGIC_NUMBER

# The flags and the source's hash: nothing is checked, for no source is shipped.
HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)


def compile_json(text: str) -> str:
    jobs = json.loads(text)
    compiled = {}
    for name, source in jobs["sources"].items():
        try:
            code = compile(source, name, "exec", dont_inherit=True, optimize=jobs["optimize"])
        except SyntaxError as error:
            return json.dumps({"error": f"{name}, line {error.lineno}: {error.msg}"})
        compiled[name] = (HEADER + marshal.dumps(code)).hex()
    return json.dumps({"compiled": compiled})
