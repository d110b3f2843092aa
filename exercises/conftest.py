"""Lets `pytest exercises` check the saved sheets in this folder. Leave it as it is."""

from klondike_edu.teaching.pytest_plugin import pytest_collect_file

__all__ = ["pytest_collect_file"]
