import subprocess
import sys

import pytest

from tools import ROOT, offline

pytestmark = pytest.mark.skipif(not offline.is_possible(), reason="no network namespaces here")


def test_the_tests_run_with_loopback_alone():
    assert offline.is_inside()


def test_a_namespace_whose_loopback_is_down_is_replaced_by_one_that_works():
    check = "from tools import offline; print(offline.is_inside(), flush=True)"
    wrapped = f"offline.wrap([sys.executable, '-c', {check!r}])"
    code = f"{check}; import subprocess, sys; subprocess.call({wrapped})"
    output = subprocess.check_output(["unshare", "-rn", sys.executable, "-c", code], cwd=ROOT)
    assert output.split() == [b"False", b"True"]
