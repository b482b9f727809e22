"""Copy source.zip to result.zip with bytecode in place of source. Runs in Pyodide."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# PEP 552: these flags say that there is no source to check against.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Docstrings would add megabytes to the first visit, but Pyodide reads its own.
WITH_DOCS = ("pyodide/", "_pyodide/")
WITH_ASSERTS = ("companion/", "pydantic", "sqlmodel/", *WITH_DOCS)
DOCUMENTED = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef


def with_short_docs(tree: ast.Module, keep: bool) -> ast.Module:
    """A dataclass with no docstring makes one from its signature, which slows every start."""
    for node in ast.walk(tree):
        if not isinstance(node, DOCUMENTED):
            continue
        if (documented := ast.get_docstring(node)) and not keep:
            node.body[0] = ast.copy_location(ast.parse('"-"').body[0], node.body[0])
        if isinstance(node, ast.ClassDef) and node.decorator_list and not (documented and keep):
            node.body.append(ast.parse('__doc__ = "-"').body[0])
    return tree


with ZipFile("source.zip") as source, ZipFile("result.zip", "w") as result:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            level = 0 if name.startswith(WITH_ASSERTS) else 2
            tree = with_short_docs(ast.parse(content), keep=name.startswith(WITH_DOCS))
            code = compile(tree, name, "exec", dont_inherit=True, optimize=level)
            result.writestr(f"{name}c", HEADER + marshal.dumps(code))
        else:
            result.writestr(name, content)
