"""Scripted players take each game from its lobby to its podium and into a rematch."""

import pytest

from tests.support.browser import read_qrs
from tests.support.bundled import Table

FEWEST = {"shove-off": 1, "turf-loop": 1, "copycat": 3, "quick-wits": 1}


@pytest.mark.parametrize(
    ("game", "players"),
    [*FEWEST.items(), *(pytest.param(game, 16, marks=pytest.mark.slow) for game in FEWEST)],
)
def test_a_match_runs_to_its_end(serve, new_tv, game, players):
    tv = new_tv(640, 360)
    table = Table(tv, serve(), game)
    table.frame.click("body")  # a browser allows sound only after a press
    table.until("kit.sound.audio.state === 'running'")
    table.add_players(players, willing=True)
    table.until(f"match.roster.people.length === {players}")
    table.run_until("match.phase === 'podium'")

    assert table.read("match.played === match.rules.rounds && match.roster.people.length") == players
    best = table.read("Math.max(...match.players.map((player) => player.total))")
    assert best > 0
    assert f"{best} point" in table.frame.inner_text(".step.place1")
    assert table.read("kit.sound.lastPlayed.has('fanfare') && kit.sound.note > 0")
    table.until("pads.every((pad) => pad.buzzed)")

    table.run_until("match.phase === 'intro'")
    assert table.read("match.players.every((player) => player.total === 0)")
    assert tv.errors == []


def test_the_lobby_asks_for_more_players_and_shows_how_to_join(serve, new_tv):
    tv, server = new_tv(), serve()
    table = Table(tv, server, "copycat")
    table.add_players(2, willing=True)
    table.frame.wait_for_selector(".prompt:text-is('Needs 1 more player with a phone')")
    table.run_until("match.time > 30")
    assert table.read("match.phase") == "lobby"
    assert f"{server.lan_url}/j/{table.code}" in read_qrs(tv.screenshot())


def test_a_name_stays_text(serve, new_tv):
    table = Table(new_tv(640, 360), serve(), "quick-wits")
    table.add_players(1, willing=True)
    table.read("pads[0].editProfile({ name: '<img src=x>🎉' }), match.rounds = 1")
    table.run_until("match.phase === 'podium'")
    assert table.frame.text_content(".overlay h2") == "<img src=x>🎉 wins!"
    assert table.page.errors == []


def test_the_quiz_plays_a_spreadsheet_from_the_games_folder(serve, new_tv, tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    rows = "Контрольная;;\r\nВопрос;Ответ;Нет\r\nСтолица Франции?;Париж;Лион\r\nБез ответа?;;\r\n"
    (games / "класс 4.csv").write_bytes(rows.encode("cp1251"))
    table = Table(new_tv(), serve("--games", games), "quick-wits")
    table.add_players(1)
    assert "change Alphabet" in table.frame.inner_text(".notes")

    table.until("pads[0].party && pads[0].party.options.some(({ key }) => key === 'alphabet')")
    table.read("pads[0].command('option', { key: 'alphabet', value: 'Cyrillic' })")
    table.frame.wait_for_selector(".notes :text('класс 4.csv: line 4: the right answer is missing')")
    table.read("pads[0].willing = true")
    table.run_until("match.phase === 'play' && round.part === 'reveal'")
    assert table.frame.inner_text(".question") == "Столица Франции?"
    assert table.frame.inner_text(".right .face span") == "Париж"
    assert table.page.errors == []
