import os
import shutil
import subprocess
import sys
from pathlib import Path

import deedlog

PACKAGE = Path(deedlog.__file__).parent


def test_is_marked_as_typed():
    assert (PACKAGE / "py.typed").is_file()


def test_refuses_an_artifact_that_has_changed(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "deedlog")

    def run():
        command = [sys.executable, "-m", "deedlog", "session", "-"]
        action = '{"action":"a","args":{},"result":1}'
        return subprocess.run(command, input=action, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert run().returncode == 0
    with (copy / "deedlog.wasm").open("ab") as artifact:
        # An empty custom section, so the module would still load.
        artifact.write(b"\0\1\0")
    changed = run()
    assert (changed.returncode, changed.stdout) == (2, "")
    assert "its provenance file records" in changed.stderr


def test_gives_each_name_that_it_lists_and_no_other():
    assert all(getattr(deedlog, name) for name in deedlog.__all__)
    assert set(deedlog.__all__) <= set(dir(deedlog))
    assert not hasattr(deedlog, "typed")


def python(script, cache):
    env = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True).stdout


def test_the_command_starts_without_the_library(tmp_path):
    script = "import sys, deedlog._cli; print({'dataclasses', 'deedlog._core'} & {*sys.modules})"
    assert python(script, tmp_path) == "set()\n"


def test_a_library_outlives_its_cache(tmp_path):
    use = "import deedlog; print(deedlog.canonicalize('[1.0]'))\n"
    empty = f"import glob; print([open(path, 'w').close() for path in glob.glob({str(tmp_path / '*/*')!r})])\n"
    assert python(use, tmp_path) == "b'[1]'\n"
    assert python(use + empty + use, tmp_path) == "b'[1]'\n[None]\nb'[1]'\n"
    assert python(use, tmp_path) == "b'[1]'\n"
