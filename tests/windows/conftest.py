"""Windows' Python under Wine, with the Windows wheels, on a checkout that has CRLF line endings."""

import asyncio
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rigs.interpreters import ROOT

KEPT = Path(sys.prefix, "windows")  # between runs
# With random addresses, one process in a thousand finds a page taken that Wine needs, and dies.
FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")


def requirements():
    """pip would judge their markers by this computer."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    windows = {"sys_platform": "win32", "platform_machine": "AMD64"}
    return [
        f"{wanted.name}{wanted.specifier}"
        for wanted in map(Requirement, project["dependencies"])
        if not wanted.marker or wanted.marker.evaluate(windows)
    ]


async def install_python(folder):
    import rattler

    records = await rattler.solve(
        ["conda-forge"], ["python 3.11.*"], platforms=["win-64", "noarch"]
    )
    await rattler.install(records, folder, platform=rattler.Subdir("win-64"), show_progress=False)


def install():
    stamp, wanted = KEPT / "installed", requirements()
    if stamp.exists() and stamp.read_text() == str(wanted):
        return
    shutil.rmtree(KEPT, ignore_errors=True)
    asyncio.run(install_python(KEPT / "python"))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    windows = ["--platform", "win_amd64", "--python-version", "3.11"]
    subprocess.run([*pip, *windows, "--target", KEPT / "wheels", *wanted], check=True)
    stamp.write_text(str(wanted))


def check_out(folder):
    """As git does on Windows, unless it is told otherwise."""
    for top in ("shared", "firmware", "host"):
        shutil.copytree(ROOT / top, folder / top, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "demo.py", folder)
    for path in filter(Path.is_file, folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


class Windows:
    def __init__(self, folder):
        self.checkout = folder / "my glowmäze"
        check_out(self.checkout)
        site = shutil.copytree(Path(__file__).with_name("site"), folder / "site")
        path = [site, KEPT / "wheels", *filter(Path.is_dir, self.checkout.iterdir())]
        self.python = [*FIXED_ADDRESSES, "wine", str(KEPT / "python" / "python.exe")]
        self.environment = os.environ | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it offers to download them
            "WINEPATH": f"Z:{KEPT}/python/Library/bin",
            "PYTHONPATH": ";".join(f"Z:{entry}" for entry in path),
        }
        self.data_folder = folder / "data"  # Wine's own may be a link into the user's home
        self.environment["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = f"Z:{self.data_folder}"
        # Wine's services start here, so that they hold no later command's pipes open.
        (folder / "wine").mkdir()
        self._quietly("wineserver", "--persistent")
        self._quietly(*FIXED_ADDRESSES, "wineboot")

    def close(self):
        self._quietly("wineserver", "--kill")  # the one of this prefix

    def plug_in(self, board):
        """Returns the name of its port."""
        link = Path(self.environment["WINEPREFIX"], "dosdevices", "com9")
        link.unlink(missing_ok=True)
        link.symlink_to(board.port)
        return "COM9"

    def run(self, *arguments):
        return subprocess.run(
            [*self.python, *arguments],
            env=self.environment,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
        )

    def _quietly(self, *command):
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, check=True, **nothing)


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    if not shutil.which("wine"):
        pytest.fail("these tests need Wine: apt install wine wine64", pytrace=False)
    install()
    windows = Windows(tmp_path_factory.mktemp("windows"))
    yield windows
    windows.close()
    shutil.rmtree(windows.environment["WINEPREFIX"])


@pytest.fixture
def windows(wine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return wine
