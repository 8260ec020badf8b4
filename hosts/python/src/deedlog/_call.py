"""A library's call: Python's values as the engine's words and streams, and its faults as exceptions."""

import json
import os
from binascii import b2a_base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from datetime import date
from itertools import chain, islice
from typing import Any

from ._engine import Instance
from ._errors import DeedlogError
from ._source import Readable, Source, chunks_of

_FILE_OPTIONS = ("facts", "effects", "config", "log", "checkpoint", "key")
_BYTES = (bytes, bytearray, memoryview)


class Call:
    """`options` are the command's own, by their names in Python, and those of the request."""

    def __init__(self, command: str, options: Mapping[str, Any]) -> None:
        given = dict(options)
        side = given.pop("side", None)
        self._warn: Callable[[str], object] = given.pop("on_warning", None) or _log
        self._request = {"project": given.pop("project", False), "maxMemory": given.pop("max_memory", None)}
        self._request |= {"side": os.fspath(side)} if side else {}
        self._streams: dict[str, Iterator[bytes]] = {}
        self.read_error: OSError | None = None
        self.words = command.split()
        for name, value in given.items():
            flag = f"--{name.rstrip('_').replace('_', '-')}"
            if value is None or value is False:
                continue
            if name in _FILE_OPTIONS:
                self.words.append(f"{flag}={self.file(name, value)}")
            elif value is True:
                self.words.append(flag)
            else:
                self.words += [f"{flag}={each}" for each in ([value] if isinstance(value, str | int) else value)]

    def file(self, role: str, source: Any) -> str:  # noqa: ANN401 - A source, or a value for JSON.
        """The name under which the engine finds it."""
        if isinstance(source, str | os.PathLike):
            path = os.fsdecode(source)
            return "./-" if path == "-" else path
        name = role if role == "-" else f"<{role}>"
        self._streams[name] = chunks_of(as_source(source))
        return name

    def run(self, operands: Sequence[str]) -> bytes:
        """What the engine prints."""
        printed: list[bytes] = []
        warned: list[bytes] = []
        request = {**self._request, "words": [*self.words, "--", *operands]}
        machine = Instance(request, self._streams, printed.append, warned.append).serve()
        for warning in warned:
            self._warn(warning.decode().removeprefix("deedlog: ").rstrip("\n"))
        self.read_error = machine.read_error
        if "fault" in machine.end:
            raise fault_error(machine.end["fault"], self.read_error)
        return b"".join(printed)


def as_source(given: Any) -> Source:  # noqa: ANN401
    """Python's values become JSON text. The first item tells messages from pieces of bytes."""
    if isinstance(given, (*_BYTES, Readable)):
        return given
    if not isinstance(given, Mapping) and not hasattr(given, "model_dump"):
        first = list(islice(items := iter(given), 1))
        if not first or isinstance(first[0], (*_BYTES, str)):
            return chain(first, items)
        given = [*first, *items]
    return json.dumps(given, default=_plain).encode()


def fault_error(fault: Mapping[str, Any], read_error: OSError | None = None) -> Exception:
    if fault["code"] == "cannot-read" and read_error:
        return read_error
    places = (fault.get(name) for name in ("line", "column", "file", "field"))
    return DeedlogError(fault["code"], fault["problem"], fault["remedy"], *places)


def _log(message: str) -> None:
    import logging  # It is slow to load, and seldom needed.

    logging.getLogger("deedlog").warning("%s", message)


def _plain(value: Any) -> object:  # noqa: ANN401 - Whatever an SDK holds.
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, _BYTES):
        return b2a_base64(value, newline=False).decode()
    raise TypeError(f"a message holds a {type(value).__name__}, which has no JSON form. Convert it to a dict first.")
