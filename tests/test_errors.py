import importlib.metadata
import json

import pytest

from kdmt.errors import KdmtError, require_extra


@pytest.mark.parametrize(
    ("origin", "command"),
    [
        pytest.param(
            {"url": "HERE", "dir_info": {}}, 'run: pip install "HERE[train]"', id="folder"
        ),
        pytest.param(
            {"url": "HERE", "dir_info": {"editable": True}},
            'run: pip install -e "HERE[train]"',
            id="editable",
        ),
        pytest.param(
            {"url": "https://x.example/k", "vcs_info": {"vcs": "git", "commit_id": "ab"}},
            'run: pip install "kdmt[train] @ git+https://x.example/k@ab"',
            id="repository",
        ),
        pytest.param(
            {"url": "HERE/gone"}, 'in a clone of kdmt, run: pip install ".[train]"', id="deleted"
        ),
        pytest.param({}, 'in a clone of kdmt, run: pip install ".[train]"', id="unknown"),
    ],
)
def test_a_missing_extra_is_installed_from_where_kdmt_came(tmp_path, monkeypatch, origin, command):
    folder = tmp_path / "my clone"
    folder.mkdir()
    (folder / "direct_url.json").write_text(json.dumps(origin).replace("HERE", folder.as_uri()))
    installed = [importlib.metadata.Distribution.at(folder)]
    monkeypatch.setattr(importlib.metadata, "distributions", lambda name: installed)
    with pytest.raises(KdmtError) as refusal:
        require_extra("train", "json", "no_such_module")
    assert str(refusal.value) == "this needs no_such_module; " + command.replace(
        "HERE", str(folder)
    )
