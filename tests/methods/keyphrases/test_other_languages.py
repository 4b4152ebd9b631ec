"""Keywords in the languages that have no lexicon."""

import pytest

import zhaiyao

WANTED = {
    "other": (
        "De stormvloedkering bij Marlow Bay is gisteren gesloten. De stormvloedkering beschermt de haven. "
        "Inwoners van Marlow Bay zijn blij met de stormvloedkering, zei de burgemeester.",
        {"stormvloedkering", "Marlow Bay"},
    ),
    "ja": (
        "青葉市は来年から路面電車を自動運転にする。市によると、試験は春から始める。森川市長は「安全を守りたい。」と述べた。",
        {"路面電車", "自動運転"},
    ),
    "ko": (
        "한빛여대 연구진이 해수담수화 장치를 개발했다. 한빛여대는 해수담수화 장치를 섬에 설치한다.",
        {"한빛여대", "해수담수화 장치"},
    ),
    "es": (
        "El puerto exporta más fruta a Estados Unidos. Los barcos hacia Estados Unidos salen los lunes.",
        {"Estados Unidos"},
    ),
    "fr": (
        "Le barrage de Val d'Orme est fermé. Les habitants de Val d'Orme attendent la fin de l'orage.",
        {"Val d'Orme"},
    ),
    "de": (
        "Das Sperrwerk schützt den Hafen. Gestern wurde das Sperrwerk geschlossen, sagte Anna Weidlich.",
        {"Sperrwerk", "Anna Weidlich"},
    ),
}


@pytest.mark.parametrize("language", WANTED)
def test_names_and_compounds_are_whole(language):
    text, wanted = WANTED[language]
    keywords = zhaiyao.keywords(text, 6, language=language)
    assert wanted <= {keyword.text for keyword in keywords}
    assert all(text[keyword.start : keyword.end] == keyword.text for keyword in keywords)


def test_japanese_particles_are_in_no_keyword():
    keywords = zhaiyao.keywords(WANTED["ja"][0], 6)
    assert not any("ぁ" <= character <= "ん" for keyword in keywords for character in keyword.text)
