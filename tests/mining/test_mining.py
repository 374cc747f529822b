import math
from collections import Counter
from itertools import pairwise

import pytest

from nounbench.corpus.executor import open_executor
from nounbench.corpus.mining import counts as mining_counts
from nounbench.errors import NounbenchError
from nounbench.progress import silent
from tests.mining.texts import FRAMES, MUSIC, import_lines, in_frames, needs_model, on_topic, project_with

FOUND = {
    "zh": {("汽车轮胎", "汽车", "轮胎"), ("液体燃料", "液体", "燃料")},
    "en": {("water tank", "water", "tank"), ("solar panel", "solar", "panel")},
    "fr": {("panneau solaire", "solaire", "panneau"), ("faux billet", "faux", "billet")},
    "pt": {("painel solar", "solar", "painel")},
}


def triples(frame):
    return set(frame[["compound", "modifier", "head"]].itertuples(index=False, name=None))


@pytest.mark.parametrize("code", FOUND)
def test_compounds_are_found_but_not_names_or_pieces(workspace, code):
    if code != "zh":
        needs_model(code)
    project = project_with(workspace, code, in_frames(code))
    assert project.mine().found == len(FOUND[code])
    assert triples(project.candidates()) == FOUND[code]
    assert set(project.candidates()["frequency"]) == {3}


def test_fused_words_are_split_and_candidates_follow_the_projects_script(workspace):
    project = project_with(workspace, "zh", in_frames("zh"))
    assert "液体燃料" in project.load_corpus().language.analyser().lemmas("这里的液体燃料很有名。")
    import_lines(project, "電話號碼")
    project.mine()
    assert project.candidates(search="液体")["compound"].tolist() == ["液體燃料"]


def test_association_is_normalised_mutual_information_and_raises_the_rank(workspace):
    loose = [f"他的{word}{end}" for word in ("汽车", "轮胎") for end in ("不见了。", "也很好。", "在那里。")]
    tight = [frame.format("飞机模型") for frame in FRAMES["zh"]]
    project = project_with(workspace, "zh", in_frames("zh") + loose + tight)
    project.mine()
    found, total = project.candidates().set_index("compound"), project.load_corpus().n_words
    assert found.loc["飞机模型", "score"] > found.loc["汽车轮胎", "score"]
    expected = math.log(3 * total / (6 * 6)) / math.log(total / 3)
    assert found.loc["汽车轮胎", "association"] == pytest.approx(expected, abs=0.01)


def test_counts_equal_a_plain_count_however_often_they_are_added_up(workspace, monkeypatch):
    sentences = [text.replace(" and the ", " ") for text in on_topic("jam roll", MUSIC, 60)]
    corpus = project_with(workspace, "en", sentences).load_corpus()
    content = [[w if any(corpus.language.noun_odds(w)) else "" for w in s.words] for s in corpus.shards[0]]
    expected = Counter(pair for words in content for pair in pairwise(words) if all(pair))
    monkeypatch.setattr(type(corpus), "shards", corpus.shards * 5)
    monkeypatch.setattr(mining_counts, "MOST_ROWS", 400)
    with open_executor(workers=1) as executor:
        pairs = mining_counts.count_pairs(corpus, 1, executor, silent).pairs
    assert {(p.first, p.second): p.frequency for p in pairs.itertuples()} == {
        k: 5 * n for k, n in expected.items()
    }


@pytest.mark.parametrize("code", ["zh", "en"])
def test_a_corpus_without_compounds_gives_none(workspace, code):
    needs_model(code)
    project = project_with(workspace, code, ["It is not for us.", "我们 都 不 去 了。"])
    assert project.mine().found == 0 and project.candidates().empty


def test_decisions_outlast_mining_again(workspace):
    project = project_with(workspace, "zh", in_frames("zh"))
    project.mine()
    project.reject(["汽車輪胎"])
    accepted = project.accept(["液体燃料"])
    assert (accepted.added, len(project.examples("液体燃料").shown)) == (1, 3)
    assert project.mine().open == 0
    statuses = project.candidates(status=None).set_index("compound")["status"].to_dict()
    assert statuses == {"汽车轮胎": "rejected", "液体燃料": "accepted"}
    assert project.accept(["液体燃料"]).added == 0
    with pytest.raises(NounbenchError, match="already in the project"):
        project.reject(["液体燃料"])
    with pytest.raises(NounbenchError, match="not a candidate"):
        project.accept(["汽车轮胎", "北京大学"])
    project.reopen_candidates(["汽车轮胎"])
    assert project.candidates()["compound"].tolist() == ["汽车轮胎"]
    assert project.count_candidates(search="%") == 0


def test_a_seed_fixes_the_sample(workspace, tmp_path):
    names = tmp_path / "names.txt"
    nouns = ["汽车", "飞机", "火车", "轮船", "电脑", "手机"]
    names.write_text("\n".join(a + b for a in nouns for b in ["工厂", "市场", "模型", "价格"]), "gb18030")
    samples = []
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        project = workspace.create(name, "zh", "degree")
        project.mine_names(names)
        best = set(project.candidates(20, origin="names")["compound"])
        samples.append(project.accept_sample(8, seed=seed, top=20, origin="names").compounds)
        assert set(project.compounds()["compound"]) == set(samples[-1]) <= best
    assert samples[0] == samples[1] != samples[2] and len(samples[0]) == 8
    with pytest.raises(NounbenchError, match="from 16 open"):
        project.accept_sample(17, origin="names")


@pytest.mark.parametrize(
    ("code", "lines", "expected"),
    [
        ("zh", "周杰伦\t中国电影导演\n分类:液體燃料\t电影导演\n北京大学\t上海地铁", ["电影导演", "液体燃料"]),
        (
            "en",
            "Category:Water_tanks\nWater tank (film)\nParis Hilton\nRailway stations in Peru",
            ["water tank", "railway stations"],
        ),
    ],
)
def test_compounds_are_taken_from_names(workspace, tmp_path, code, lines, expected):
    needs_model(code)
    (tmp_path / "names.tsv").write_text(lines, "utf-8")
    project = workspace.create("study", code, "degree")
    project.mine_names(tmp_path / "names.tsv")
    assert project.candidates(origin="names")["compound"].tolist() == expected


def test_mining_needs_a_corpus_or_names(workspace, tmp_path):
    project = workspace.create("study", "zh", "degree")
    with pytest.raises(NounbenchError, match="corpus add"):
        project.mine()
    (tmp_path / "empty.txt").touch()
    with pytest.raises(NounbenchError, match="No names"):
        project.mine_names(tmp_path / "empty.txt")


def test_the_commands(workspace, cli):
    project = project_with(workspace, "zh", in_frames("zh"))
    header, first = cli("mine", "study", "--top", 1).stdout.splitlines()
    assert header.startswith("compound\tmodifier\thead\tfrequency") and first.startswith(
        "汽车轮胎\t汽车\t轮胎\t3"
    )
    assert project.compounds().empty
    cli("reject", "study", "汽车轮胎")
    assert "汽车轮胎" in cli("candidates", "study", "--status", "rejected").stdout
    assert cli("accept", "study", "--sample", 1).stdout == "液体燃料\n"
    assert len(cli("examples", "study", "液体燃料", "--replace", 1).stdout.splitlines()) == 3
    assert "液体燃料\t\t2\t3" in cli("examples", "study").stdout
    assert "Either name" in cli("accept", "study", ok=False).stderr
