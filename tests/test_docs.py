"""The manual's commands exist, and run."""

import lzma
import os
import re
import shlex
import shutil
import tomllib
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest

from nounbench import Workspace
from nounbench.cli import app
from nounbench.workspace.demo import DATA, install_demo
from tests.commands import commands
from tests.mining.texts import needs_model
from tests.models import world

CHECKOUT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]
}
# The browser tests start servers, and tests/corpus/test_cluster.py a cluster.
NEEDS_A_SERVER = {"serve", "--scheduler"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.S | re.M)


def command_lines(code):
    """Each command's variables, its arguments, and the file that its output goes to, if any."""
    pattern = r"^((?:\w+=\S+ )*)nounbench ([^>\n]*)(?:> (\S+))?"
    for variables, line, output in re.findall(pattern, code.replace(" && ", "\n"), re.M):
        yield dict(pair.split("=") for pair in variables.split()), shlex.split(line, comments=True), output


def test_every_command_has_help_and_is_listed():
    for name, command in commands():
        assert command.help and f"`{' '.join(name)}`" in PAGES["commands.md"], name


@pytest.mark.parametrize("page", sorted(PAGES))
def test_examples_use_real_commands_and_links_lead_somewhere(page):
    known = dict(commands())
    for _, words, _ in (line for _, code in blocks(page) for line in command_lines(code)):
        name = next(name for name in known if tuple(words[: len(name)]) == name)
        known[name].make_context(name[-1], words[len(name) :])
    folder = CHECKOUT if page == "README.md" else CHECKOUT / "docs"
    for target in re.findall(r"\]\((?!http)([^)#]+)", PAGES[page]):
        assert (folder / target).exists(), target


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    workspace = Workspace(home, f"sqlite:///{home}/nounbench.db")
    install_demo(workspace)
    workspace.db.close()
    world.save_encoder(home / "encoder")
    return home


def write_the_readers_files():
    chinese = pd.read_csv(DATA / "zh.tsv", sep="\t")
    text = "\n".join(chinese.filter(like="sentence").stack().dropna())
    files = {
        "text.txt": "She left the ivory tower for good.\nThe police car stopped at the corner.\n",
        "compounds.csv": "compound\nivory tower\npolice car\n",
        "new.txt": "玻璃茶杯\n",
        "ratings.csv": "compound,annotator,degree\n玻璃茶杯,Ann,1\n",
        "batch.csv": "WorkerId,AssignmentStatus,Input.compound,Answer.Qhead,Answer.Qmodifier,"
        "Answer.Qheadmodifier\nW1,Approved,fig leaf,1,0,1\n",
        "odd.csv": "Lexeme\n玻璃茶杯\n",
        "news/today.txt": "今天的新闻里提到了一只玻璃杯子。\n",
        "engines.csv": (DATA / "en-translations.tsv").read_text(encoding="utf-8"),
        "CNCBaike.txt": chinese[["compound", "degree"]].to_csv(sep="\t", header=False, index=False),
    }
    Path("news").mkdir()
    for name, content in files.items():
        Path(name).write_text(content, encoding="utf-8")
    for name in ("zhwiki.xz", "zh.wiki.xz"):
        Path(name).write_bytes(lzma.compress(text.encode()))
    pd.DataFrame({"compound": ["玻璃茶杯"]}).to_excel("compounds.xlsx", index=False)


def has_examples(page):
    return any(language == "python" or list(command_lines(code)) for language, code in blocks(page))


@pytest.mark.parametrize("page", sorted(filter(has_examples, PAGES)))
def test_examples_run(demo_home, tmp_path, monkeypatch, capsys, page):
    if page in ("languages.md", "studies.md"):
        needs_model("fr")
        needs_model("en")
    monkeypatch.chdir(tmp_path)
    home = shutil.copytree(demo_home, tmp_path / "home")
    monkeypatch.setenv("NOUNBENCH_HOME", str(home))
    monkeypatch.setenv("NOUNBENCH_ENCODER", str(home / "encoder"))
    monkeypatch.delenv("NOUNBENCH_DATABASE_URL", raising=False)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")
    monkeypatch.setattr("datasets.config.HF_UPDATE_DOWNLOAD_COUNTS", False)
    write_the_readers_files()
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        elif language == "toml":
            Path(f"{tomllib.loads(code)['name']}.toml").write_text(code, encoding="utf-8")
        for variables, words, output in command_lines(code):
            if NEEDS_A_SERVER.isdisjoint(words):
                capsys.readouterr()
                with patch.dict(os.environ, variables):
                    assert not app(words, standalone_mode=False), words
                if output:
                    Path(output).write_text(capsys.readouterr().out, encoding="utf-8")
