"""What kind of device, and what kind of window, is looking at the welcome page."""

import re
from typing import Literal, NamedTuple

_TV = re.compile(r"Smart-?TV|Web0S|NetCast|HbbTV|BRAVIA|VIDAA|Android TV|GoogleTV|CrKey|\bAFT[A-Z]", re.I)


class Device(NamedTuple):
    shape: Literal["phone", "computer", "tv"]
    window: Literal["apple", "android"] | None  # the system's sign-in window, as opposed to a browser
    # The window stays open once the system finds itself online, so there is no need to ask first.
    stays_open: bool = False


def recognise(user_agent: str) -> Device:
    if _TV.search(user_agent):
        return Device("tv", None)
    shape: Literal["phone", "computer"]
    shape = "phone" if re.search("iPhone|iPad|iPod|Android|Mobile", user_agent) else "computer"
    if re.search("iPhone|iPad|iPod|Macintosh", user_agent) and not re.search("Safari/|Firefox/", user_agent):
        return Device(shape, "apple", stays_open=True)
    if "; wv)" in user_agent:
        version = re.search(r"Android (\d{1,3})", user_agent)
        return Device(shape, "android", stays_open=version is not None and int(version[1]) >= 11)
    return Device(shape, None)
