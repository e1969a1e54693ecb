"""The product's settings on a scratch data folder. TEST_DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from recoverflow.environment import Environment

# A developer's own keys and database must never be reached from a test.
for name in list(os.environ):
    if name.lower() in Environment.model_fields:
        del os.environ[name]
os.environ["RECOVERFLOW_HOME"] = tempfile.mkdtemp(prefix="recoverflow-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["RECOVERFLOW_HOME"], ignore_errors=True)

from recoverflow.settings import *  # noqa: E402, F403
from recoverflow.settings import DATABASES, HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, not memory, so that threads contend for it as processes do.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
ALLOWED_HOSTS = ["*"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
# A closed port on loopback, so that a test which sets up no stand-in reaches nothing.
ANTHROPIC_BASE_URL = SLACK_API_URL = ELEVENLABS_API_URL = "http://127.0.0.1:9"
ARC_RPC_URL = RESEND_API_URL = STRIPE_API_BASE = "http://127.0.0.1:9"
