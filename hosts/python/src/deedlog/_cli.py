"""The command `deedlog-py`. It exits 0 when the check holds, 1 when it does not, and 2 when none was made."""

import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import TextIO

from ._artifact import compiled
from ._engine import Instance
from ._errors import DeedlogError
from ._source import chunks_of

_OUTCOMES = {
    "sequence": "The sequence root matches: every record after the header is unchanged, and in its order.",
    "actions": "The actions root matches: the actions are unchanged. It does not cover their order, or messages.",
    None: "Neither the actions nor the sequence root matches: this is another session, or it has changed.",
}
_NOT_JUDGED = "The records were hashed, not validated or judged. For a verdict, run: deedlog-py verify"


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else list(words)
    try:
        if words[:1] == ["session"]:
            return _session(words[1:])
        if words == ["conformance"]:
            from ._conformance import serve

            return serve()
        return _in_engine(words)
    except (DeedlogError, OSError) as error:
        return _fail(str(error))
    except Exception as error:  # noqa: BLE001 - Python's own exit code for a crash is 1, which here is a verdict.
        return _fail(f"internal error ({error!r}). This is a bug in deedlog, not a verdict on your input.")


def _in_engine(words: list[str]) -> int:
    compiled("engine.wasm", mapped=True)
    columns = os.get_terminal_size().columns if sys.stdout.isatty() else None
    request = {"words": words, "program": "deedlog-py", "env": dict(os.environ), "columns": columns}
    streams = {"-": chunks_of(sys.stdin.buffer)} if sys.stdin else {}
    instance = Instance(request, streams, partial(_write, sys.stdout), partial(_write, sys.stderr))
    return int(instance.serve().end["exitCode"])


def _write(stream: TextIO, data: bytes) -> None:
    stream.buffer.write(data)
    stream.buffer.flush()


def _session(words: list[str]) -> int:
    import argparse  # These are slow to load, and the other commands need none of them.

    from ._roots import SCHEME, check_root, session_roots

    about = "Exits 0 if the root matches, 1 if it does not, and 2 if nothing could be checked."
    parser = argparse.ArgumentParser(prog="deedlog-py session", epilog=about, allow_abbrev=False)
    parser.add_argument("file", metavar="FILE|-", help="A session, as deedlog adapt writes it")
    parser.add_argument("--expect-root", metavar="HEX", help="Fail unless the actions or the sequence root is this")
    parser.add_argument("--json", action="store_true", help="Print the result as JSON")
    arguments = parser.parse_args(words)
    path, expected = arguments.file, arguments.expect_root
    if expected is not None:
        check_root(expected)
    try:
        roots = session_roots(sys.stdin.buffer if path == "-" else path)
    except (DeedlogError, OSError) as error:
        why = f"{error.strerror}. Give the path of a file." if isinstance(error, OSError) else error
        return _fail(f"{'standard input' if path == '-' else path}: {why}")

    rows = {"scheme": SCHEME, **vars(roots)}
    matched = None if expected is None else roots.match(expected)
    if arguments.json:
        outcome = {} if expected is None else {"expectedRoot": {"root": expected.lower(), "matched": matched}}
        print(json.dumps({"roots": rows, **outcome}, indent=2), flush=True)
    else:
        print("".join(f"{label:<11}{value}\n" for label, value in rows.items()))
        print(*([] if expected is None else [_OUTCOMES[matched]]), _NOT_JUDGED, sep="\n", flush=True)
    return 1 if expected is not None and matched is None else 0


def _fail(message: str) -> int:
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print(f"deedlog-py: {printable}", file=sys.stderr)
    return 2
