import os
import re
import sys

import pytest
import requests

from ledger.errors import Refused
from recoverflow.cli import HELP
from recoverflow.environment import Environment, read_environment
from tests.support.services import ROOT


def test_live_books_pass_the_deployment_checks_behind_a_proxy(installation):
    installation.write_methods(live=True)
    installation.run("init", "--live")
    assert "Address" in installation.refusal("doctor")
    installation.env["PUBLIC_URL"] = "https://pay.firm.example"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING")
    with installation.serving() as site:

        def through_the_proxy(scheme):
            headers = {"Host": "pay.firm.example", "X-Forwarded-Proto": scheme}
            return requests.get(f"{site}/admin/login/", headers=headers, allow_redirects=False, timeout=60)

        assert through_the_proxy("http").headers["Location"] == "https://pay.firm.example/admin/login/"
        for page in map(through_the_proxy, ("https", None)):
            assert (page.status_code, "Secure" in page.headers["Set-Cookie"]) == (200, True)
            assert "Strict-Transport-Security" in page.headers


def test_an_unknown_command_fails_in_one_line(installation):
    assert installation.refusal("bakup") == "recoverflow: There is no command 'bakup'. Did you mean backup?"


def test_the_help_lists_every_command():
    commands = {file.stem for file in (ROOT / "recoverflow/management/commands").glob("[a-z]*.py")}
    assert set(re.findall(r"^  (\w+)", HELP, re.M)) == commands


def test_the_manual_lists_every_setting():
    listed = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    assert sorted(listed) == sorted(name.upper() for name in Environment.model_fields)


def test_root_keeps_out_of_books_that_another_user_runs(installation):
    key = installation.home / "secret_key"
    key.write_text("k" * 50)
    if os.geteuid() == 0:
        os.chown(key, 4321, -1)
    installation.command = [
        sys.executable,
        "-c",
        f"import os, sys; sys.path.insert(0, {str(ROOT)!r}); os.geteuid = lambda: 0; import recoverflow.__main__",
    ]
    assert "Run this as that user" in installation.refusal("restore", "one.zip", "--replace")
    assert list(installation.home.iterdir()) == [key]


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DATABASE_URL", "postgresql://firm:hunter/two#2@127.0.0.1/books", "percent-encode"),
        ("REDIS_URL", "redis://:hunter[2@127.0.0.1/0", "percent-encode"),
        ("PUBLIC_URL", "https://pay.firm.example:https", "port"),
        ("PUBLIC_URL", "https://firm.example/pay", "like https://pay.example.com"),
        ("MAIL_FROM", "Jade Valley <billing@firm.example>", "with no name"),
        ("RECOVERFLOW_SMALL_BALANCE_LIMITS", '{"usd": 25}', "like USD"),
        ("RECOVERFLOW_SMALL_BALANCE_LIMITS", '{"USD": 1e20}', "digits"),
    ],
)
def test_a_mistyped_setting_is_refused_with_advice_and_without_its_password(monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refused, match=f"{name} is not valid: .*{advice}") as refusal:
        read_environment()
    assert "hunter" not in str(refusal.value)


def test_a_settings_file_with_windows_line_ends_gives_the_same_keys(monkeypatch):
    monkeypatch.setenv("RESEND_API_KEY", "re_key\r")
    assert read_environment().resend_api_key == "re_key"
