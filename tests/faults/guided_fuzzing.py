"""`python -m tests.faults.guided_fuzzing statements|invoices|references [libFuzzer's options]`, with atheris."""

import os
import sys
import tempfile
from pathlib import Path

import atheris
import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
with atheris.instrument_imports(include=["ledger"]):
    django.setup()
    from tests.faults.parsers import PARSERS

check, samples = PARSERS[sys.argv[1]]
corpus = Path(tempfile.mkdtemp(prefix="recoverflow-corpus-"))
for serial, sample in enumerate(samples):
    (corpus / str(serial)).write_bytes(sample)
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", "-timeout=5", *sys.argv[2:]], check)
atheris.Fuzz()
