"""Wine, with what Debian's lacks of Windows 10."""

import shutil

# Wine has its own of these, which would hide that the zip lacked them.
_ONLY_THE_ZIPS = "vcruntime140,vcruntime140_1,msvcp140,vcomp140=n"
_NEVER = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
# Under Wine, Python cannot start with a Linux file for its standard error.
_WINE = "bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "wine"
_PROCESS_PRNG = """
__declspec(dllimport) unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
int DllMainCRTStartup(void) { return 1; }
"""


def make_prefix(programs):
    from deploy.windows import tools  # noqa: PLC0415 (it needs an extra)

    prefix = programs.folder / "wine"
    with Wine(programs, prefix) as wine:
        setting = wine.start("winecfg", "-v", "win10")
        setting.finish()
        assert setting.process.returncode == 0, setting.stderr
    system = prefix / "drive_c/windows/system32"
    # numpy needs the C library's complex numbers, and what is written in Rust needs ProcessPrng.
    tools.fetch_from_conda({"ucrt": "10.0.26100.0"}, programs.folder)
    shutil.copy(programs.folder / "ucrt/ucrtbase.dll", system)
    source = programs.folder / "prng.c"
    source.write_text(_PROCESS_PRNG)
    tools.compile_c(source, system / "bcryptprimitives.dll", "-dynamic", "-ladvapi32")
    return prefix


class Wine:
    """Starts Windows programs in one prefix, and on exit ends all that runs there."""

    def __init__(self, programs, prefix):
        self._programs = programs
        self._variables = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all,err+module",
            "WINEDLLOVERRIDES": f"{_ONLY_THE_ZIPS};{_NEVER};ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for order in ("--kill", "--wait"):
            self._programs.start("wineserver", order, **self._variables).finish(60)

    def start(self, *command, **options):
        return self._programs.start(*_WINE, *command, **self._variables | options)
