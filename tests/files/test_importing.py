import pandas as pd
import pytest

from nounbench import NounbenchError
from nounbench.annotate.checks import list_checks
from nounbench.formats.reading import read_compounds
from nounbench.languages import get_language
from nounbench.schemes import LIKERT
from nounbench.workspace.uploads import keep_upload

RATINGS = (
    "compound,annotator,head_score,modifier_score,compound_score,paraphrases,sentence1\n"
    "fig leaf,ann,0,0,0,cover; pretext,Only a fig leaf.\n"
    "Fig-leaves,bo,1,,2,cover; excuse,Only a fig leaf.\n"
    "sea horse,ann,1,5,3,fish; 100% fish,\n"
)


def added(report):
    return {noun: n for noun, n in report.added.items() if n}


def scores(project):
    return project.dataset(filter="none").labelled.set_index("compound")["compound_score"].to_dict()


def test_ratings_are_finished_work_and_are_imported_once(workspace, write):
    project = workspace.create("p", "en", "likert")
    path = write("ratings.csv", RATINGS)
    assert added(project.import_files([path, path])) == {"compound": 2, "sentence": 1, "rating": 3}
    resaved = write("copy.tsv", RATINGS.replace(",", "\t").replace("\tann", "\tANN"), "utf-16")
    again = project.import_files(resaved)
    assert added(again) == {} and again.already_there["rating"] == 3
    items = project.dataset(paraphrases=True).labelled
    assert items[["compound", "n", "modifier_score", "compound_score"]].to_numpy().tolist() == [
        ["fig leaf", 2, 0, 1],
        ["sea horse", 1, 5, 3],
    ]
    assert items["paraphrases"].iloc[0] == {"cover": 2, "pretext": 1, "excuse": 1}


@pytest.mark.parametrize("who", ["", "annotator"])
def test_contradicting_the_project_takes_replace(workspace, write, who):
    project = workspace.create("p", "en", "likert")

    def bring(score, **options):
        text = f"compound,compound_score,{who}\nfig leaf,{score},{who and 'ann'}\n"
        return project.import_files(write("given.csv", text), **options)

    bring(1)
    with pytest.raises(
        NounbenchError, match=r"row 2: .* compound_score 2.*, but compound_score 1 in the project"
    ):
        bring(2)
    for score in (2, 1):
        assert "corrected or completed: 1" in str(bring(score, replace=True))
        assert scores(project) == {"fig leaf": score}
        assert added(bring(score)) == {}


def test_a_later_file_may_answer_the_other_questions(english, write):
    english.import_files(write("a.csv", "compound,annotator,head_score\nfig leaf,ann,1\n"))
    english.import_files(write("b.csv", "compound,annotator,compound_score\nfig leaf,ann,2\n"))
    item = english.dataset().labelled.iloc[0]
    assert (item["n"], item["head_score"], item["compound_score"]) == (1, 1, 2)


def test_importing_again_does_not_undo_the_curators_work(chinese, write):
    path = write("labels.csv", "compound,modifier,head,degree\n办公用品,办公,用品,2\n")
    chinese.import_files(path)
    chinese.decide("办公用品", {"degree": 1})
    chinese.correct_splits({"办公用品": ("办", "公用品")})
    assert "keeps its own split" in str(chinese.import_files(path))
    assert chinese.dataset().items[["head", "degree"]].to_numpy().tolist() == [["公用品", 1]]


def test_a_files_split_replaces_a_guess_and_serves_later_files(english, write):
    english.import_files(write("list.txt", "red wine glass\n"))
    english.import_files(
        write("parts.csv", "compound,modifier,head\nred wine glass,red,wine glass\nzzqx,zz,qx\n")
    )
    english.import_files(write("labels.csv", "compound,compound_score\nzzqx,1\n"))
    assert english.compounds()[["head", "doubtful"]].to_numpy().tolist() == [
        ["wine glass", False],
        ["qx", False],
    ]


def test_rows_without_a_sense_go_to_the_compounds_only_sense(english, write):
    english.import_files(write("list.csv", "compound,sense\nfig leaf,pretext\n"))
    english.import_files(write("labels.csv", "compound,compound_score\nfig leaf,1\n"))
    assert english.dataset().items[["sense", "compound_score"]].to_numpy().tolist() == [["pretext", 1]]


def test_an_mturk_batch_gives_only_approved_work(english, write):
    batch = (
        "WorkerId,AssignmentStatus,Input.compound,Answer.compound_score,Answer.paraphrase1,Approve,Reject\n"
        "W1,Approved,fig leaf,1,{}\nW2,Rejected,fig leaf,nonsense,x\nW3,Submitted,fig leaf,5,x\n"
        "W4,Submitted,fig leaf,2,cover,x,\n"
    )
    report = str(english.import_files(write("batch.csv", batch)))
    assert "1 rejected assignment" in report and "1 assignment not yet approved" in report
    item = english.dataset(paraphrases=True).labelled.iloc[0]
    assert (item["compound_score"], item["paraphrases"]) == (1.5, {"cover": 1})


def test_work_rejected_after_its_import_is_taken_back(english, write):
    batch = "WorkerId,AssignmentStatus,Input.compound,Answer.compound_score\nW1,Approved,fig leaf,1\n"
    english.import_files(write("first.csv", batch + "W2,Approved,fig leaf,5\n"))
    again = write("again.csv", batch + "W1,Rejected,fig leaf,0\nW2,Rejected,fig leaf,5\n")
    with pytest.raises(NounbenchError, match=r"^again.csv, row 4: the assignment is rejected"):
        english.import_files(again)
    assert english.dataset().labelled.compound_score.item() == 3
    assert "no longer count: 1" in str(english.import_files(again, replace=True))
    assert english.dataset().labelled.compound_score.item() == 1
    with pytest.raises(NounbenchError, match="without the column AssignmentStatus"):
        english.import_files(
            write("cut.csv", "WorkerId,Input.compound,Answer.compound_score\nW1,fig leaf,1\n")
        )


@pytest.mark.parametrize("use", ["gold", "test"])
def test_known_answers_stay_out_of_the_dataset(chinese, write, use):
    path = write("known.txt", "办公用品\t2\n空中楼阁\t4\n")
    assert sum(chinese.import_files(path, use=use).added.values()) == 4
    assert added(chinese.import_files(path, use=use)) == {}
    with chinese.reading() as (conn, record):
        assert [(check.use, check.answers["degree"]) for check in list_checks(conn, record)] == [
            (use, 2),
            (use, 4),
        ]
    assert chinese.dataset().items.empty
    chinese.import_files(write("list.txt", "办公用品\n"))
    assert chinese.dataset().items["compound"].tolist() == ["办公用品"]
    with pytest.raises(NounbenchError, match=r'row 1: "温室花朵" lacks its known answer'):
        chinese.import_files(write("bare.txt", "温室花朵\n"), use=use)


def test_ratings_are_not_taken_as_known_answers(chinese, write):
    with pytest.raises(NounbenchError, match="holds annotators' ratings"):
        chinese.import_files(write("in.csv", "compound,annotator,degree\n办公用品,ann,2\n"), use="gold")


def test_a_dry_run_saves_nothing(workspace, write):
    project = workspace.create("p", "en", "likert")
    report = project.import_files(write("ratings.csv", RATINGS), dry_run=True)
    assert "would add 2 compounds, 1 sentence, 3 ratings" in str(report)
    assert project.compounds().empty and project.dataset().members.empty


def test_an_import_that_is_interrupted_while_saving_leaves_nothing(english, write):
    def interrupt(step, done=0, total=None):
        if step == "Saving" and total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        english.import_files(write("ratings.csv", RATINGS), progress=interrupt)
    assert english.compounds().empty


def test_an_uploads_name_cannot_lead_out_of_its_folder(english, write):
    with write("list.txt", "fig leaf\n").open("rb") as file:
        token = keep_upload(english.home, [("../../list.txt", file)])
    assert len(list((english.home / "uploads" / token).glob("*/*"))) == 1
    assert english.import_upload(token).added["compound"] == 1
    assert not any((english.home / "uploads").iterdir())
    with pytest.raises(NounbenchError, match="gone"):
        english.import_upload("..")


def test_reading_compounds_for_a_model(write):
    path = write(
        "test.csv", "compound,compound_score,sentence\nfig leaf,1.5,A fig leaf.\nFig leaves,,\nzzqx,,\n"
    )
    read = read_compounds(path, get_language("en"), LIKERT, splits_of=lambda keys: {"zzqx": ("zz", "qx")})
    assert read[["compound", "head", "sentences"]].to_numpy().tolist() == [
        ["fig leaf", "leaf", [("A fig leaf.", [(2, 10)])]],
        ["zzqx", "qx", []],
    ]
    assert read["compound_score"].fillna(-1).tolist() == [1.5, -1]
    assert len(read_compounds(write("cnc.txt", "办公用品\t9\n"), get_language("zh"))) == 1


def test_the_commands(chinese, cli, write, tmp_path):
    done = cli("import", "zh", write("cnc.txt", "办公用品\t2\n空中楼阁\t4\n冬瓷捷荤\t1\n", "gb18030"))
    assert "cnc.txt is a CNC file (GB18030, tabs): 3 compounds" in done.stdout and "1 doubtful" in done.stdout
    assert cli("compounds", "zh", "--doubtful").stdout.splitlines()[1:] == ["冬瓷捷荤\t冬瓷\t捷荤\tyes"]
    cli("split", "zh", "冬瓷捷荤", "冬", "瓷捷荤")
    assert chinese.compounds().iloc[2][["modifier", "doubtful"]].tolist() == ["冬", False]
    refused = cli("export", "zh", "--format", "lexicon", "--output", tmp_path / "out.tsv", ok=False)
    assert "Choose from: cnc, csv" in refused.stderr


def test_a_name_is_one_person_in_files_and_invitations(english, write):
    english.invite(names=["Ann Lee"])
    sheet = "compound,annotator,compound_score\nfig leaf,ann lee,1\nfig leaf,Bob,2\n"
    english.import_files(write("sheet.csv", sheet))
    links = english.invite(names=["Eve", "BOB"])
    assert [(row["annotator"], row["answers"]) for row in english.team()] == [
        ("A001", 1),
        ("A002", 1),
        ("A003", 0),
    ]
    bob, eve = (english.workspace.invited_member(link.rpartition("/")[2]) for link in reversed(links))
    assert bob < eve
    for names, cause in ((["Bob"], "has a link already, as A002"), (["Li", "li"], "named twice")):
        with pytest.raises(NounbenchError, match=cause):
            english.invite(names=names)


def test_disputes_settled_in_a_spreadsheet_are_the_curators_decisions(chinese, write, tmp_path):
    chinese.import_files(write("sheet.csv", "compound,annotator,degree\n黑马,Ann,3\n黑马,Bob,4\n"))
    chinese.export("disputed", path := tmp_path / "disputed.csv")
    pd.read_csv(path).assign(degree=4).to_csv(path, index=False)
    chinese.import_files(path)
    assert chinese.dataset().labelled[["degree", "origin", "n"]].to_numpy().tolist() == [[4, "curator", 2]]
    assert added(chinese.import_files(path)) == {}
