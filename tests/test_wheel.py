import shutil
import subprocess
import sys
import zipfile

from tests.render.driver import ROOT

PACKAGES = ("game", "agents", "render", "assets")


def test_the_wheel_holds_every_module_and_asset_and_nothing_else(tmp_path):
    source, litter = tmp_path / "source", shutil.ignore_patterns(".*", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, source, ignore=litter)
    shutil.rmtree(source / "build", ignore_errors=True)
    files = [path for name in PACKAGES for path in (source / name).rglob("*") if path.is_file()]

    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {"main.py", *(path.relative_to(source).as_posix() for path in files)}
