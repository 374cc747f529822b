import pytest

from nounbench.errors import NounbenchError
from tests.mining.texts import KITCHEN, MUSIC, import_lines, in_frames, on_topic, project_with

GOOD = [
    "A parking lot can take up more land than the shop that it serves.",
    "Weeds slowly cracked the asphalt of the abandoned parking lots behind the mill.",
    "Children learn to ride bicycles in the empty parking-lot on quiet mornings.",
]
WORSE = [
    "A parking lot can take up more land than the big shop that it serves.",
    "However, it (see 12: 4-7) had 3 parking lots, 14 lifts, 250 desks; 12% were unused.",
    "The band recorded Parking Lot in a garage during one long and rainy winter.",
]
UNFIT = [
    "and then the parking lot by the river with all of the other places that we saw",
    'He said, "Meet me in the parking lot behind the school.',
    "2023-07-22 00:11:00, Text: A parking lot is to be built beside the new station.",
    "They parked lots of cars along the river on the day of the fair.",
]


def texts(examples):
    return [example.text for example in examples]


def topics(examples):
    return {MUSIC if text.split()[1] in MUSIC.split() else KITCHEN for text in texts(examples)}


def test_importing_chooses_whole_readable_and_varied_sentences(workspace):
    project = project_with(workspace, "en", UNFIT + WORSE + GOOD)
    import_lines(project, "parking lot", "moon rock")
    shown = project.examples("parking lot").shown
    assert {text.replace("big ", "") for text in texts(shown)} == set(GOOD)
    marked = {example.text[slice(*example.spans[0])] for example in shown}
    assert marked == {"parking lot", "parking lots", "parking-lot"}
    assert all("text.txt" in example.source for example in shown)
    assert project.example_overview().set_index("compound")["too_few"].to_dict() == {
        "parking lot": False,
        "moon rock": True,
    }
    assert project.fill_examples().added == 0


def test_replacing_never_brings_a_sentence_back_or_takes_an_unfit_one(workspace):
    project = project_with(workspace, "en", UNFIT + WORSE[1:] + GOOD)
    import_lines(project, "parking lot")
    seen = []
    while shown := project.examples("parking lot").shown:
        seen.append(shown[0].text)
        project.replace_example("parking lot", 1)
    assert sorted(seen) == sorted(GOOD + WORSE[1:])
    with pytest.raises(NounbenchError, match="has 0 sentences"):
        project.replace_example("parking lot", 1)


def test_the_curators_own_sentences_come_before_the_corpuss(workspace):
    project = project_with(workspace, "en", GOOD)
    import_lines(project, "parking lot")
    import_lines(project, "compound\tsentence1", "parking lot\tThe parking lot is full.")
    project.add_example("parking lot", "Our parking lots flood.")
    shown = texts(project.examples("parking lot").shown)
    assert shown[0] in GOOD and shown[1:] == ["The parking lot is full.", "Our parking lots flood."]
    with pytest.raises(NounbenchError, match="does not have"):
        project.add_example("parking lot", "The garage is full.")


def test_chinese_sentences_come_in_the_projects_script_with_the_compound_as_whole_words(workspace):
    project = project_with(workspace, "zh", [*in_frames("zh"), "这座城市长期缺少干净的水。"])
    import_lines(project, "汽車輪胎", "市長")
    assert "他對汽車輪胎不太瞭解。" in texts(project.examples("汽车轮胎").shown)
    assert project.examples("市長").shown == []


@pytest.fixture(params=[False, True], ids=["without vectors", "with vectors"])
def two_senses(request, workspace):
    uses = (
        on_topic("jam roll", KITCHEN, 22) + on_topic("jam roll", MUSIC, 14) + on_topic("drum kit", MUSIC, 36)
    )
    background = on_topic("door", KITCHEN, 1500) + on_topic("door", MUSIC, 1500)
    return project_with(workspace, "en", uses + background * request.param, vectors=request.param)


def test_a_compound_with_two_senses_is_flagged_and_shown_in_the_commoner(two_senses):
    import_lines(two_senses, "jam roll", "drum kit")
    assert two_senses.example_overview()["split_senses"].tolist() == [True, False]
    shown, other = two_senses.examples("jam roll")
    assert (topics(shown), topics(other)) == ({KITCHEN}, {MUSIC})

    two_senses.switch_sense("jam roll")
    two_senses.replace_example("jam roll", 2)
    shown, other = two_senses.examples("jam roll")
    assert (len(shown), topics(shown), other) == (3, {MUSIC}, [])


def test_a_given_sentence_fixes_the_sense_and_the_other_can_become_an_item(two_senses):
    import_lines(two_senses, "compound\tsentence1", "jam roll\tThe singer began a jam roll on the guitar.")
    assert topics(two_senses.examples("jam roll").shown) == {MUSIC}
    with pytest.raises(NounbenchError, match="a name"):
        two_senses.add_sense("jam roll", " ")
    two_senses.add_sense("jam roll", "cake")
    assert topics(two_senses.examples("jam roll", "cake").shown) == {KITCHEN}
    assert not two_senses.example_overview()["split_senses"].any()


def test_the_sense_cannot_be_switched_under_judgements(workspace):
    project = project_with(
        workspace, "en", on_topic("jam roll", KITCHEN, 22) + on_topic("jam roll", MUSIC, 14)
    )
    import_lines(project, "compound\tannotator\tdegree", "jam roll\tann\t2")
    before = project.examples("jam roll").shown
    with pytest.raises(NounbenchError, match="has been judged"):
        project.switch_sense("jam roll")
    project.keep_sense("jam roll")
    assert project.examples("jam roll") == (before, [])


def test_frequencies_follow_the_corpus(workspace, tmp_path):
    project = project_with(workspace, "en", GOOD)
    import_lines(project, "parking lot")
    (tmp_path / "more.txt").write_text("Nobody could find the parking lot in the dark.\n")
    workspace.add_corpus(project.record.corpus, [tmp_path / "more.txt"], "en", vectors=False)
    project.fill_examples()
    assert project.example_overview().frequency.tolist() == [4]
