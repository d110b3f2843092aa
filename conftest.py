import os
import tempfile

collect_ignore_glob = ["notebooks/aces_*.py", "notebooks/test_*.py"]  # Lesson 14 writes these.


def pytest_configure(config):
    # Set here and not in a fixture, so that the kernels which nbval starts see it too.
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    os.environ["KLONDIKE_EDU_HOME"] = home.name
