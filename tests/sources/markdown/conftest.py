import pytest

from tests.sources.markdown.vault import Vault


@pytest.fixture
def vault(col, tmp_path):
    (tmp_path / "vault").mkdir()
    return Vault(col, tmp_path / "vault")
