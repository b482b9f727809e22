from tests.support.flows import seat_players
from tests.support.history_flows import finish_a_mega_game, look_back_and_back_up, restore, upload
from tests.support.server import Server


def test_a_mega_game_goes_through_history_into_an_empty_app(pick_up, server, tmp_path):
    phone = pick_up(link=server.link.replace("127.0.0.1", "table.test"), painted=True)
    finish_a_mega_game(phone)
    backup = look_back_and_back_up(phone, tmp_path)
    (tmp_path / "bad.json").write_text("{}")
    upload(phone, tmp_path / "bad.json", then='bad.json: the game file has no "players"')
    with Server(tmp_path / "empty") as empty:
        other = pick_up(link=empty.link)
        restore(other, backup)

        other.tap("Rematch", then="Équipe, 45 trains left")
        other.tap("Home")
        other.tap("History", then="0 routes so far")
        other.tap("More")
        other.tap("Delete", then="Game deleted")
        other.sees_no("0 routes so far")
        other.tap("More")
        other.tap("Replay move by move", then="Move 1 of 2")
        other.tap("Next", then="Équipe claims Dieppe–Paris")
        other.tap("Back")
        other.tap("More")
        other.tap("Delete", then="No games yet")
        other.tap("Undo", then="Équipe won with 28")

        other.tap("People")
        other.tap("Équipe.…")
        other.type("Name", "Team")
        other.tap("Rename", then="Équipe is now Team")
        other.tap("Back")
        other.tap("Statistics", then="Team: 1 of 1 game")
        other.sees("One game is a point")
        other.tap("Back")
        other.tap("Games with Blue", then="Team won with 28")
        other.tap("Back")
        seat_players(other, "Score a finished game", "Red")
        other.tap("Add Team", then="Team joins")
    assert empty.errors == ""
