"""A PostgreSQL cluster and a Redis of a test's own, on loopback, which it may stop and start."""

import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis

from tests.support.services import eventually, free_port, listening, program


def _postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    return next(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), None) or program(name)


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self._as = folder, free_port(), {}
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid}
            shutil.chown(folder, nobody.pw_uid)

    def __enter__(self):
        self._run("initdb", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if self.running():
            self.crash()

    def _run(self, name, *arguments):
        command = [_postgres_program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **self._as)

    def running(self):
        return listening(self.port)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log=/dev/null", "-o", options)

    def crash(self):
        """With no checkpoint, so that the next start has to replay the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")


class Redis:
    def __init__(self):
        self._program, self.port = program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port))

    def crash(self):
        self._process.kill()
        self._process.wait()

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


@contextmanager
def open_folder():
    """Outside pytest's own folder, which the user that PostgreSQL runs as cannot enter."""
    with tempfile.TemporaryDirectory(prefix="recoverflow-faults-") as name:
        os.chmod(name, 0o755)
        yield Path(name)


@contextmanager
def small_disk():
    with open_folder() as folder:
        mount = [program("mount"), "-t", "tmpfs", "-o", "size=160m,mode=755", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("Mounting a small tmpfs needs root.")
        try:
            yield folder
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    assert disk.is_mount(), "Only a disk of the test's own is ever filled."
    with (disk / "ballast").open("wb") as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free)
    yield
    (disk / "ballast").unlink()
