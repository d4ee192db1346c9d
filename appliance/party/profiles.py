"""Who a player is. A profile is made up on the first visit, so that nobody has to type."""

import hashlib
import uuid
from collections.abc import Collection
from random import Random
from typing import Annotated, Protocol

from msgspec import Meta, Struct, field, structs

from ..relay.wire import Message, bad_message, tidy_name
from . import faces
from .faces import Art

MOST_PROFILES = 2000

# In the order in which they are handed out, so that small parties get the most unlike ones.
COLORS = (
    *("#ff5a5f", "#3aa0ff", "#ffd23f", "#3ddc97", "#b388ff", "#ff9f1c", "#ff8fd0", "#4de1e8"),
    *("#b5e853", "#f4f1ff", "#c98a5b", "#e04fe0", "#1fa896", "#7c83ff", "#d1b98a", "#9aa7b8"),
)
SKINS = ("#ffe0c2", "#f6c89f", "#e0a370", "#c68248", "#9a5f33", "#74452a")
NAMES = (
    *("Otter", "Panda", "Koala", "Tiger", "Gecko", "Llama", "Puffin", "Walrus", "Badger", "Falcon", "Lemur"),
    *("Moose", "Narwhal", "Penguin", "Rabbit", "Toucan", "Wombat", "Zebra", "Beaver", "Dolphin", "Fox"),
    *("Hedgehog", "Iguana", "Jaguar", "Kiwi", "Lynx", "Meerkat", "Owl", "Parrot", "Quokka", "Raccoon", "Yak"),
)


class Documents(Protocol):
    def read[T](self, name: str, shape: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...

    def delete(self, name: str) -> None: ...


Size = Annotated[float, Meta(ge=0.7, le=1.3)]


class Prefs(Struct, rename="camel"):
    left_handed: bool = False
    size: Size = 1.0
    keep_awake: bool = True


class PrefsEdit(Struct, rename="camel"):
    left_handed: bool | None = None
    size: Size | None = None
    keep_awake: bool | None = None


class Edit(Struct):
    name: str | None = None
    color: str | None = None
    skin: str | None = None
    art: Art | None = None
    prefs: PrefsEdit | None = None
    shuffle: bool = False

    def __post_init__(self) -> None:
        faces.check_colors(self.color, self.skin)


class Profile(Struct):
    id: str
    name: str
    color: str
    skin: str
    art: Art
    prefs: Prefs = field(default_factory=Prefs)
    edited: bool = False

    def __post_init__(self) -> None:
        faces.check_colors(self.color, self.skin)

    def public(self) -> Message:
        """What games and other players may see. The face's address changes whenever the face does."""
        look = hashlib.sha256(f"{self.skin}{self.art.palette}{self.art.pixels}".encode()).hexdigest()[:8]
        face = f"/joinstick/faces/{self.id}.svg?v={look}"
        return {"id": self.id, "name": self.name, "color": self.color, "skin": self.skin, "face": face}


def player_id(token: str) -> str:
    """The public name of a secret token, which is itself never stored or shown."""
    return str(uuid.UUID(bytes=hashlib.sha256(token.encode()).digest()[:16], version=4))


def _given(edit: Struct) -> Message:
    return {name: value for name, value in structs.asdict(edit).items() if value is not None}


class Profiles:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        # id -> whether the player has edited it, least recently seen first
        self._index = documents.read("players", dict[str, bool]) or {}

    def find(self, id_: str) -> Profile | None:
        return self._documents.read(f"players/{id_}", Profile)

    def ids(self) -> list[str]:
        """Most recently seen first."""
        return list(reversed(self._index))

    def forget(self, id_: str) -> None:
        self._index.pop(id_, None)
        self._documents.delete(f"players/{id_}")
        self._documents.save("players", self._index)

    def greet(self, id_: str, name: str, company: Collection[Profile]) -> Profile:
        """The stored profile, or a new one whose name and colour nobody in `company` has."""
        profile = self.find(id_)
        if profile is None:
            random = Random(id_)
            names = [name for name in NAMES if all(other.name != name for other in company)]
            color = min(COLORS, key=[other.color for other in company].count)
            profile = Profile(id_, random.choice(names), color, random.choice(SKINS), faces.generate(random))
        if name and not profile.edited:
            profile.name = name
        self._keep(profile)
        return profile

    def edit(self, profile: Profile, edit: Edit) -> Profile:
        changes = _given(edit)
        if changes.pop("shuffle"):
            changes["art"] = faces.generate(Random())
        if edit.prefs:
            changes["prefs"] = structs.replace(profile.prefs, **_given(edit.prefs))
        if edit.name is not None:
            changes["name"] = tidy_name(edit.name)
            if not changes["name"]:
                raise bad_message("a name needs at least one letter")
        profile = structs.replace(profile, **changes, edited=True)
        self._keep(profile)
        return profile

    def _keep(self, profile: Profile) -> None:
        self._index.pop(profile.id, None)
        if len(self._index) >= MOST_PROFILES:
            oldest = min(self._index, key=self._index.__getitem__)  # one that was never edited, if any
            del self._index[oldest]
            self._documents.delete(f"players/{oldest}")
        self._index[profile.id] = profile.edited
        self._documents.save(f"players/{profile.id}", profile)
        self._documents.save("players", self._index)
