import shutil

import pytest

from nounbench import Workspace
from nounbench.corpus.corpus import Corpus
from tests.models import world


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return world.save_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    (folder / "text.txt").write_text(world.corpus_text(), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("NOUNBENCH_DATABASE_URL", raising=False)
        workspace = Workspace(folder / "home")
    workspace.add_corpus("world", [folder / "text.txt"], "en", vectors=False)
    workspace.train_vectors("world", compounds=[entry.compound for entry in world.ENTRIES])
    workspace.db.close()
    return Corpus.open(workspace.corpus_folder("world"))


@pytest.fixture(autouse=True)
def no_download(encoder, monkeypatch):
    monkeypatch.setenv("NOUNBENCH_ENCODER", str(encoder))


@pytest.fixture
def make_project(tmp_path, corpus):
    """A degree project with so many finished labels, and so many compounds still to label."""

    def make(workspace, labelled=60, waiting=20, *, with_corpus=True, raters=3):
        if with_corpus:
            shutil.copytree(corpus.folder, workspace.corpus_folder("world"))
        name = "world" if with_corpus else None
        project = workspace.create("study", "en", "degree", raters=raters, corpus=name, intro=False)
        if labelled:
            project.import_files([world.write_labels(tmp_path / "labels.csv", world.ENTRIES[:labelled])])
        if waiting:
            rest = world.ENTRIES[labelled : labelled + waiting]
            project.import_files([world.write_compounds(tmp_path / "rest.csv", rest)])
        return project

    return make
