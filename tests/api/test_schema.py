import re
import subprocess
import sys
from pathlib import Path

from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from agents.cases.schedule import run_cadence
from recoverflow.api import usage
from tests.support.firm import deposit, invoice


def test_the_schema_is_valid_openapi(client):
    validate_schema(client.get("/api/schema/").json())
    assert not GENERATOR_STATS


def test_the_docs_page_needs_nothing_from_another_host(client):
    page = client.get("/api/docs/")
    files = re.findall(r'(?:src|href)="(?!data:)(.+?)"', page.text)
    assert len(files) == 3
    assert all(path.startswith("/static/") and client.get(path).status_code == 200 for path in files)
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_schemathesis_finds_no_fault(committed_api, live_server, monkeypatch, tmp_path):
    monkeypatch.setattr(usage, "PER_MINUTE", 10**6)
    invoice()
    deposit("1000", "INV-7001")
    deposit("75")
    run_cadence()
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", Path(__file__).with_name("schemathesis.toml")]
    command += ["run", f"{live_server.url}/api/schema/", "--header", f"Authorization: Bearer {committed_api.text}"]
    command += ["--seed=1", "--max-examples=5", "--phases=examples,fuzzing", "--generation-database=none"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
