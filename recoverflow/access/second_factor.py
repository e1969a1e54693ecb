"""An authenticator app for each person, and recovery codes for when it is lost. django-otp keeps and checks both."""

import re
import unicodedata

from django.contrib.auth.models import User
from django.utils.translation import gettext
from django_otp.models import Device
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from ledger.errors import Refused
from ledger.models import Books
from ledger.posting.unit import posting

RECOVERY_CODES = 10


def is_enrolled(user: User) -> bool:
    return bool(TOTPDevice.objects.filter(user=user.pk, confirmed=True).exists())


def is_required(user: User) -> bool:
    return Books.objects.filter(live=True).exists() or is_enrolled(user)


def codes_left(user: User) -> int:
    return int(StaticToken.objects.filter(device__user=user.pk).count())


def unsaved_app(user: User, key: str) -> TOTPDevice:
    return TOTPDevice(user=user, name="Authenticator app", key=key)


def enrol(user: User, key: str, code: str) -> tuple[Device, list[str]]:
    """Take on the app that gave this code. Return it with the recovery codes, which are shown only now."""
    with posting(user.username) as books:
        if is_enrolled(user):
            raise Refused(gettext("An authenticator app is already set up."))
        app = unsaved_app(user, key)
        app.save()
        if not app.verify_token(_tidy(code)):
            raise Refused(gettext("That code is not right. Check that the phone's clock is, and try the next one."))
        books.record("staff.second_factor_enrolled", user.pk)
        return app, _new_codes(user)


def check(user: User, code: str) -> Device:
    """Use up a code from the app, or a recovery code. Each wrong one doubles the wait before the next try."""
    code = _tidy(code)
    kind = TOTPDevice if re.fullmatch("[0-9]{6}", code) else StaticDevice
    with posting(user.username) as books:
        device = kind.objects.filter(user=user.pk, confirmed=True).first()
        if device and not device.verify_is_allowed()[0]:
            raise Refused(gettext("Wait a little after a wrong code, then try again."))
        if device and device.verify_token(code):
            if kind is StaticDevice:
                books.record("staff.recovery_code_used", user.pk, left=codes_left(user))
            return device
        books.record("staff.code_refused", user.pk)
    # Outside the posting, so that the failure is counted.
    raise Refused(gettext("That code is not right, or has been used already."))


def replace_codes(user: User) -> list[str]:
    with posting(user.username) as books:
        books.record("staff.recovery_codes_replaced", user.pk)
        return _new_codes(user)


def remove(user_id: int) -> None:
    for kind in (TOTPDevice, StaticDevice):
        kind.objects.filter(user=user_id).delete()


def _new_codes(user: User) -> list[str]:
    sheet, _ = StaticDevice.objects.get_or_create(user=user, name="Recovery codes")
    sheet.token_set.all().delete()
    codes = [StaticToken.random_token() for _ in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=sheet, token=code) for code in codes)
    return [f"{code[:4]}-{code[4:]}" for code in codes]


def _tidy(code: str) -> str:
    # A Chinese input method types full-width digits.
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", code)).lower()
