from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import torch
from support import CPU, stories

from benchmarks.pooling import cosine, plain_sbert_wk
from seamline.embedding.encoder import Encoder
from seamline.embedding.sbert_wk import sbert_wk
from seamline.embedding.words import Vocabulary, encoder_vectors, glove_vectors, words_of
from seamline.errors import SeamlineError
from seamline.runtime import pretrained as checkpoint

TEXTS = [*stories(2)[0], *stories(2)[1], "Hi"]


@pytest.fixture(scope="module")
def model(minilm):
    return minilm.load("cpu")


def test_sbert_wk_matches_per_token_qr_on_a_real_encoder(minilm, model, tmp_path):
    batched = Encoder(minilm, "sbert_wk", tmp_path, CPU).vectors(TEXTS)
    for text, vector in zip(TEXTS, batched, strict=True):
        with torch.no_grad():
            tokens = model.tokenizer(text, return_tensors="pt")
            states = model[0].auto_model(**tokens, output_hidden_states=True).hidden_states
        np.testing.assert_allclose(vector, plain_sbert_wk(torch.cat(states).numpy()), atol=1e-4)


@pytest.mark.parametrize("layers", [3, 12, 24])
def test_sbert_wk_matches_per_token_qr_at_other_depths(layers):
    states = torch.randn(layers + 1, 2, 6, 32, generator=torch.manual_seed(0)).cumsum(0)
    for text, vector in enumerate(sbert_wk(list(states))):
        np.testing.assert_allclose(vector, plain_sbert_wk(states[:, text].numpy()), atol=1e-4)


def test_mean_pooling_matches_the_library_and_truncation_is_counted(minilm, model, tmp_path):
    texts = [*TEXTS, "word " * 254, "word " * 255, "word " * 400]
    encoder = Encoder(minilm, "mean", tmp_path, CPU)
    ours = torch.nn.functional.normalize(encoder.vectors(texts))
    np.testing.assert_allclose(ours, model.encode(texts), atol=1e-5)
    assert encoder.count_truncated(texts) == 2


def test_weights_stored_in_half_precision_compute_in_float32(minilm, tmp_path):
    rounded = minilm.load("cpu").bfloat16()
    rounded.save(str(tmp_path))
    vectors = Encoder(checkpoint.fetch(str(tmp_path)), "mean", None, CPU).vectors(TEXTS)
    ours = torch.nn.functional.normalize(vectors)
    np.testing.assert_allclose(ours, rounded.float().encode(TEXTS), atol=1e-5)


def test_the_cache_is_keyed_by_encoder_revision_pooling_and_text(minilm, tmp_path, monkeypatch):
    first = Encoder(minilm, "mean", tmp_path, CPU).vectors(["A cat.", "", "A dog."])
    assert not first[1].any()
    monkeypatch.setattr(checkpoint.Checkpoint, "load", lambda *_: 1 / 0)
    assert torch.equal(Encoder(minilm, "mean", tmp_path, CPU).vectors(["A dog."])[0], first[2])
    for source, pooling, text in [
        (checkpoint.Checkpoint("other", minilm.revision, False), "mean", "A dog."),
        (checkpoint.Checkpoint(minilm.source, "other", False), "mean", "A dog."),
        (minilm, "sbert_wk", "A dog."),
        (minilm, "mean", "A cow."),
    ]:
        with pytest.raises(ZeroDivisionError):
            Encoder(source, pooling, tmp_path, CPU).vectors([text])


def test_a_folder_is_an_encoder_whose_revision_follows_its_files(minilm, model, tmp_path):
    model.save(str(tmp_path / "my model"), create_model_card=False)
    local = checkpoint.fetch(str(tmp_path / "my model"))
    assert local.name == "my model"
    ours, theirs = (
        Encoder(saved, "mean", tmp_path, CPU).vectors(TEXTS) for saved in (local, minilm)
    )
    torch.testing.assert_close(ours, theirs)
    with (tmp_path / "my model" / "config.json").open("a") as file:
        file.write("\n")
    assert checkpoint.fetch(str(tmp_path / "my model")).revision != local.revision


def test_a_static_model_pools_by_mean_only(model, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding

    static = SentenceTransformer(modules=[StaticEmbedding(model.tokenizer, embedding_dim=8)])
    static.save(str(tmp_path / "static"), create_model_card=False)
    local = checkpoint.fetch(str(tmp_path / "static"))
    vectors = Encoder(local, "mean", tmp_path, CPU).vectors(TEXTS)
    np.testing.assert_allclose(vectors, static.encode(TEXTS), atol=1e-6)
    with pytest.raises(SeamlineError, match="use mean pooling"):
        Encoder(local, "sbert_wk", tmp_path, CPU).vectors(TEXTS)


def test_words_start_from_the_encoder_or_from_glove(minilm, tmp_path):
    assert words_of("Don’t touch Tom's dog!") == ["do", "n't", "touch", "tom", "'s", "dog", "!"]
    vocabulary = Vocabulary(["dog", "dogs", "tax", "blue", "ran", "of"])
    _, dog, dogs, *others = encoder_vectors(vocabulary, 4, minilm).numpy()
    assert cosine(dog, dogs) > max(cosine(dog, other) for other in others)

    (tmp_path / "glove.txt").write_text("cat 9 9\ntax 1 2\n")
    assert glove_vectors(vocabulary, 2, tmp_path / "glove.txt")[3].tolist() == [1, 2]
    with pytest.raises(SeamlineError, match="line 2: expected a word and 3 numbers"):
        glove_vectors(vocabulary, 3, tmp_path / "glove.txt")


def test_a_fetched_language_model_has_its_generation_settings_offline(tmp_path, monkeypatch):
    """Of what sentence-transformers fetches, only the one small file is fetched here."""
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(
        checkpoint, "_load", lambda *_, **__: huggingface_hub.hf_hub_download(name, "config.json")
    )
    revision = checkpoint.fetch(name).revision
    assert list(tmp_path.glob(f"*/snapshots/{revision}/generation_config.json"))


def test_many_vectors_are_mapped_from_a_file_that_leaves_no_trace(minilm, tmp_path, monkeypatch):
    texts = ["", *TEXTS]
    held, files = Encoder(minilm, "mean", tmp_path, CPU).vectors(texts), set(tmp_path.rglob("*"))
    monkeypatch.setattr("seamline.embedding.encoder.READ_TOGETHER", 4)
    mapped = Encoder(minilm, "mean", tmp_path, CPU).vectors(texts)
    assert torch.equal(mapped, held)
    assert set(tmp_path.rglob("*")) == files
    maps = Path("/proc/self/maps")
    if maps.exists():
        assert str(tmp_path) in maps.read_text()


def test_an_edit_to_one_pooling_outdates_its_vectors_alone(minilm, tmp_path, monkeypatch):
    poolings = ("mean", "sbert_wk")
    before = {name: Encoder(minilm, name, tmp_path, CPU).vectors(TEXTS) for name in poolings}
    monkeypatch.setattr("seamline.runtime.cache_checks.code_signature", lambda: "edited")
    monkeypatch.setattr("seamline.embedding.encoder.sbert_wk", lambda states: -sbert_wk(states))
    after = {name: Encoder(minilm, name, tmp_path, CPU) for name in poolings}
    assert [after[name].fill(TEXTS) for name in poolings] == [0, len(TEXTS)]
    torch.testing.assert_close(after["sbert_wk"].vectors(TEXTS), -before["sbert_wk"])
