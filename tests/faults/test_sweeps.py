"""Two workers that are given the same sweep, and what a kill or a full disk leaves in the queue's folder."""

import subprocess

from kombu import Connection

from ledger.jobs import MONEY
from recoverflow.celery import SWEEPS
from recoverflow.operations import folder_queue
from tests.faults.firm import live_firm, number
from tests.support.services import running

SYNC_SLACK = ("shell", "-c", "from recoverflow.celery import app; app.tasks['sync_slack']()")


def test_nothing_that_calls_another_vendor_shares_the_polls_queue():
    assert {name for name, sweep in SWEEPS.items() if sweep.queue == MONEY} == {"poll_arc", "reconcile"}


def test_two_workers_do_not_both_post_an_alert_and_a_dead_one_bars_nobody(installation):
    with live_firm(installation, 1) as firm:
        slack = firm.vendors.slack
        firm.paste_reply(number(0), "Do not contact us again.")
        firm.sweep("handle_replies")
        slack.hang(lambda _: len(slack.requests) == 1)
        with running([*installation.command, *SYNC_SLACK], env=installation.env, stdout=subprocess.DEVNULL) as first:
            firm.until(lambda: slack.held)
            firm.sweep("sync_slack")
            assert len(slack.requests) == 1
            first.kill()
        firm.sweep("sync_slack")
        assert "alerts" not in firm.work_left()


def test_a_torn_message_is_passed_over(tmp_path):
    options = {"data_folder_in": str(tmp_path), "data_folder_out": str(tmp_path)}
    for serial, content in enumerate([b"", b'{"body": "W1tdLCB7', b"\0" * 40, b"\xff"]):
        (tmp_path / f"0_{serial}.money.msg").write_bytes(content)
    with (
        Connection(folder_queue.URL, transport_options=options) as connection,
        connection.SimpleQueue("money") as queue,
    ):
        queue.put("poll")
        message = queue.get_nowait()
        message.ack()
    assert message.payload == "poll"
    assert list(tmp_path.iterdir()) == []
