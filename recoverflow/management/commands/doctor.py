from typing import Any

from ledger.errors import Refused
from recoverflow import logs
from recoverflow.management import base
from recoverflow.operations import doctor


class Command(base.Command):
    help = "Check the settings and each configured service, and say how to fix what is wrong. It sends nothing."
    needs_installation = False

    def handle(self, **_: Any) -> None:
        failed = []
        for name, finding in doctor.examine():
            self.stdout.write(logs.hide(f"{finding.verdict:<6}{name:<17}{' '.join(finding.text.split())}"))
            if finding.fix:
                self.stdout.write(logs.hide(f"{'':<23}Fix: {finding.fix}"))
            if finding.verdict == "FAIL":
                failed.append(name)
        if failed:
            self.stdout.flush()
            raise Refused(f"These need fixing: {', '.join(dict.fromkeys(failed))}.")
