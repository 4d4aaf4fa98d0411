"""What pytest loads in every run, of any project. The plugin needs pytest 7, and under an older one it does nothing."""

import pytest

if hasattr(pytest, "StashKey"):
    from gameproof.collecting import pytest_addoption, pytest_collect_file

    __all__ = ["pytest_addoption", "pytest_collect_file"]
