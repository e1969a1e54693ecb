import logging
import subprocess
import sys

import pytest

from recoverflow.logs import TokenHidingFormatter, hide
from tests.support.firm import WALLET, invoice
from tests.support.services import clean_environment


def test_a_traceback_holds_no_secret_and_no_token(books, settings):
    settings.RESEND_API_KEY, settings.ARC_RPC_URL = "an-odd-looking-key", "http://127.0.0.1:9/v2/providers-key"
    secrets = ["an-odd-looking-key", "providers-key", settings.SECRET_KEY, invoice().path.split("/")[2]]
    error = ValueError(f"{secrets} {settings.ARC_RPC_URL}")
    line = TokenHidingFormatter().format(
        logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})
    )
    assert ("ValueError" in line, [secret for secret in secrets if secret in line]) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        "Bearer hunter2hunter2",
        "postgresql://u:hunter2@db/x",
        "/schedule.ics?token=hunter2",
        "whsec_hunter2hunter2",
        "rf_live_hunter2hunter2",
    ],
)
def test_a_secret_is_known_by_its_shape(text):
    assert "hunter2" not in hide(text)


def test_what_helps_to_find_a_fault_stays():
    line = f"INV-7001 {WALLET} 0x{'ab' * 32} /admin/ledger/invoice/12/change/"
    assert hide(line) == line


def test_a_crash_at_the_command_line_holds_no_secret(tmp_path):
    crash = "import os; raise RuntimeError(os.environ['SLACK_BOT_TOKEN'])"
    environment = clean_environment() | {"RECOVERFLOW_HOME": str(tmp_path), "SLACK_BOT_TOKEN": "hunter2hunter2"}
    command = [sys.executable, "-m", "recoverflow", "shell", "-c", crash]
    assert subprocess.run(command, env=environment, capture_output=True, text=True).stderr.endswith("RuntimeError: …\n")
