"""Did the agent do what it says it did? The same engine and WASM core as the `deedlog` command, without Node.

Every function here may be called from several threads at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# fmt: off
__all__ = [
    "SCHEME", "CheckResult", "Concern", "ConsistencyProof", "DeedlogError", "Deeds", "Finding", "InclusionProof",
    "LedgerVerdict", "LineRoots", "Log", "Report", "SessionRoots", "Source", "Statement", "VerifyOptions", "adapt",
    "adapt_all", "canonicalize", "check", "line_roots", "prove_consistency", "prove_inclusion", "render",
    "session_roots", "verify", "verify_all", "verify_consistency", "verify_inclusion", "verify_ledger",
]

if TYPE_CHECKING:
    from ._canonical import canonicalize
    from ._errors import DeedlogError
    from ._proofs import (
        ConsistencyProof,
        InclusionProof,
        prove_consistency,
        prove_inclusion,
        verify_consistency,
        verify_inclusion,
    )
    from ._results import CheckResult, Concern, Deeds, Finding, LedgerVerdict, Report, Statement
    from ._roots import SCHEME, LineRoots, SessionRoots, line_roots, session_roots
    from ._source import Source
    from ._verify import Log, VerifyOptions, adapt, adapt_all, check, render, verify, verify_all, verify_ledger
else:
    # The library is slow to load, and the command needs little of it.
    def __getattr__(name: str) -> object:
        for part in ("errors", "source", "results", "verify", "canonical", "roots", "proofs") if name in __all__ else ():
            if name in (members := vars(import_module(f"._{part}", __name__))):
                return globals().setdefault(name, members[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*{*globals(), *__all__}]
