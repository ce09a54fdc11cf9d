"""Other people's programs that the build needs. All are in the `windows` extra."""

import asyncio
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import rattler
import ziglang
from rattler.package_streaming import download_and_extract

from shared_engine.errors import OjamaError


def run(what: str, module: str, *arguments: str | Path, folder: Path) -> None:
    command = sys.executable, "-m", module, *arguments
    if subprocess.run(command, cwd=folder, check=False).returncode:
        raise OjamaError(f"could not {what}; the cause is above")


def compile_c(source: Path, target: Path, *options: str | Path) -> None:
    """For 64-bit Windows, and with no C library, which Zig would first take minutes to build."""
    headers = Path(ziglang.__file__).parent / "lib/libc/include/any-windows-any"
    run(
        f"compile {source.name}",
        *("ziglang", "build-lib" if target.suffix == ".dll" else "build-exe"),
        *("-target", "x86_64-windows-gnu", "-OReleaseSmall", "-fno-compiler-rt", "-fno-ubsan-rt"),
        *("-isystem", headers, source, *options, f"-femit-bin={target}"),
        folder=target.parent,
    )


def fetch_from_conda(versions: Mapping[str, str], folder: Path) -> None:
    """Unpack each of conda-forge's packages for Windows into a folder of its name."""
    try:
        asyncio.run(_fetch(versions, folder))
    except Exception as error:  # noqa: BLE001 (rattler's errors have no common base)
        raise OjamaError(f"cannot fetch from conda-forge: {error}") from None


async def _fetch(versions: Mapping[str, str], folder: Path) -> None:
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )
    pins = [f"{name}=={version}" for name, version in versions.items()]
    packages = await rattler.solve(
        ["conda-forge"], pins, platforms=["win-64", "noarch"], virtual_packages=[windows]
    )
    client = rattler.Client()
    for package in packages:
        if (name := package.name.normalized) in versions:
            await download_and_extract(client, package.url, folder / name, package.sha256)
