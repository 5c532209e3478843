"""Where the assets are: inside the package in a wheel, and beside it in a checkout."""

import atexit
import json
import shutil
import tempfile
import tomllib
import zlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def icon_in_base64() -> str:
    return b64encode((ASSETS / "icon.png").read_bytes()).decode()


def glossary() -> list[dict[str, Any]]:
    """Each `term`, what it `means`, and how it is `also` spelt."""
    return [{"term": term, "also": []} | entry for term, entry in tomllib.loads(asset("glossary.toml")).items()]


@cache
def script_bundle() -> Path:
    """Our components' scripts joined into one module, with their stylesheet beside it. Its name follows its content."""
    scripts = sorted((ASSETS / "js").glob("*.js"))
    code = "\n".join([f"const GLOSSARY = {json.dumps(glossary())}", *(path.read_text("utf-8") for path in scripts)])
    styles = asset("css/components.css")
    folder = Path(tempfile.mkdtemp(prefix="pifpt-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    bundle = folder / f"pifpt-{zlib.crc32((code + styles).encode()):08x}.js"
    bundle.write_text(code, encoding="utf-8")
    bundle.with_suffix(".css").write_text(styles, encoding="utf-8")
    return bundle
