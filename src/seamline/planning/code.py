"""Fingerprints of the code behind a step, so that editing a module reruns the steps that use it.

Snakemake sees nothing behind `python -m`. A fingerprint, passed as a parameter, covers every module
that the step imports and every file that they name in a call to `resource`.
"""

import ast
from functools import cache
from pathlib import Path

from seamline.runtime.hashing import file_sha256, text_hash, value_hash
from seamline.runtime.paths import PACKAGE, resource

# These only word errors or carry settings to a step, and the settings are tracked by value.
_UNTRACKED = (
    "seamline.api",  # which no step calls, though the package imports it
    "seamline.config",
    "seamline.errors",
    "seamline.models.registry",
    "seamline.runtime.choices",
    "seamline.runtime.settings",
    "seamline.records.settings",
    "seamline.steps.command",
)


def step_code(step: str, *modules: str) -> str:
    """Return the fingerprint of a step's code, and of `modules` that it imports by name."""
    return fingerprint(f"seamline.steps.{step}", *modules)


def fingerprint(*modules: str) -> str:
    """Return a short hash of the modules, and of all the code and resources that they reach."""
    return value_hash(dependencies(*modules))[:12]


def dependencies(*modules: str) -> dict[str, str]:
    """Return each module and resource that `modules` reach, with the hash of its content."""
    hashes: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module in hashes or module.startswith(_UNTRACKED):
            continue
        path = _path(module)
        if path:
            code_hash, imports, resources = _read(path)
            hashes[module] = code_hash
            hashes |= {name: file_sha256(resource(name)) for name in resources}
            waiting += imports
    return hashes


@cache
def _path(module: str) -> Path | None:
    """Return a module's source file, or None for a library or for a name that is no module."""
    package, *parts = module.split(".")
    # Outside Seamline, only a user's own model and what it imports from beside it are followed.
    stem = PACKAGE.joinpath(*parts) if package == "seamline" else Path(package, *parts)
    candidates = [stem / "__init__.py", stem.with_suffix(".py")]
    # Listing the folder keeps `from package import Name` from matching name.py on macOS.
    for path in candidates:
        if path.is_file() and path in path.parent.iterdir():
            return path
    return None


@cache
def _read(path: Path) -> tuple[str, list[str], list[str]]:
    """Return a source file's hash, the names that it imports and the resources that it names.

    The hash ignores comments, docstrings and layout.
    """
    tree = ast.parse(path.read_bytes())
    imports, resources = [], []
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                imports += [alias.name for alias in node.names]
            case ast.ImportFrom(module=str(module)):
                imports += [module, *(f"{module}.{alias.name}" for alias in node.names)]
            case ast.Call(func=ast.Name(id="resource"), args=[ast.Constant(value=str(name))]):
                resources.append(name)
            case ast.Module() | ast.ClassDef() | ast.FunctionDef() if ast.get_docstring(node):
                del node.body[0]
    return text_hash(ast.dump(tree)), imports, resources
