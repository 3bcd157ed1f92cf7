"""The page as one file that loads nothing."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from bridge.inputs.models import Json

FOLDER = Path(__file__).parent / "page"


def scripts_in(folder: Path) -> dict[str, Path]:
    """The scripts of a folder, by the names under which they import each other, such as viewer/camera.js."""
    return {f"{folder.parent.name}/{path.name}": path for path in sorted(folder.glob("*.js"))}


def render(template: Path, scripts: Mapping[str, Path], title: str, data: Json) -> bytes:
    """A page that holds its data and its scripts.

    The scripts stay ES modules: an import map gives each of their names its text, as a data URL.
    """
    imports = {
        name: f"data:text/javascript;base64,{b64encode(path.read_bytes()).decode()}" for name, path in scripts.items()
    }
    environment = Environment(autoescape=True, loader=FileSystemLoader([template.parent, FOLDER]))
    page = environment.get_template(template.name).render(title=title, import_map={"imports": imports}, data=data)
    return page.encode(errors="replace")


def viewer_page(title: str, data: Json) -> bytes:
    return render(FOLDER / "viewer.html", scripts_in(FOLDER), title, data)
