"""The pictures of docs/hardware.md, drawn by the display's own code."""

from pathlib import Path

from PIL import Image

from appliance import health
from appliance.display import hdmi, layout, pages
from appliance.hotspot.state import Credentials
from appliance.status import Status, Table, Wifi

FOLDER = Path(__file__).parents[2] / "docs/img"
BEZEL = 4

CARD = Credentials("Party-4821", "kmrtwzhpde")
WIFI = Wifi(CARD.name, CARD.password, CARD.qr)
PARTY = Table("KQZX", "http://10.77.0.1/j/KQZX", 3, 16, "Shove Off")
PAGES: dict[str, pages.Page] = {
    "starting": pages.STARTING,
    "wifi": pages.WifiPage(WIFI),
    "join": pages.JoinPage(PARTY),
    "tv": pages.TvPage("http://10.77.0.1", WIFI),
    "game": pages.GamePage(PARTY),
    "trouble": pages.TroublePage(health.HEAT),
}


def panel(page: pages.Page, height: int) -> Image.Image:
    glass = layout.draw(layout.sheets(page, height)[0], height, step=1)
    picture = Image.new("1", (glass.width + 2 * BEZEL, height + 2 * BEZEL))
    picture.paste(glass, (BEZEL, BEZEL))
    return layout.enlarged(picture, 2)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, page in PAGES.items():
        panel(page, 64).save(FOLDER / f"oled-{name}.png")
    for name in ("wifi", "join"):
        panel(PAGES[name], 32).save(FOLDER / f"oled-{name}-32.png")
    hdmi.poster(Status("http://10.77.0.1", (PARTY,), WIFI), None, 2).quantize().save(
        FOLDER / "hdmi-codes.png"
    )


if __name__ == "__main__":
    main()
