"""The real web server, as a proxy uses it."""

import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psycopg
import requests


def test_a_connection_is_kept_for_a_while_and_then_freed_to_go_to_the_idle_worker(installation, node):
    with installation.serving() as site, closing(HTTPConnection(urlsplit(site).netloc, timeout=60)) as proxy:
        path, answers = urlsplit(installation.paylink(site)).path, []
        for _ in range(25):
            proxy.request("GET", path)
            response = proxy.getresponse()
            answers.append((response.status, b"INV-7001" in response.read(), response.will_close))
    assert answers == [(200, True, nth == 20) for nth in range(1, 26)]


def test_pages_are_served_after_the_database_has_dropped_every_connection(installation, node):
    with installation.serving() as site:
        link = installation.paylink(site)
        before = [requests.get(link, timeout=60).status_code for _ in range(12)]
        if url := installation.env["DATABASE_URL"]:
            with psycopg.connect(url, autocommit=True) as admin:
                others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
                admin.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
        # Quicker than any restart.
        time.sleep(0.15)
        assert before + [requests.get(link, timeout=60).status_code for _ in range(12)] == [200] * 24
