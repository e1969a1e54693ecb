import re
import subprocess
import sys
import zipfile

import requests

from tests.support.services import ROOT, running_demo


def test_a_wheel_has_the_templates_and_static_files(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    command = [sys.executable, "-P", "-m", "recoverflow"]
    where = [*command, "diffsettings", "--all"]
    bundled = subprocess.run(
        where, env={"PYTHONPATH": str(site), "HOME": str(tmp_path)}, capture_output=True, text=True
    )
    assert f"{site}/recoverflow/bundled" in bundled.stdout
    with running_demo(command, PYTHONPATH=str(site)) as demo:
        for page in (demo.paylink, f"{demo.admin}login/"):
            assets = re.findall(r'"(/static/[^"]+)"', requests.get(page, timeout=60).text)
            origin = demo.admin.removesuffix("/admin/")
            assert {requests.get(origin + asset, timeout=60).status_code for asset in assets} == {200}
