import os

import pytest


@pytest.fixture(autouse=True)
def no_account_and_no_other_server(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.chdir(tmp_path)
