"""A blended run lies between the two that it was made of."""

import shutil

import pytest
import torch
from blend import blend
from safetensors.torch import load_file, save_file

from seamline.errors import SeamlineError
from seamline.inference.torch_backend.adapters import compress, expand
from seamline.runtime.run_folder import DESCRIPTION, RUN, SHIPPED, WEIGHTS, run_in


def test_a_blend_moves_every_weight_by_its_share(tmp_path):
    own = expand(load_file(SHIPPED / "fast" / WEIGHTS))
    earlier = shutil.copytree(SHIPPED / "fast", tmp_path / "earlier")
    doubled = {name: 2 * values for name, values in own.items() if name != "reranking"}
    save_file(compress(doubled), earlier / WEIGHTS)
    later = shutil.copytree(SHIPPED / "fast", tmp_path / "later/seed-1")

    blend(later.parent, earlier, 0.25, tmp_path / "blended")

    folder = run_in(tmp_path / "blended")
    wanted = {name: 1.25 * own[name] for name in doubled} | {"reranking": own["reranking"]}
    torch.testing.assert_close(expand(load_file(folder / WEIGHTS)), wanted)
    assert RUN.read_json(folder / DESCRIPTION)["facts"]["blended_with"]["share"] == 0.25
    assert (later / WEIGHTS).read_bytes() == (SHIPPED / "fast" / WEIGHTS).read_bytes()


def test_low_rank_adapters_are_refused_as_a_mix_of_factors_is_no_mix_of_weights(tmp_path):
    with pytest.raises(SeamlineError, match="low-rank"):
        blend(SHIPPED / "best", SHIPPED / "best", 0.25, tmp_path / "blended")
    assert not (tmp_path / "blended").exists()
