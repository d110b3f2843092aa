import pytest


@pytest.fixture(autouse=True, scope="session")
def _never_touch_the_real_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KLONDIKE_EDU_HOME", str(tmp_path_factory.mktemp("home")))
        yield
