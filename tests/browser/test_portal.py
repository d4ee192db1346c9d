"""Chromium as a phone on the hotspot, with the hotspot's own DNS and firewall."""

import pytest
from playwright.sync_api import sync_playwright

from tests.network import systems
from tests.network.lab import Lab
from tests.support import browser as chromium
from tests.support.needs import need

PROBE = systems.PROBES["android"].url
# As Safari does on some offline hotspots, the page loads but its socket gets no answer.
BLOCK_WEBSOCKET = f"""table inet phone {{
    chain out {{
        type filter hook output priority 0;
        tcp dport 80 @ih,32,104 0x{b"/joinstick/ws".hex()} counter drop
    }}
}}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        lab.boot()
        lab.host_screen = lab.screen()
        yield lab


@pytest.fixture
def device(lab):
    device = lab.phone().take_lease()
    with sync_playwright() as playwright:
        options = ["--no-proxy-server", "--disable-gpu"]
        device.browser = playwright.chromium.launch(
            executable_path=device.wrap(need("chromium")), args=options
        )
        yield device
        device.browser.close()


def plays(lab, page):
    """Whether a press on the page that the portal led to reaches the screen."""
    page.wait_for_selector("body[data-status=connected]", state="attached")
    assert page.url == f"http://10.77.0.1/j/{lab.host_screen.code}"
    assert page.evaluate("isSecureContext") is False
    page.tap("[data-button=a]")
    return lab.host_screen.expect("input", lambda message: message["b"].get("a"))


@pytest.mark.parametrize("websocket", ["open", "blocked"])
def test_any_address_leads_through_the_portal_to_a_working_pad(lab, device, websocket):
    if websocket == "blocked":
        device.run("nft", "-f", "-", input=BLOCK_WEBSOCKET)
    page = chromium.phone(device.browser, user_agent=systems.ANDROID_CHROME)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("http://example.com/news")
    assert (page.url, device.get(PROBE).status) == ("http://10.77.0.1/welcome", 302)
    page.tap("#join")
    assert plays(lab, page)
    assert device.get(PROBE).status == 204
    assert all(url.startswith(("http://10.77.0.1/", "blob:", "data:")) for url in fetched[1:])
    if websocket == "blocked":
        assert "counter packets 0 " not in device.run("nft", "list", "ruleset")
        assert any("/joinstick/http/" in url for url in fetched)
    else:
        assert page.errors == []


def test_androids_window_needs_one_tap_and_hands_over_to_a_browser_with_empty_storage(lab, device):
    window = chromium.phone(device.browser, user_agent=systems.ANDROID_WINDOW)
    window.goto(PROBE, wait_until="commit")
    window.tap("#play")
    assert plays(lab, window)
    browser = chromium.phone(device.browser, user_agent=systems.ANDROID_CHROME)
    browser.goto("http://10.77.0.1/welcome")
    assert plays(lab, browser)


def test_apples_sheet_goes_online_by_itself_and_links_to_the_pad(lab, device):
    sheet = chromium.phone(device.browser, 320, 480, user_agent=systems.IOS_SHEET)
    sheet.goto(systems.PROBES["apple"].url, wait_until="commit")
    link = sheet.wait_for_selector("#play")
    sheet.wait_for_load_state()
    assert device.get(PROBE).status == 204
    assert link.get_attribute("href") == f"http://10.77.0.1/j/{lab.host_screen.code}"
    place = link.bounding_box()
    assert place["x"] + place["width"] <= 320 and place["y"] + place["height"] <= 480
