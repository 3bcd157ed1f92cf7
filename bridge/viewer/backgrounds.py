"""The pictures under a page's maps."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from bridge.errors import Refusal
from bridge.inputs.models import Json
from bridge.scene import backgrounds
from bridge.scene.backgrounds import Image
from bridge.scene.state import Scene


@dataclass(slots=True)
class Backgrounds:
    """Those of one scene. Each is read when its floor is first drawn."""

    #: The scene as its file has it. A log does not keep what names the background.
    scene: Json = field(default_factory=dict)
    #: Foundry's data folder.
    folder: Path | None = None
    #: The user's own picture, which lies under every floor; and else the one in the file, in base64.
    given: Image | None = None
    embedded: str = ""
    #: As a saved fight names it. A Universal VTT map names none.
    embedded_type: str = "image/png"
    #: What has been read, by the name that the page has for it.
    images: dict[str, Image] = field(default_factory=dict, init=False)
    _shown: dict[str, Json] = field(default_factory=dict, init=False)

    def _own_image(self) -> Image | None:
        """Return the picture that does not come from Foundry's folder, if there is one."""
        return self.given or (backgrounds.decoded_image(self.embedded, self.embedded_type) if self.embedded else None)

    def _read(self, source: str) -> Json:
        try:
            image = self._own_image() or (backgrounds.image_in(self.folder, source) if source else None)
        except Refusal as refusal:
            return {"note": f"{refusal}."}
        if image is None:
            return {"note": "This floor has no background picture. Tiles are not drawn."} if self.scene else {}
        name = sha256(image.content).hexdigest()[:16]
        self.images[name] = image
        return {"image": name}

    def on(self, level: str) -> Json:
        """Return the name of a level's `image`, or a `note` that says why it has none."""
        source = "" if self.given or self.embedded else backgrounds.source_of(self.scene, level)
        if source not in self._shown:
            self._shown[source] = self._read(source)
        if source and "image" in self._shown[source] and backgrounds.is_displaced(self.scene, level):
            return self._shown[source] | {"note": "Foundry moves, turns or scales this picture. Here it fills the map."}
        return self._shown[source]

    def data_urls(self) -> dict[str, str]:
        return {
            name: f"data:{one.media_type};base64,{b64encode(one.content).decode()}" for name, one in self.images.items()
        }


BackgroundsOf = Callable[[Scene], Backgrounds]


def without_backgrounds(scene: Scene) -> Backgrounds:
    return Backgrounds()
