from tests.drivers.speed_ups import painting
from tests.support.forked_server import ForkedServer
from tests.support.history_flows import finish_a_mega_game, look_back_and_back_up, restore, upload
from tests.walks.flows import open_example, seat_players


def test_a_mega_game_goes_through_history_into_an_empty_app(pick_up, server, tmp_path):
    phone = pick_up(link=server.link.replace("127.0.0.1", "table.test"))
    finish_a_mega_game(phone)
    backup = look_back_and_back_up(phone, tmp_path)
    (tmp_path / "bad.json").write_text("{}")
    upload(phone, tmp_path / "bad.json", then='bad.json: the game file has no "players"')
    with ForkedServer(tmp_path / "empty") as empty:
        other = pick_up(link=empty.link)
        restore(other, backup)

        other.tap("Rematch", then="Équipe, 45 trains left")
        other.tap("Back", then="Équipe won with 28")
        other.sees_no("Not started")
        other.tap("More", then="Rematch")
        other.sees_no("Replay")
        other.tap("Delete", then="No games yet")
        other.tap("Undo", then="Équipe won with 28")

        other.tap("People")
        other.tap("Équipe.…")
        other.type("Name", "Team")
        other.tap("Rename", then="Équipe is now Team")
        other.tap("Back")
        other.tap("Statistics", then="Team: 1 of 1 game")
        other.tap("Scores", then="One game is a point")
        other.tap("Back")
        other.sees("Team won with 28")
        other.tap("Back")
        seat_players(other, "Score a finished game", "Red")
        other.tap("Add Team", then="Team joins")
    assert empty.errors == ""


# Headless Chromium has no share sheet, so this stands in for one and keeps what it is given.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({files: [file]}) => {
  const start = new Uint8Array(await file.slice(1, 4).arrayBuffer());
  window.shared = [file.name, file.type, String.fromCharCode(...start)];
};
"""


def test_the_picture_goes_to_a_share_sheet_and_back_outlasts_a_reload(phone):
    open_example(phone)
    phone.tap("Results step")
    phone.tap("Skip to the end")
    phone.page.evaluate(f"() => {{{SHARE_SHEET}}}")
    with painting(phone):
        phone.tap("Share", then="Copy as text")
        phone.tap("Share the picture")
        name, kind, start = phone.page.wait_for_function("window.shared").json_value()
    assert (name[-4:], kind, start) == (".png", "image/png", "PNG")

    phone.page.reload()
    phone.tap("Back", then="Blue wins with 139")
