"""The WASM files that this package carries, and the cache of their compiled code."""

import hashlib
import json
import os
import sys
import threading
import zlib
from contextlib import suppress
from mmap import ACCESS_READ, mmap

import wasmtime

from ._errors import DeedlogError

_PROVENANCE = {"deedlog.wasm": "provenance.json", "engine.wasm": "engine.json"}
_compiling = threading.Lock()
_compiled: dict[str, tuple[wasmtime.Engine, wasmtime.Module]] = {}
# The CRC-32 of anything that ends in its own.
_INTACT = 0x2144DF1C


def compiled(name: str = "deedlog.wasm", mapped: bool = False) -> tuple[wasmtime.Engine, wasmtime.Module]:
    """`mapped` runs the code from the cache's file. That starts sooner, but a long process should not depend on it."""
    with _compiling:
        return _compiled.get(name) or _compiled.setdefault(name, _compile(name, mapped))


def _compile(name: str, mapped: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    # The compiler's thread pool would outlive the call, and a process with threads cannot fork safely.
    config.parallel_compilation = False
    # The interpreter refuses deeper recursion before this runs out.
    config.max_wasm_stack = 2 << 20
    # Sharing the first pages takes a sealed file in memory, which Linux refuses while it is reclaiming them.
    config.memory_init_cow = False
    engine = wasmtime.Engine(config)
    artifact, digest = _checked(name)
    path = _cache_path(digest)
    # wasmtime refuses code from another version or processor, but would run damaged code.
    with suppress(OSError, ValueError, wasmtime.WasmtimeError), open(path, "rb") as file:
        if zlib.crc32(kept := mmap(file.fileno(), 0, access=ACCESS_READ)) == _INTACT:
            # A file system may forbid running code from it.
            with suppress(wasmtime.WasmtimeError, UnicodeError):
                if mapped:
                    return engine, wasmtime.Module.deserialize_file(engine, path)
            return engine, wasmtime.Module.deserialize(engine, kept[:-4])
    module = wasmtime.Module(engine, artifact)
    with suppress(OSError):
        os.remove(path)  # Another process may be running from it.
    # The checksum also tells a file that is being written, so it needs no draft that could be left behind.
    with suppress(OSError), open(path, "xb") as out:
        out.writelines([code := module.serialize(), zlib.crc32(code).to_bytes(4, "little")])
    return engine, module


def _cache_path(digest: str) -> str:
    """Empty unless the folder is the user's alone, since whoever can write there can have code run."""
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    folder = os.path.join(base or os.path.expanduser("~/.cache"), "deedlog-py")
    with suppress(OSError):
        if os.path.isabs(folder):
            os.makedirs(folder, 0o700, exist_ok=True)
            info = os.lstat(folder)
            if sys.platform == "win32" or (info.st_uid == os.geteuid() and not info.st_mode & 0o077):
                return os.path.join(folder, digest)
    return ""


def _checked(name: str) -> tuple[bytes, str]:
    """Hashed by other code than its own, since a tampered module could vouch for itself."""
    try:
        artifact, expected = _packaged(name), json.loads(_packaged(_PROVENANCE[name]))["sha256"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(f"{name} or its provenance file cannot be read") from error
    actual = hashlib.sha256(artifact).hexdigest()
    if actual != expected:
        raise damaged(f"{name} has the SHA-256 {actual}, but its provenance file records {expected!r}")
    return artifact, actual


def _packaged(name: str) -> bytes:
    # The loader also reads from a zip file, as Spark ships packages.
    data: bytes = __spec__.loader.get_data(os.path.join(os.path.dirname(__file__), name))  # type: ignore[union-attr]
    return data


def damaged(problem: str) -> DeedlogError:
    return DeedlogError("artifact", problem, "Install the package again.")
