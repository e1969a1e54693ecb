import re
from base64 import b32decode

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django_otp.oath import totp

from ledger.models import AuditRecord
from tests.support.people import PASSWORD, next_code

TWO_FACTOR = "/admin/two-factor/"


@pytest.fixture
def dana(db):
    return User.objects.create_superuser("dana", password=PASSWORD)


def with_password(password=PASSWORD, username="dana"):
    browser = Client()
    browser.answer = browser.post("/admin/login/", {"username": username, "password": password})
    return browser


def enrol(browser):
    key = b32decode(re.search(r'id="key">([^<]+)', browser.get(TWO_FACTOR).text)[1].replace(" ", ""))
    return re.findall(r"<li>(\w{4}-\w{4})</li>", browser.post(TWO_FACTOR, {"code": f"{totp(key):06}"}).text)


def is_in(browser):
    return browser.get("/admin/ledger/invoice/").status_code == 200


def story():
    records = AuditRecord.objects.filter(action__startswith="staff.").order_by("id")
    return [record.action.removeprefix("staff.") for record in records]


def test_test_books_take_a_password_until_the_person_enrols(books, dana):
    browser = with_password()
    assert is_in(browser)
    enrol(browser)
    assert (is_in(browser), is_in(with_password())) == (True, False)


def test_live_books_make_everyone_enrol(live_books, dana):
    browser = with_password()
    assert not is_in(browser)
    assert "not right" in browser.post(TWO_FACTOR, {"code": "nonsense"}).text
    assert (len(enrol(browser)), is_in(browser)) == (10, True)
    browser.post("/admin/logout/")
    assert not is_in(browser)
    assert story() == ["password_accepted", "second_factor_enrolled", "signed_in", "signed_out"]


def test_a_code_works_once_and_leads_only_to_our_own_pages(live_books, dana):
    enrol(with_password())
    first, second, code = with_password(), with_password(), {"code": next_code(dana)}
    assert first.post(f"{TWO_FACTOR}?next=//elsewhere.example/", code).url == "/admin/"
    second.post(TWO_FACTOR, code)
    assert (is_in(first), is_in(second)) == (True, False)


def test_a_code_may_be_typed_in_full_width_digits(live_books, dana):
    enrol(with_password())
    browser = with_password()
    browser.post(TWO_FACTOR, {"code": next_code(dana).translate(str.maketrans("0123456789", "０１２３４５６７８９"))})
    assert is_in(browser)


def test_a_recovery_code_works_once(live_books, dana):
    code = {"code": enrol(with_password())[0].upper()}
    first, second = with_password(), with_password()
    first.post(TWO_FACTOR, code)
    second.post(TWO_FACTOR, code)
    assert (is_in(first), is_in(second), story()[-1]) == (True, False, "code_refused")


def test_wrong_codes_slow_the_next_try_even_after_a_new_password(live_books, dana, clock):
    enrol(with_password())
    with_password().post(TWO_FACTOR, {"code": f"{(int(next_code(dana)) + 1) % 10**6:06}"})
    browser = with_password()
    assert "Wait a little" in browser.post(TWO_FACTOR, {"code": next_code(dana)}).text
    clock.advance(seconds=2)
    browser.post(TWO_FACTOR, {"code": next_code(dana)})
    assert is_in(browser)


def test_new_recovery_codes_and_a_new_app_take_a_code(live_books, dana, clock):
    browser = with_password()
    old = enrol(browser)
    assert "<li>" in browser.post(TWO_FACTOR, {"code": next_code(dana)}).text
    assert "not right" in browser.post(TWO_FACTOR, {"code": old[0], "move": ""}).text
    browser.post(TWO_FACTOR, {"code": next_code(dana), "move": ""})
    assert (is_in(browser), len(enrol(browser)), is_in(browser)) == (False, 10, True)


def test_five_wrong_passwords_lock_that_name_alone_for_a_while(books, dana, clock, monkeypatch):
    monkeypatch.setattr("axes.handlers.proxy.now", lambda: clock.now)
    User.objects.create_superuser("olga", password=PASSWORD)
    for _ in range(7):
        with_password("a wrong guess")
    assert story() == [*["password_refused"] * 4, "locked_out"]
    locked = with_password()
    assert (locked.answer.status_code, "recoverflow unlock" in locked.answer.text, is_in(locked)) == (429, True, False)
    assert is_in(with_password(username="olga"))
    clock.advance(minutes=16)
    assert is_in(with_password())


@pytest.mark.parametrize("username", ["my secret password", "", "a\0b", "x" * 400])
def test_an_unknown_name_is_refused_and_kept_out_of_the_trail(books, username):
    assert (with_password(username=username).answer.status_code, story()) == (200, [])


def test_the_only_administrator_gets_back_in_from_the_server(live_books, dana, settings, capsys):
    settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)
    lost_phone = with_password()
    enrol(lost_phone)
    for _ in range(5):
        with_password("forgotten")
    call_command("unlock", "dana", "--second-factor", "--password")
    browser = with_password(re.search(r"password is (\S+)", capsys.readouterr().out)[1])
    enrol(browser)
    assert (is_in(browser), is_in(lost_phone)) == (True, False)
