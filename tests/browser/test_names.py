import pytest
from fontTools.ttLib import TTFont

from companion.resources import WEB
from tests.walks.flows import seat_players

FONTS = WEB / "assets" / "fonts"
# "Red" or the like, in each script that the app carries.
WORDS = [
    "Қызыл ǎɛ Κόκκινο Đỏ Կարմիր წითელი ★→",
    "红 紅 あかアカ 빨강 🚂❤",
    "أحمر قرمز אדום ቀይ",
    "लाल লাল ਲਾਲ લાલ ନାଲି சிவப்பு ఎరుపు",
    "ಕೆಂಪು ചുവപ്പ് රතු แดง ແດງ ក្រហម အနီ",
]


@pytest.mark.parametrize("locale", ["en-GB", "ko"])
def test_a_font_arrives_for_every_letter_of_a_name_and_only_then(pick_up, locale):
    def fetched():
        names = (url.rpartition("/")[2] for url in phone.requests if "/fallback/" in url)
        return [FONTS / "fallback" / name for name in names]

    def undrawn():
        fonts = [TTFont(path) for path in {FONTS / "FiraSans-Regular.ttf", *fetched()}]
        drawn = {chr(code) for font in fonts for code in font.getBestCmap()}
        return set("".join(WORDS)) - drawn

    phone = pick_up(locale=locale)
    colors = ("Red", "Blue", "Green", "Yellow", "Black")
    seat_players(phone, "Score a finished game", *colors)
    assert {path.stem for path in fetched()} <= {"blank"}
    for color, words in zip(colors, WORDS, strict=True):
        phone.type(f"{color}’s name", words)
    phone.tap("Mark the map", then="Map of the board")
    phone.page.wait_for_load_state("networkidle")
    phone.page.wait_for_timeout(1000)
    assert undrawn() == set()
    assert [path.stem for path in fetched()].count("cjk") == 1
