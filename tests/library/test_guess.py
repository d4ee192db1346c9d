"""Each script is one way in which games name their keys."""

import gzip
import random
import struct

import pytest

from tests.support.games import game_at, write

ARROWS = "ArrowUp ArrowDown ArrowLeft ArrowRight"
WASD = "KeyW KeyS KeyA KeyD"
PILLS = "Enter Click Escape"
WHOLE_KEYBOARD = "var K={" + ",".join(f"Key{chr(n)}:{n}" for n in range(65, 91)) + "};"

CASES = {
    "switch on keyCode": (
        "switch (e.keyCode) { case 37: left(); break; case 39: right(); break; case 32: fire(); break; }",
        [f"{ARROWS} Space"],
    ),
    "one player, either stick, by ||": (
        "if (keys.ArrowLeft || keys.KeyA) x--; if (keys.ArrowRight || keys.KeyD) x++; if (keys.KeyZ) jump();",
        [f"{ARROWS} KeyZ"],
    ),
    "one player, by shared cases": (
        "switch (e.key) { case 'a': case 'ArrowLeft': x--; break; case 'd': case 'ArrowRight': x++; }",
        [ARROWS],
    ),
    "one player, by equal table values": (
        "var map = {\n38: 0, // up\n39: 1,\n40: 2,\n37: 3,\n87: 0,\n68: 1,\n83: 2,\n65: 3\n}; map[e.which]",
        [ARROWS],
    ),
    "one player, by keys bound to the same action": (
        """bind(KEY.UP_ARROW, 'up'); bind(KEY.DOWN_ARROW, 'down'); bind(KEY.W, 'up'); bind(KEY.S, 'down');""",
        [ARROWS],
    ),
    "one player, by a remap": (
        "const remap = c => c==87?38 : c==83?40 : c==65?37 : c==68?39 : c; if (keyIsDown(37)) x--;",
        [ARROWS],
    ),
    "one player, by a table that converts keys": (
        "keys = {37: 0, 38: 0, 39: 0, 40: 0}, convert = {65: 37, 87: 38, 68: 39, 83: 40}; keys[e.keyCode]",
        [ARROWS],
    ),
    "two players, by one call each, in the same order": (
        'pads=[new P("KeyX","KeyV","KeyD","KeyC","KeyQ"),'
        'new P("ArrowLeft","ArrowRight","ArrowUp","ArrowDown","KeyM")]',
        ["KeyX KeyV KeyD KeyC KeyQ", f"{ARROWS} KeyM"],
    ),
    "two players, each with keys to aim as well": (
        "".join(
            f"p{n}_{job}_{way} = '{code}';\n"
            for n, sticks in enumerate([("KeyT KeyG KeyF KeyH", WASD), ("KeyI KeyK KeyJ KeyL", ARROWS)], 1)
            for job, codes in zip(("aim", "move"), sticks, strict=True)
            for way, code in zip(("up", "down", "left", "right"), codes.split(), strict=True)
        ),
        [f"{WASD} KeyG KeyF KeyH KeyT", f"{ARROWS} KeyK KeyJ KeyL KeyI"],
    ),
    "one player, by lists of constants": (
        "on([KEY.LEFT, KEY.A], west); on([KEY.RIGHT, KEY.D], east); addKeyCapture([Keyboard.Z, Keyboard.X]);",
        [f"{ARROWS} KeyZ KeyX"],
    ),
    "a table of every key but the letters": (
        "KEY = {'PAGE_UP': 33, 'PAGE_DOWN': 34, 'LEFT': 37, 'RIGHT': 39, 'COMMA': 188,"
        "'LEFT_SQUARE_BRACKET': 219, 'RIGHT_SQUARE_BRACKET': 221};"
        "if (e.keyCode === KEY.LEFT) x--; if (e.keyCode === KEY.RIGHT) x++;",
        [ARROWS],
    ),
    "two fighters who cannot duck, one of whom strikes with Down": (
        """switch (e.key) { case 'a': hero.x--; break; case 'd': hero.x++; break; case 'w': hero.y--; break;
        case ' ': hero.attack(); break; case 'ArrowLeft': foe.x--; break; case 'ArrowRight': foe.x++; break;
        case 'ArrowUp': foe.y--; break; case 'ArrowDown': foe.attack(); break; }""",
        ["KeyW KeyA KeyD Space", f"{ARROWS} ArrowDown"],
    ),
    "two players, named": (
        """if (keys['ArrowUp']) p2.y--; if (keys['ArrowDown']) p2.y++; if (keys['Enter']) p2.fire();
        if (keys['w']) p1.y--; if (keys['s']) p1.y++; if (keys['f']) p1.fire();""",
        ["KeyW KeyS KeyF", f"{ARROWS} Enter"],
    ),
    "two players who share a list of keys that must not scroll": (
        """if (['ArrowUp', 'ArrowDown', 'w', 's'].includes(e.key)) e.preventDefault();
        if (keys.w) one.y--; if (keys.s) one.y++;
        if (keys.ArrowUp) other.y--; if (keys.ArrowDown) other.y++;""",
        ["KeyW KeyS", ARROWS],
    ),
    "two players, unnamed, each with the action on their side": (
        """if (keys.KeyA) a.x--; if (keys.KeyD) a.x++; if (keys.ArrowLeft) b.x--; if (keys.ArrowRight) b.x++;
        if (keys.KeyQ) a.shoot(); if (keys.KeyM) b.shoot();""",
        ["KeyA KeyD KeyQ", f"{ARROWS} KeyM"],
    ),
    "bare pairs, with constants that are defined but never used": (
        """KEY = { LEFT: 37, UP: 38, RIGHT: 39, DOWN: 40, TAB: 9, A: 65, L: 76, P: 80, Q: 81 };
        switch (keyCode) { case KEY.Q: leftPaddle.moveUp(); break; case KEY.A: leftPaddle.moveDown(); break;
        case KEY.P: rightPaddle.moveUp(); break; case KEY.L: rightPaddle.moveDown(); break; }""",
        ["KeyQ KeyA", "KeyP KeyL"],
    ),
    "four players in a table": (
        """const controls = [
        { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD', fire: 'KeyQ' },
        { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', fire: 'Enter' },
        { up: 'KeyI', down: 'KeyK', left: 'KeyJ', right: 'KeyL', fire: 'KeyU' },
        { up: 'Numpad8', down: 'Numpad5', left: 'Numpad4', right: 'Numpad6', fire: 'Numpad0' }];""",
        [
            f"{WASD} KeyQ",
            f"{ARROWS} Enter",
            "KeyI KeyK KeyJ KeyL KeyU",
            "Numpad8 Numpad5 Numpad4 Numpad6 Numpad0",
        ],
    ),
    "minified": ("onkeydown=e=>t[e.which]=1;t[65]&&n--,t[68]&&n++,t[74]&&o()", ["KeyA KeyD KeyJ"]),
    "Phaser, with an engine's table of every key": (
        WHOLE_KEYBOARD + " " * 200 + "keyboard.createCursorKeys(); fire = addKey(Phaser.Keyboard.X);",
        [f"{ARROWS} KeyX"],
    ),
    "Kaplay": ("onKeyDown('left', l); onKeyDown('right', r); onKeyPress('space', j);", [f"{ARROWS} Space"]),
    "arrows with letters that are actions": (
        "keys.ArrowLeft; keys.ArrowRight; if (keys.KeyA) attack(); if (keys.KeyD) dash();",
        [f"{ARROWS} KeyA KeyD"],
    ),
    "one button": ("onkeydown = (e) => { if (e.code === 'Space') flap(); }", ["Space"]),
    "mute, debug and comments stay off the pad": (
        """if (e.key == ' ') go();
        // if (e.key == 'q') old();
        if (e.key == 'm') toggleMute(); if (debug && e.key == 'g') grow();""",
        ["Space"],
    ),
    "two fighters, each with a table of moves that have names of their own": (
        """keys.p1 = { right: 74, left: 71, up: 89, down: 72, hook: 65, sweep: 83, speed: 90 };
        keys.p2 = { right: 39, left: 37, up: 38, down: 40, hook: 80, sweep: 219 };
        if (e.keyCode === 32) location.reload();""",
        ["KeyJ KeyG KeyY KeyH KeyA KeyS Space", f"{ARROWS} BracketLeft KeyP Space"],
    ),
    "one player, by || in a minified list of functions": (
        'l=()=>held("a")||held("ArrowLeft")||e.has(14),r=()=>held("d")||held("ArrowRight")||e.has(15)',
        [ARROWS],
    ),
    "a key does not take the name of the entry after it": (
        'c={q:()=>isDown("e"),left:()=>isDown("a"),x:()=>isDown("m"),right:()=>isDown("d")}',
        ["KeyA KeyD KeyE KeyM"],
    ),
    "two paddles, and a menu that uses all the arrows": (
        """if (keys.w) a.y--; if (keys.s) a.y++; if (keys.ArrowUp) b.y--; if (keys.ArrowDown) b.y++;
        if (keys.ArrowLeft) page--; if (keys.ArrowRight) page++;""",
        ["KeyW KeyS", ARROWS],
    ),
    "three players, whose actions lie beside their sticks on the keyboard": (
        """if (keys.u) go(2); if (keys.q) go(1); if (keys.Numpad0) go(3); if (keys.a) a--; if (keys.d) a++;
        if (keys.j) b--; if (keys.l) b++; if (keys.ArrowLeft) c--; if (keys.ArrowRight) c++;""",
        ["KeyA KeyD KeyQ", "KeyJ KeyL KeyU", f"{ARROWS} Numpad0"],
    ),
    "directions by name, through a library": (
        "Keys.bind.axis('left', 'right', steer); Keys.bind.key('i', help);",
        [f"{ARROWS} KeyI"],
    ),
    "the lengths of notes": (
        'n="w"===t?4:"h"===t?2:"s"===t?.25:0; onkeydown = (e) => e.code == "Space"',
        ["Space"],
    ),
    "numbers that only look like keys": (
        "box = { left: 37, right: 39 }; if (level == 65) win(); frames = [65, 68, 83, 87];",
        [f"{ARROWS} Space KeyZ KeyX ShiftLeft Enter Click Escape"],
    ),
}


def game_running(tmp_path, script, **others):
    return game_at(
        write(tmp_path / "g", {"index.html": "<script src=g.js></script>", "g.js": script, **others})
    )


def keys_of(game):
    return [" ".join(code for codes in key_map.keys.values() for code in codes) for key_map in game.maps]


@pytest.mark.parametrize("case", CASES)
def test_guess(tmp_path, case):
    script, players = CASES[case]
    game = game_running(tmp_path, script)
    assert keys_of(game) == players
    assert (game.kind, game.players.max) == ("keyboard", len(players))


def test_follows_imports_and_skips_engines_and_debug_tools(tmp_path):
    files = {
        "keys.js": "e.code == 'KeyJ'",
        "phaser.min.js": "e.code == 'KeyK'",
        "debug.js": "e.code == 'KeyL'",
    }
    imports = "".join(f"import './{name}';\n" for name in files)
    assert keys_of(game_running(tmp_path, imports, **files)) == ["KeyJ"]


def test_libraries_count_only_if_the_game_itself_names_no_direction(tmp_path):
    camera = {"libs/camera.js": "if (keys.KeyI) up(); if (keys.KeyK) down();"}
    opening = "import './libs/camera.js';\n"
    assert keys_of(game_running(tmp_path, opening + "keys.ArrowLeft", **camera)) == [ARROWS]
    assert keys_of(game_running(tmp_path, opening, **camera)) == ["KeyI KeyK"]


@pytest.mark.parametrize(
    ("script", "readme", "keys"),
    [
        ("eval(unpack())", "WASD to move, press Q to dig.", f"{WASD} Space KeyE KeyF ShiftLeft {PILLS} KeyQ"),
        ("eval(unpack())", "Arrows or WASD\n- [C] dig", f"{ARROWS} Space KeyZ KeyX ShiftLeft {PILLS} KeyC"),
        ("keys.ArrowLeft; pressed(k)", "Use the arrow keys, and space to shoot", f"{ARROWS} Space"),
        ("keys.KeyE", "Steer with W, A, S, D.", f"{WASD} KeyE"),
    ],
)
def test_the_readme_fills_in_what_the_scripts_hide(tmp_path, script, readme, keys):
    assert keys_of(game_running(tmp_path, script, **{"README.md": readme})) == [keys]


@pytest.mark.parametrize(
    ("aim", "second_stick"), [("Math.atan2(mouse.y - y, mouse.x - x)", True), ("", False)]
)
def test_a_game_that_aims_with_the_mouse_gets_a_second_stick(tmp_path, aim, second_stick):
    script = f"on('mousemove'); on('mousedown'); keys.ArrowLeft; keys.Space; {aim}"
    (key_map,) = game_running(tmp_path, script).maps
    assert (key_map.second_stick, key_map.keys["a"]) == (second_stick, ["Click" if aim else "Space"])


def test_keys_that_are_read_as_properties(tmp_path):
    one = "if(k.KeyW)p[0].y--;if(k.KeyS)p[0].y++;if(k.KeyA)p[0].x--;if(k.KeyD)p[0].x++;if(k.KeyF)p[0].fire=1;"
    two = "if(k.ArrowUp)p[1].y--;if(k.ArrowDown)p[1].y++;if(k.ArrowLeft)p[1].x--;if(k.ArrowRight)p[1].x++;"
    game = game_running(tmp_path, f"{one}\n{two}if(k.Enter)p[1].fire=1")
    assert [key_map.keys["a"] for key_map in game.maps] == [["KeyF"], ["Enter"]]


def test_jump_gets_a_button_and_restart_a_pill(tmp_path):
    (key_map,) = game_running(tmp_path, "if (keys.ArrowUp) jump(); if (keys.KeyR) restart();").maps
    assert (key_map.keys["a"], key_map.keys["start"]) == (["ArrowUp"], ["KeyR"])
    assert key_map.labels == {"a": "Jump", "start": "Restart"}


@pytest.mark.parametrize(
    ("script", "kind", "players"),
    [
        ("for (const pad of navigator.getGamepads()) pad.buttons[0]", "gamepad", 4),
        ("navigator.getGamepads()[0].axes[0]", "gamepad", 1),
        ("for (pad of navigator.getGamepads()) bindStick('left', pad); keys.KeyM", "gamepad", 4),
        ("navigator.getGamepads()[0]; keys.ArrowLeft; keys.ArrowRight", "keyboard", 1),
        ("pads = navigator.getGamepads(); players[i].x += pads[i].axes[0]; keys.ArrowLeft", "gamepad", 4),
        ("for (pad of navigator.getGamepads()) addPlayer(pad.index); keys.ArrowLeft", "gamepad", 4),
    ],
)
def test_gamepads_or_keys(tmp_path, script, kind, players):
    game = game_running(tmp_path, script)
    assert (game.kind, game.players.max, len(game.maps)) == (kind, players, players)


@pytest.mark.parametrize(("own", "kind"), [("pads[player.gamepadIndex]", "gamepad"), ("", "keyboard")])
def test_an_engines_mention_of_gamepads_does_not_count(tmp_path, own, kind):
    engine = "navigator.getGamepads();" + "\n;" * 160_000
    assert game_running(tmp_path, f"{engine} keys.ArrowLeft; {own}").kind == kind


def test_a_gamepad_shows_only_the_buttons_that_are_read(tmp_path):
    game = game_running(tmp_path, "p = navigator.getGamepads()[0]; p.buttons[0]; p.buttons[9]")
    assert list(game.maps[0].keys) == ["up", "down", "left", "right", "a", "start"]


def test_engines_that_keep_their_keys_in_data(tmp_path):
    construct = game_running(
        tmp_path, "cr_createRuntime('c2canvas'); get('data.js')", **{"data.js": "[[9,88]]"}
    )
    assert keys_of(construct) == [f"{ARROWS} KeyX Click"]
    jumper = game_running(tmp_path, "c2canvas; get('data.js')", **{"data.js": '[["Platform",12]]'})
    assert (jumper.maps[0].keys["a"], jumper.maps[0].labels) == (["ArrowUp"], {"a": "Jump"})
    assert keys_of(game_running(tmp_path, "var pico8_buttons; keys.KeyM"))[1].startswith(
        "KeyE KeyD KeyS KeyF"
    )


def test_gamemakers_obfuscated_key_checks(tmp_path):
    script = "GameMaker_Init(); function _a(_k){return _io._down[_k]} _a(65); _a(68); _a(81); _turn(90);"
    assert keys_of(game_running(tmp_path, script))[0] == f"{WASD} Space KeyE KeyF ShiftLeft {PILLS} KeyQ"


def test_construct_3_names_its_data_only_in_its_runtime(tmp_path):
    page = '<meta name="generator" content="Scirra Construct"><script src="scripts/main.js"></script>'
    files = {"index.html": page, "scripts/main.js": "load('scripts/c3runtime.js')", "data.json": "[[9,69]]"}
    assert keys_of(game_at(write(tmp_path / "g", files))) == [f"{ARROWS} KeyE Click"]


@pytest.mark.parametrize(("special", "name"), [(1 << 24, b"scancode"), (1 << 22, b"physical_keycode")])
@pytest.mark.parametrize("pack", ["g.pck", "g.pck.gz"])
def test_godots_input_map(tmp_path, special, name, pack):
    def sized(data):
        return struct.pack("<I", len(data)) + data

    actions = {"left_1": 65, "right_1": 68, "fire_1": 70}
    actions |= {"left_2": special | 0x0F, "right_2": special | 0x11, "fire_2": 77}
    settings = b"ECFG" + b"".join(
        sized(f"input/{action}".encode()) + sized(sized(name) + struct.pack("<II", 2, key))
        for action, key in actions.items()
    )
    files = {
        "index.html": "<script>load('g.pck')</script>",
        pack: gzip.compress(settings) if ".gz" in pack else settings,
    }
    game = game_at(write(tmp_path / "g", files))
    assert keys_of(game) == ["KeyA KeyD KeyF Enter Click", f"{ARROWS} KeyM Enter Click"]


def test_no_jumble_of_scripts_stops_the_guess(tmp_path):
    chance = random.Random(4)
    text = "\n".join(script for script, _ in CASES.values())
    for _ in range(150):
        starts = (chance.randrange(len(text)) for _ in range(chance.randrange(1, 12)))
        game = game_running(tmp_path, "".join(text[at : at + chance.randrange(120)] for at in starts))
        assert 1 <= len(game.maps) <= 4
