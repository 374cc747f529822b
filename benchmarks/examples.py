"""How long sentences for 1,000 and 10,000 Chinese compounds take, and how well two senses are noticed.

python benchmarks/examples.py DATA_FOLDER

Uses the workspace's corpus "zh", and builds it first if need be.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus_queries import published_compounds, timed
from mining import open_corpus

from nounbench import Workspace
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.examples.choosing import USES_COMPARED, compare, find_uses
from nounbench.corpus.examples.senses import second_sense

OF_FIRST_SENSE = 24


def time_filling(corpus: Corpus, compounds: list[tuple[str, str, str]]) -> None:
    with TemporaryDirectory() as home:
        workspace = Workspace(home)
        workspace.corpus_folder("").symlink_to(corpus.folder.parent)
        listed = Path(home, "compounds.tsv")
        listed.write_text("\n".join(map("\t".join, [("compound", "modifier", "head"), *compounds])), "utf-8")
        project = workspace.create("timed", "zh", "degree")
        project.import_files([listed])
        with timed(f"Sentences for {len(compounds):,} compounds"):
            project.configure(corpus=corpus.name)
        print(" ", str(project.fill_examples()).partition(". ")[2])
        workspace.db.close()


def report_senses(corpus: Corpus, compounds: list[str]) -> None:
    """A compound with two senses is made by mixing the uses of two."""
    uses = [[use.context for use in find_uses(corpus, compound)[1]] for compound in compounds]
    real = [contexts for contexts in uses if len(contexts) == USES_COMPARED]
    others = real[len(real) // 2 :] + real[: len(real) // 2]
    mixed = [one[:OF_FIRST_SENSE] + other[OF_FIRST_SENSE:] for one, other in zip(real, others, strict=True)]
    for name, cases in (("CNCBaike's compounds", real), ("Mixtures of two", mixed)):
        for which, method in enumerate(("without vectors", "with vectors")):
            flagged = sum(second_sense(compare(corpus, case)[which]) is not None for case in cases)
            print(f"{name}, {method}: {flagged} of {len(cases)} flagged ({flagged / len(cases):.0%})")


def main(data: Path) -> None:
    corpus = open_corpus(data, "zh")
    # A compound costs more the more sentences there are to compare, so rare ones are left out.
    frequent = [found for found in published_compounds(data, corpus, 50_000) if corpus.count(found[0]) >= 10]
    for size in (1000, 10_000):
        time_filling(corpus, frequent[:size])
    report_senses(corpus, (data / "cnc" / "CNCBaike.txt").read_text("utf-8").split()[::2])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
