import os
import sys
from types import SimpleNamespace

import click
import pytest

from tussle.cli import main


def test_windows_does_not_turn_a_star_into_the_folders_files(tmp_path, monkeypatch, capsys):
    (tmp_path / "notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["tussle", "*"])

    with pytest.raises(SystemExit):
        main()

    assert "No such command '*'" in capsys.readouterr().err
