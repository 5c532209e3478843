import json

import pytest

from pifpt_dash.cli import main


@pytest.fixture
def ask(capsys):
    """Run a command with --json and return its object."""

    def ask(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return ask


@pytest.fixture
def refusal(capsys):
    """Run a command that must be refused, and return its one line."""

    def refusal(*arguments):
        assert main(list(map(str, arguments))) == 2
        out, err = capsys.readouterr()
        assert not out and err.count("\n") == 1
        return err

    return refusal
