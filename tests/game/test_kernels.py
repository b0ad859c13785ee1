import os
import shutil
import subprocess
import sys
from pathlib import Path

import game

PROGRAM = """
from game.kernels import kernel, watch_compilation
from game.figures import figure

@kernel
def read():
    return figure()

shares = []
with watch_compilation(shares.append):
    print(read(), bool(shares))
"""


def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path):
    package = tmp_path / "game"
    package.mkdir()
    for name in ("__init__.py", "kernels.py"):
        shutil.copy(Path(game.__file__).with_name(name), package)
    (tmp_path / "program.py").write_text(PROGRAM)
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def run(value):
        source = f"from game.kernels import routine\n@routine\ndef figure():\n    return {value}\n"
        (package / "figures.py").write_text(source)
        command = [sys.executable, "-B", "program.py"]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert run(1) == ["1", "True"]
    assert run(1) == ["1", "False"]
    assert run(2) == ["2", "True"]
    environment["NUMBA_CACHE_DIR"] = str(tmp_path / "program.py" / "unwritable")
    assert [run(3), run(4)] == [["3", "True"], ["4", "True"]]
