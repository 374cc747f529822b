import pytest

from nounbench import NounbenchError
from nounbench.formats.scheme_file import read_scheme
from nounbench.languages import get_language
from nounbench.schemes import DEGREE, scheme_as_text, stored_scheme
from tests.annotate.desks import Tab, add_compounds

METAPHOR = """
name = "metaphor"

[[question]]
name = "figurative"
prompt = "Is {modifier} meant figuratively?"
type = "yes-no"

[[question]]
name = "register"
prompt = "Où dit-on {compound} ?"
type = "choice"
choices = ["formal", "everyday", "none"]

[[question]]
name = "familiarity"
prompt = "How familiar is {compound}?"
type = "scale"
start = 1
end = 7
low = "never met it"
high = "use it daily"
"""
ONE = 'name = "own"\n[[question]]\nname = "{}"\nprompt = "Well?"\n{}\n'


def read(text, encoding="utf-8"):
    return read_scheme("own.toml", text.encode(encoding), get_language("fr"))


@pytest.fixture
def project(workspace, tmp_path):
    file = tmp_path / "metaphor.toml"
    file.write_text(METAPHOR, encoding="utf-8")
    made = workspace.create("own", "en", file, raters=2, intro=False)
    file.unlink()
    return made


def test_the_project_keeps_its_scheme_when_the_file_is_gone(project):
    scheme = project.record.scheme
    assert scheme == read(METAPHOR) and scheme.default_rule == "mean"
    assert [question.values for question in scheme.questions] == [(0, 1), (1, 2, 3), tuple(range(1, 8))]
    assert "How familiar is the compound?" in project.guide()["instructions"]
    assert stored_scheme(scheme_as_text(DEGREE)) is DEGREE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_is_the_same_scheme(encoding):
    assert read(METAPHOR.replace("\n", "\r\n"), encoding) == read(METAPHOR)


def test_a_type_may_be_written_in_capitals():
    assert read(METAPHOR.replace('"yes-no"', '"Yes-No"')) == read(METAPHOR)


def test_a_built_in_question_is_taken_by_its_name():
    assert read(METAPHOR + '[[question]]\nname = "degree"').main_question == DEGREE.main_question


def test_cards_agreement_and_exports_follow_the_scheme(project, workspace, tmp_path):
    add_compounds(project, ["fig leaf", "stone wall"])
    for shift in (0, 1):
        tab = Tab(project)
        while cards := tab.deal():
            card = cards[0]
            literal = card["compound"] == "stone wall"
            answers = {"figurative": int(not literal), "register": 3, "familiarity": 1 + 5 * literal + shift}
            tab.answer(card, answers=answers)
    questions = project.report().to_json()["questions"]
    assert questions["figurative"]["alpha"]["nominal"]["value"] == 1
    assert set(questions["familiarity"]["alpha"]) == {"interval"}
    assert "familiarity" in project.report().to_html()
    for format in ("ratings", "csv", "jsonl"):
        file = tmp_path / project.export_name(format)
        project.export(format, file)
        copy = workspace.create(format, "en", project.record.scheme, raters=2)
        copy.import_files(file)
        labels = copy.dataset().labelled.sort_values("compound")[project.record.scheme.columns]
        assert labels.to_numpy().tolist() == [[1, 3, 1.5], [0, 3, 6.5]]
    assert project.release("v1").facts["counts"]["train"] >= 1


def test_files_give_answers_by_name(project, tmp_path):
    file = tmp_path / "in.csv"
    file.write_text(
        "Compound;Figurative;Register\nfig leaf;Yes;None\nstone wall;FALSE;formal\nsea horse;是;NA\n"
    )
    project.import_files(file)
    labels = project.dataset().labelled[["figurative", "register"]].fillna(-1)
    assert labels.to_numpy().tolist() == [[1, 3], [0, 1], [1, -1]]
    file.write_text("compound,figurative\ndark horse,I\n")
    with pytest.raises(NounbenchError, match=r"row 2.*\n.*0-1 or a name \(no, yes\)"):
        project.import_files(file)


@pytest.mark.parametrize("name", ["label", "score", "rating", "is_metaphor", "q1", "type", "shape", "index2"])
def test_names_that_tables_might_mistake(workspace, tmp_path, name):
    project = workspace.create("p", "en", read(ONE.format(name, 'type = "scale"\nstart = 1\nend = 3')))
    file = tmp_path / "in.csv"
    file.write_text(f"compound,{name} Ann,{name} Bo\nfig leaf,1,2\nsea horse,3,3\n")
    project.import_files(file)
    assert project.dataset().labelled[name].tolist() == [1.5, 3]
    assert name in project.report().to_json()["questions"] and project.release("v1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ONE.format("head", 'type = "yes-no"'), "question 1: .head. already means something else"),
        (ONE.format("class", 'type = "yes-no"'), "already means something else"),
        (ONE.format("My question", 'type = "yes-no"'), "cannot head a column"),
        (ONE.format("degree", 'type = "yes-no"'), "degree is built in"),
        (ONE.format("fit", ""), "add a type"),
        (ONE.format("fit", 'type = "scale"\nstart = 1'), "needs end"),
        (ONE.format("fit", 'type = "scale"\nstart = 1\nend = 10'), "end: .*less than or equal to 9"),
        (ONE.format("fit", 'type = "scale"\nstart = 5\nend = 1'), "start below its end"),
        (ONE.format("fit", 'type = "yes-no"\nchoices = ["a", "b"]'), "takes no choices"),
        (ONE.format("fit", 'type = "choice"\nchoices = ["a", "A"]'), "tell them apart"),
        (ONE.format("fit", 'type = "yes-no"\nlable = "x"'), "lable: there is no such key"),
        (ONE.format("fit", 'type = "yes-no"').replace("Well", "{noun}"), r"but not \{noun\}"),
        ('rule = "mean"\n' + ONE.format("fit", 'type = "yes-no"'), "needs a scale"),
        (METAPHOR.replace("register", "figurative"), "two questions"),
        (METAPHOR.replace("metaphor", "Likert"), "built-in scheme"),
        ("name = “own”", "not valid TOML.*line 1"),
        ('name = "own"', "question: this is missing"),
        ("#" * 200_000, "too large"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_names_its_place_and_cause(text, cause):
    with pytest.raises(NounbenchError, match=f"own.toml.*{cause}"):
        read(text)


def test_the_command_takes_a_file_or_a_name(cli, tmp_path):
    (tmp_path / "own.toml").write_text(METAPHOR, encoding="utf-8")
    cli("create", "a", "--language", "en", "--scheme", tmp_path / "own.toml")
    assert "metaphor" in cli("projects").stdout
    failed = cli("create", "b", "--language", "en", "--scheme", "degre", ok=False)
    assert "degree, likert, translation" in failed.stderr


def test_two_questions_cannot_share_a_title(workspace, tmp_path):
    (tmp_path / "twice.toml").write_text(
        """name = "twice"
        question = [
            {name = "familiar", title = "Known", type = "yes-no", prompt = "Do you know it?"},
            {name = "heard", title = "known", type = "yes-no", prompt = "Have you heard it?"},
        ]"""
    )
    with pytest.raises(NounbenchError, match='two questions have the title "known"'):
        workspace.create("twice", "en", tmp_path / "twice.toml")
