import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from recoverflow import logs

logs.hide_in_tracebacks()
os.environ["DJANGO_SETTINGS_MODULE"] = "recoverflow.settings"
application = get_wsgi_application()
# Load the views before the server forks, so that no visitor waits for an import.
get_resolver().check()
# Or a visitor would now and then wait while the collector walks all of it.
gc.freeze()
