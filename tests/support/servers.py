"""A real PostgreSQL and a real Redis, on loopback, which end with the process that started them."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from tests.support.programs import LOOPBACK, free_port, is_listening, require, wait_for

MEMORY = Path("/dev/shm")  # where a thousand files are quick to make and to delete
USER = "ojama"
PASSWORD = "s3cret:p@ss/w?rd#100% é"


class Server:
    """`stop` and `start` keep its port."""

    stop_signal = "TERM"

    def __init__(self, account=None, within=None):
        require("setpriv")
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="ojama-server-", dir=within))
        self.process = None
        self._as_account = ["setpriv", "--pdeathsig", self.stop_signal]
        if account:
            shutil.chown(self.folder, account)
            self._as_account += ["--reuid", account, "--regid", "nogroup", "--clear-groups"]

    def __enter__(self):
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log.txt"
        with log.open("ab") as output:
            command = [*self._as_account, *map(str, self.command())]
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), what="a server")
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        if self.process:
            self.process.send_signal(signal.Signals[f"SIG{self.stop_signal}"])
            self.process.wait(30)


class RedisServer(Server):
    """It saves nothing, so it comes back empty."""

    def __init__(self):
        require("redis-server")
        super().__init__()
        self.url = f"redis://{LOOPBACK}:{self.port}"

    def command(self):
        return "redis-server", "--bind", LOOPBACK, "--port", self.port, "--save", ""

    def is_ready(self):
        return is_listening(self.port)


class PostgresServer(Server):
    """It stops as in a crash. Only a `durable` one waits for the disk."""

    stop_signal = "QUIT"

    def __init__(self, *, durable=False):
        debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="initdb")
        require(str(debian))
        self.programs = Path(shutil.which(debian)).resolve().parent
        account = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 1 << 30
        super().__init__(account, MEMORY if roomy and not durable else None)
        self._durable = durable
        self._numbers = itertools.count()
        self._databases = []

    def prepare(self):
        (self.folder / "password").write_text(PASSWORD, encoding="utf-8")
        (self.folder / "password").chmod(0o644)
        command = [self.programs / "initdb", "data", "--no-sync", "--encoding=UTF8", "--locale=C"]
        command += ["--locale-provider=icu", "--icu-locale=en"]  # unlike SQLite, a sorts before B
        command += ["--auth=scram-sha-256", f"--username={USER}", "--pwfile=password"]
        _output(*self._as_account, *command, cwd=self.folder)

    def command(self):
        listen = "-h", LOOPBACK, "-p", self.port, "-k", ""
        return self.programs / "postgres", "-D", "data", *listen, f"--fsync={self._durable}"

    def is_ready(self):
        command = self.programs / "pg_isready", "-q", "-d", self.url("postgres")
        return subprocess.run(command, check=False).returncode == 0

    def url(self, name, password=PASSWORD):
        return f"postgresql://{USER}:{quote(password, safe='')}@{LOOPBACK}:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"lobby{next(self._numbers)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        self._databases.append(name)
        return self.url(name)

    def drop_databases(self):
        while self._databases:
            self.sql(self.url("postgres"), f"DROP DATABASE {self._databases.pop()} (FORCE)")

    def sql(self, url, statement):
        return _output(self.programs / "psql", "-XqAt", "-d", url, "-c", statement).strip()


def _output(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
