from pathlib import Path

from seamline.runtime.paths import model_dir


def test_the_model_folder_is_the_setting_then_the_variable_then_the_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.delenv("SEAMLINE_MODEL_DIR", raising=False)
    assert model_dir(None) == tmp_path / ".cache" / "seamline"

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "scratch"))
    assert model_dir(None) == tmp_path / "scratch" / "seamline"

    monkeypatch.setenv("SEAMLINE_MODEL_DIR", "~/models")
    assert model_dir(None) == tmp_path / "models"
    assert model_dir("named") == Path("named")
    assert list(tmp_path.iterdir()) == []
