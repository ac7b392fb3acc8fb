import pytest


@pytest.fixture(autouse=True, scope="session")
def _outside_the_checkout(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        patch.setenv("LABGATE_DATA", str(home / "data"))
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("JAVA_OPTS", "-XX:TieredStopAtLevel=1")
        yield
