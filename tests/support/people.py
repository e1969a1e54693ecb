"""Passwords and authenticator apps."""

from django_otp import DEVICE_ID_SESSION_KEY
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

PASSWORD = "correct horse battery"


def give_a_code(browser, user):
    """Make a signed-in browser one that has passed the second factor too."""
    session = browser.session
    session[DEVICE_ID_SESSION_KEY] = TOTPDevice.objects.get_or_create(user=user)[0].persistent_id
    session.save()


def next_code(user):
    """What their app shows, as if the last code had been used long ago."""
    TOTPDevice.objects.filter(user=user).update(last_t=-1)
    return f"{totp(TOTPDevice.objects.get(user=user).bin_key):06}"
