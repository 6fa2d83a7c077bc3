import pytest


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    """Skip the animations, and let a test click faster than a person."""
    for name in (
        "_board._FRAME_SECONDS",
        "_board._DOUBLE_CLICK_SECONDS",
        "_play._WATCHING_SECONDS",
        "_tree._STEP_SECONDS",
    ):
        monkeypatch.setattr(f"popout.widgets.{name}", 0)
