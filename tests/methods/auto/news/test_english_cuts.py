"""Where an English lead may be cut. Every text here is made up."""

import pytest

import zhaiyao

from .test_cuts import runs_of


@pytest.mark.parametrize(
    ("kept", "rest"),
    [
        ("A bus has burst into flames in a car park", " covering the area in thick smoke."),
        ("Agents have raided a hotel", " where the gang kept its money."),
        ("The mayor opened a new bridge", " last week."),
        ("The new dam poses a danger", " during the rainy season."),
        ("Twelve people were injured", " in a fire at a hotel."),
        ("The club has been suspended", " after allegedly paying its players in secret."),
        ("The mayor offered help to the city's largest employer", " amid fears of a strike."),
        ("A man who stole a ferry was arrested in Marlow Bay", " after a long chase."),
        ("The ferry sank in a storm, officials said", " on Monday."),
        ("Two sailors have died", " in a storm, police said."),
        ("A bus crash killed nine people", ", officials said."),
    ],
)
def test_a_lead_can_end_after_its_main_clause(kept, rest):
    assert kept in runs_of(kept + rest)


@pytest.mark.parametrize(
    ("kept", "rest"),
    [
        ("When the mayor opened the bridge", " in 1967, he was only thirty."),
        ("Just as the forecasters feared", ", the storm flooded the port."),
        ("Vets are treating a rare", ", giant turtle from the bay."),
        ("The young striker must concentrate", " on his club career."),
        ("The mayor has linked the riots", " in the port to a gang."),
        ("The firm has cut its staff from 100 people", " to 17."),
        ("The port reopened on Friday, a day", " after a ferry sank."),
        ("Police said the man", " in the red car was drunk."),
        ("The clinic will open in one of the areas", " that were flooded."),
        ("The video, released by a local station", " on Monday, shows the ferry."),
        ("The mayor's promise on Friday that he won't run", " in May has surprised his party."),
        ("Wrapped in a brightly-colored scarf", ", she waits at the port."),
        ("The gang has left the port, according to a message purported", " to be from its leader."),
        ("There was little to set Tom Reed -- a quiet boy", " -- apart from his many friends."),
        ("The mayor did not resign", " because he was ill."),
        ("Ann Lee is the first woman", " in Marlow Bay to be mayor."),
        ("The driver will admit his guilt", " in exchange for a lighter sentence."),
    ],
)
def test_a_lead_cannot_end_where_it_needs_the_rest(kept, rest):
    assert kept not in runs_of(kept + rest)


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The mayor took money from two builders in March", "police said"),
        ("Tom Reed killed his neighbour in a quarrel", "officials said"),
        ("A farmer was killed by his neighbour in a quarrel", "police said"),
        ("The pilot crashed the plane into a hill", "officials said"),
        ("The rebels used gas in an attack on the port", "state media reported"),
        ("The mayor hid the report in his office", "a spokesman for the council said"),
    ],
)
def test_an_allegation_keeps_its_source(claim, source):
    runs = runs_of(f"{claim}, {source} on Monday.")
    assert f"{claim}, {source}" in runs
    assert all(source in run for run in runs)


def test_an_opening_adverbial_goes_unless_it_is_a_condition():
    main = "the port will close for three days."
    assert main in runs_of(f"After a week of heavy storms, {main}")
    assert main not in runs_of(f"When the wind is too strong, {main}")
    assert main not in runs_of(f"With no money from the city, {main}")


def test_a_relative_clause_goes_with_its_own_hedge():
    assert "Ann Lee is going home." in runs_of("Ann Lee, who says she was held for months, is going home.")


def test_a_card_tells_the_main_news_sooner_than_a_whole_detail():
    article = (
        "A ferry carrying two hundred passengers ran aground near Marlow Bay on Monday after its engines failed"
        " in one of the worst storms that the coast has seen in thirty years, officials said on Tuesday."
        " The ship was built in 1988. Three other ferries stayed in port."
        " Rescue boats took the passengers to a school in the town, where they spent the night."
    )
    card = zhaiyao.summarize(article, max_chars=100).text
    assert card.startswith("A ferry carrying two hundred passengers ran aground near Marlow Bay")


def test_a_last_resort_does_not_end_on_a_function_word():
    sentence = "The former mayor of Marlow Bay and a group of builders from the capital have been arrested."
    assert zhaiyao.summarize(sentence, max_chars=37).text == "The former mayor of Marlow Bay"


@pytest.mark.parametrize(
    ("sentence", "lean"),
    [
        ("The mayor on Monday vetoed the new budget.", "The mayor vetoed the new budget."),
        ("The gang freed nine hostages Sunday, police said.", "The gang freed nine hostages, police said."),
        ("A driver who fled the crash has been jailed.", "A driver has been jailed."),
        ("Two men drowned near Leeds, Maine, after a storm.", "Two men drowned near Leeds after a storm."),
        ("The emails -- about forty in all -- were deleted.", "The emails were deleted."),
    ],
)
def test_an_aside_goes_only_if_it_must(sentence, lean):
    assert lean in runs_of(sentence, len(lean) + 1)
    assert lean not in runs_of(sentence, len(sentence))


@pytest.mark.parametrize(
    ("sentence", "needed"),
    [
        ("The port will be closed until Monday, officials said.", "Monday"),
        ("The mayor did not appear in court on Monday, officials said.", "Monday"),
        ("Sales on Black Friday were the best in years.", "Friday"),
        ("The driver who fled the crash has been jailed.", "fled"),
        ("Native to the bay, this tiny crab, known as the pea crab, is now rare.", "this tiny crab"),
        ("Earlier this month, Ann Lee, the mayor of Marlow Bay, led a march.", "Ann Lee"),
    ],
)
def test_what_only_looks_like_an_aside_stays(sentence, needed):
    assert [run for run in runs_of(sentence) if run.endswith(".") and needed not in run] == []


@pytest.mark.parametrize(
    ("kept", "rest"),
    [
        ("Research on second language", " (L2) learning by adults in the port towns of the north has grown."),
        ("Both the mayor and the council released statements", " the day after the long vote had been held."),
    ],
)
def test_a_last_resort_ends_with_a_phrase_and_outside_brackets(kept, rest):
    assert zhaiyao.summarize(kept + rest, max_chars=len(kept) + 4).text == kept
