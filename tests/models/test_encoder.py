import shutil

import numpy as np
import pytest

from nounbench.errors import NounbenchError
from nounbench.languages import LANGUAGES, get_language
from nounbench.progress import silent
from nounbench.rcrl.encoders.encoder import MASK, TOP, Encoder, Marked
from nounbench.rcrl.encoders.views import read_views
from nounbench.rcrl.task import Compound, Context
from tests.models import world


def test_a_state_is_the_encoders_own_at_the_marked_tokens(encoder, tmp_path):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokens = AutoTokenizer.from_pretrained(encoder)("this is [MASK] kind", return_tensors="pt")
    with torch.no_grad():
        expected = AutoModel.from_pretrained(encoder)(**tokens).last_hidden_state[0].numpy()
    texts = [Marked("this is ", MASK, " kind"), Marked("", "this is", f" {MASK} kind")]
    states = Encoder(str(encoder), tmp_path, silent).states(texts)[:, TOP]
    np.testing.assert_allclose(states, [expected[3], expected[1:3].mean(axis=0)], atol=0.05)


def test_states_are_cached_for_each_text_and_encoder(encoder, tmp_path):
    def read(folder, words):
        steps = []
        reader = Encoder(str(folder), tmp_path / "cache", lambda step, *_: steps.append(step))
        return reader.states([Marked("a ", word, "") for word in words]), bool(steps)

    first, _ = read(encoder, ["kind", "real"])
    again, worked = read(shutil.copytree(encoder, tmp_path / "copy"), ["real", "kind"])
    assert not worked and (again[::-1] == first).all()
    other, worked = read(world.save_encoder(tmp_path / "other", seed=1), ["kind", "real"])
    assert worked and (other != first).any()


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_views_whatever_the_compound_holds(code, encoder, tmp_path):
    odd = Compound("{0}_[x] [MASK]", "{0}_[x]", "[MASK]", [Context("far " * 900, "x", "\u200b")])
    views = read_views(
        Encoder(str(encoder), tmp_path, silent), get_language(code), [odd, Compound("a b", "a", "b")]
    )
    assert len(views.probes) == 2 and np.isfinite(views.probes).all()
    assert all(np.isfinite(states[0]).all() for states in views.named.values())


def test_the_head_is_read_where_it_stands_in_the_sentence(encoder, tmp_path):
    reader = Encoder(str(encoder), tmp_path, silent)
    compound = Compound("kind real", "real", "kind", [Context("the ", "kinds reals", " is")])
    named = read_views(reader, get_language("fr"), [compound, compound._replace(contexts=())]).named
    assert (named["head in sentence"][0] == reader.states([Marked("the ", "kinds", " reals is")])[0]).all()
    assert np.isnan(named["head in sentence"][1]).all()


def test_unusable_encoders_are_explained(encoder, tmp_path):
    with pytest.raises(NounbenchError, match="neither a folder nor a name"):
        Encoder(str(tmp_path / "no" / "such"), tmp_path, silent)
    broken = shutil.copytree(encoder, tmp_path / "broken")
    (broken / "config.json").write_text("{")
    with pytest.raises(NounbenchError, match="could not be loaded"):
        Encoder(str(broken), tmp_path, silent).states([Marked("", "a", "")])
    (broken / "model.safetensors").rename(broken / "pytorch_model.bin")
    with pytest.raises(NounbenchError, match="can run code"):
        Encoder(str(broken), tmp_path, silent)


def test_a_failed_download_says_what_else_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(NounbenchError, match=r"could not be downloaded.*--encoder"):
        Encoder("google-bert/bert-base-chinese", tmp_path, silent)
