"""Rebuilds the RCRL paper's Tables 3 and 8, the lexicon paper's Table 2, and the figures for rcrl-plus.

python benchmarks/papers.py DATA_FOLDER [table3] [table8] [table2] [plus]

It works in NOUNBENCH_HOME, where it keeps the corpora (zh, en, fr, pt) and caches for the next run.
"""

import sys
from pathlib import Path

import numpy as np

from nounbench import Workspace
from nounbench.corpus.vectors.settings import choose_settings
from nounbench.corpus.vectors.stored import unit_rows
from nounbench.corpus.vectors.training import fit_word2vec
from nounbench.rcrl.evaluation import metrics
from nounbench.rcrl.evaluation.results import in_full

SEEDS = (0, 1, 2)
TEXTS = {
    "zh": ["zh.wiki.xz", "zh.news.xz"],
    "en": ["en.wiki.xz"],
    "fr": ["fr.debates.xz"],
    "pt": ["pt.wiki.xz"],
}
# Name: language, scheme, files.
SETS = {
    "CNCBaike": ("zh", "degree", ["cnc/CNCBaike.txt"]),
    "Reddy": ("en", "likert", ["lexicon/reddy.means.txt"]),
    "English": (
        "en",
        "likert",
        ["lexicon/compounds-list-en.tsv", "lexicon/en.unfiltered.csv", "lexicon/reddy.means.txt"],
    ),
    "French": ("fr", "likert", ["lexicon/compounds-list-fr.tsv", "lexicon/fr.unfiltered.csv"]),
    "Portuguese": ("pt", "likert", ["lexicon/compounds-list-pt.tsv", "lexicon/pt.unfiltered.csv"]),
}
WEB = "cnc/CNCWeb.dev.txt"
# The papers' own figures. Table 3: precision, recall and F1 on CNCBaike, then on CNCWeb.
TABLE_3 = {
    "sum": (".622 / .631 / .626", ".512 / .508 / .510"),
    "concat": (".663 / .657 / .660", ".508 / .472 / .489"),
    "diff": (".567 / .606 / .586", ".597 / .478 / .531"),
    "king-cook": (".664 / .691 / .682", ".563 / .582 / .572"),
    "salehi": (".675 / .663 / .669", ".705 / .648 / .675"),
    "cordeiro": (".704 / .693 / .698", ".723 / .652 / .686"),
    "pattern": (".770 / .766 / .768", ".745 / .687 / .715"),
    "rrl": (".785 / .776 / .780", ".762 / .703 / .731"),
    "rcrl": (".801 / .783 / .792", ".784 / .733 / .758"),
    "rcrl-plus": ("", ""),
    "majority": ("", ""),
}
TABLE_8 = {"salehi": ".80", "cordeiro": ".82", "rcrl": ".81", "rcrl-plus": ""}
TABLE_2 = {
    "English": (".67", ".71", ".72"),
    "French": (".57", ".59", ".62"),
    "Portuguese": (".55", ".54", ".55"),
}
DIMENSIONS = (250, 500, 750)


def project_for(workspace, data, name, *, corpus=True, sentences=True):
    language, scheme, files = SETS[name]
    title = f"{name}{'' if corpus else ' no corpus'}{'' if sentences else ' no sentences'}"
    if corpus and not workspace.corpus_folder(language).exists():
        workspace.add_corpus(language, [data / "corpora" / file for file in TEXTS[language]], language)
    if title not in (project.name for project in workspace.projects()):
        workspace.create(title, language, scheme, corpus=language if corpus else None)
    project = workspace.project(title)
    project.import_files([data / file for file in files if sentences or "compounds-list" not in file])
    return project


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |".replace(" 0.", " .").replace("(0.", "(."), flush=True)


def table3(workspace, data):
    def ours(evaluation, model):
        figures = evaluation[model].questions["degree"]
        precision, recall = (figures[f"weighted_{name}"].value for name in ("precision", "recall"))
        return f"{precision:.3f} / {recall:.3f} / {in_full(evaluation.score(model))}"

    project, models = project_for(workspace, data, "CNCBaike"), list(TABLE_3)
    folds, split, web = (
        project.evaluate(models, **how) for how in ({}, {"split": "paper"}, {"test": data / WEB})
    )
    heading(
        "Table 3, CNCBaike",
        "Model",
        "Paper: P / R / F1",
        "Ours, 5-fold: P / R / F1",
        "Macro F1",
        "F1, 70/10/20",
    )
    for model in models:
        macro = folds[model].questions["degree"]["macro_f1"].value
        row(model, TABLE_3[model][0], ours(folds, model), f"{macro:.3f}", in_full(split.score(model)))
    heading(f"Table 3, CNCWeb. {web.method}", "Model", "Paper: P / R / F1", "Ours: P / R / F1")
    for model in models:
        row(model, TABLE_3[model][1], ours(web, model))


def table8(workspace, data):
    project = project_for(workspace, data, "Reddy")
    evaluation = project.evaluate(list(TABLE_8))
    heading("Table 8, Reddy's 90 compounds", "Model", "Paper", "Ours, 10-fold")
    for model, published in TABLE_8.items():
        row(model, published, in_full(evaluation.score(model)))


def table2(workspace, data):
    heading("The lexicon's Table 2", "Language", "Dimensions", "Paper", "Ours", "Compounds with a vector")
    for place, dimensions in enumerate(DIMENSIONS):
        for name, published in TABLE_2.items():
            project = project_for(workspace, data, name)
            corpus, items = project.load_corpus(), project.dataset().items
            settings = choose_settings("lexicon", corpus.n_words, dimensions=dimensions)
            trained = fit_word2vec(corpus, settings, compounds=items["compound"].tolist())
            tokens = (
                items[["modifier", "head", "compound"]].map(corpus.matcher.form).map(corpus.matcher.token)
            )
            known = tokens.map(trained.has_index_for).all(axis=1)
            modifier, head, compound = (unit_rows(trained[tokens.loc[known, part]]) for part in tokens)
            cosines = (unit_rows(modifier + head) * compound).sum(axis=1)
            truth = items.loc[known, "compound_score"].to_numpy()
            rho = metrics.resampled(project.record.scheme.main_question, truth, cosines)["rho"]
            row(name, dimensions, published[place], in_full(metrics.figure(rho, len(truth))), len(truth))


def plus(workspace, data):
    def report(title, name, given, **how):
        evaluations = [
            project_for(workspace, data, name, **given).evaluate(seed=seed, **how) for seed in SEEDS
        ]
        scores = [evaluation.score("rcrl-plus") for evaluation in evaluations]
        value, low, high = np.mean([(score.value, score.low, score.high) for score in scores], axis=0)
        each = ", ".join(f"{score.value:.3f}" for score in scores)
        calibration = np.mean([evaluation["rcrl-plus"].calibration_error for evaluation in evaluations])
        row(title, f"{value:.3f} ({low:.3f} to {high:.3f})", each, f"{calibration:.3f}")

    heading("rcrl-plus", "Set", "Mean of 3 seeds", "Each seed", "Calibration error")
    for corpus, note in ((True, ""), (False, ", no corpus")):
        report(f"CNCBaike{note}", "CNCBaike", {"corpus": corpus})
        report(f"CNCWeb.dev{note}", "CNCBaike", {"corpus": corpus}, test=data / WEB)
    report("CNCBaike, no shared heads", "CNCBaike", {}, split="heads")
    for name in TABLE_2:
        report(name, name, {})
        report(f"{name}, no corpus", name, {"corpus": False})
        report(f"{name}, no corpus or sentences", name, {"corpus": False, "sentences": False})


if __name__ == "__main__":
    tables = {table.__name__: table for table in (table3, table8, plus, table2)}
    for asked in sys.argv[2:] or tables:
        tables[asked](Workspace(), Path(sys.argv[1]))
