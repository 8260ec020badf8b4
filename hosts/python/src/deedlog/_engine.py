"""Runs the engine. Each call has an instance of its own, so calls share nothing and leave nothing behind."""

import ctypes
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from contextvars import ContextVar
from functools import cache
from typing import Any, cast

import wasmtime

from ._artifact import compiled, damaged
from ._errors import DeedlogError
from ._machine import Machine

_ABI_VERSION = 1
_running: ContextVar["Instance"] = ContextVar("running")
_linking = threading.Lock()


def _ask(question: int, question_length: int, data: int, data_length: int) -> int:
    call = _running.get()
    base = call.address(0)
    asked = ctypes.string_at(base + (question & 0xFFFFFFFF), question_length)
    ok, call.answer = call.machine.answer(asked, ctypes.string_at(base + (data & 0xFFFFFFFF), data_length))
    return len(call.answer) if ok else -len(call.answer)


def _take(target: int) -> None:
    call = _running.get()
    ctypes.memmove(call.address(target), call.answer, len(call.answer))


@cache
def _linked() -> tuple[wasmtime.Engine, wasmtime.Module, wasmtime.Linker]:
    engine, module = compiled("engine.wasm")
    linker, i32 = wasmtime.Linker(engine), wasmtime.ValType.i32
    linker.define_func("deedlog", "ask", wasmtime.FuncType([i32() for _ in range(4)], [i32()]), _ask)
    linker.define_func("deedlog", "take", wasmtime.FuncType([i32()], []), _take)
    return engine, module, linker


class Instance:
    """Serves one request. Only a tape's is entered more than once."""

    def __init__(
        self,
        request: Mapping[str, object],
        streams: Mapping[str, Iterator[bytes]],
        out: Callable[[bytes], object],
        err: Callable[[bytes], object],
    ) -> None:
        with _linking:
            engine, module, linker = _linked()
        chance = {"now": time.time() * 1000, "seed": int.from_bytes(os.urandom(4), "big")}
        self._store = store = wasmtime.Store(engine)
        exports = cast(Mapping[str, Any], linker.instantiate(store, module).exports(store))
        if exports["abiVersion"](store) != _ABI_VERSION:
            raise damaged("engine.wasm has another interface")
        self._run, self._memory = exports["run"], exports["memory"]
        self.machine, self.answer = Machine({**request, **chance}, streams, (out, err)), b""

    def address(self, offset: int) -> int:
        return ctypes.addressof(self._memory.data_ptr(self._store).contents) + (offset & 0xFFFFFFFF)

    def enter(self) -> Machine:
        """Runs until the engine has nothing more to do."""
        machine, token = self.machine, _running.set(self)
        try:
            self._run(self._store)
        except wasmtime.Trap:
            raise machine.interruption or _stopped() from None
        finally:
            _running.reset(token)
        if machine.interruption:
            raise machine.interruption
        return machine

    def serve(self) -> Machine:
        """Runs to the request's end, which the machine then holds."""
        with closing(self):
            if not self.enter().end:
                raise _stopped()
        return self.machine

    def close(self) -> None:
        self.machine.close()
        self._store.close()


def _stopped() -> DeedlogError:
    return DeedlogError("internal", "the engine stopped", "This is a bug in deedlog, not a verdict on your input.")
