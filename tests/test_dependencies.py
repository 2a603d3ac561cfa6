"""pyproject.toml declares what kdmt imports, and nothing else."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
TOOLING = {"bench", "dev"}  # extras that kdmt itself never uses
# The extras that a package of kdmt may import from. Any may import Ray, when asked for a cluster.
EXTRAS = {"model": ["models"], "server": ["serve"], "training": ["models", "train"]}
EXTRAS["documents/pdf"] = ["pdf"]
# Declared, though kdmt need not import them.
INDIRECT = {
    *("gmrde", "lemminflect", "pyrealb"),  # only their word lists are read
    "protobuf",  # sentencepiece needs it to edit a vocabulary, and does not require it
    "python-multipart",  # Starlette needs it to read forms, and does not require it
}


def name(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def declared(extras):
    optional = (one for extra in extras for one in PROJECT["optional-dependencies"][extra])
    return {name(one) for one in (*PROJECT["dependencies"], *optional)} - {"kdmt"}


def modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


@cache
def imported():
    """Each file of kdmt with each distribution that it imports, inside functions too."""
    providers = packages_distributions()
    return {
        (path.relative_to(ROOT / "kdmt"), name(providers.get(top, [top])[0]))
        for path in (ROOT / "kdmt").rglob("*.py")
        for top in {module.partition(".")[0] for module in modules(path)}
        if top != "kdmt" and top not in sys.stdlib_module_names
    }


def extras_of(path):
    return [extra for folder in path.parents for extra in EXTRAS.get(folder.as_posix(), [])]


def test_every_import_is_declared_in_the_base_or_its_packages_extra():
    missing = [
        f"{path}: {distribution}"
        for path, distribution in sorted(imported())
        if distribution not in declared(["ray", *extras_of(path)])
    ]
    assert missing == []


def test_every_declared_package_is_imported():
    used = {distribution for _, distribution in imported()}
    assert declared(PROJECT["optional-dependencies"].keys() - TOOLING) - used - INDIRECT == set()


def test_every_declared_package_is_pinned():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pinned = {name(line) for line in lines if line and not line.startswith("#")}
    assert declared(PROJECT["optional-dependencies"]) - pinned == set()
