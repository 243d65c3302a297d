"""The list of a pack's skills, and which of them suit a topic."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from learnkernel.base import paths
from learnkernel.base.errors import UserError
from learnkernel.base.files import decode
from learnkernel.base.notices import notify
from learnkernel.base.paths import abbreviated
from learnkernel.sources.keeping import is_inside
from learnkernel.sources.limits import check_text_size
from learnkernel.sources.subjects import Matcher


@dataclass(frozen=True)
class Skill:
    """``path`` is the guide itself, ready for `open_source`."""

    name: str
    category: str
    path: Path
    description: str


def match_skills(pack_folders: Iterable[str | Path], topic: str, limit: int = 5) -> list[Skill]:
    """Best first. A pack that cannot be read is named in a notice, and stops nothing."""
    skills: list[Skill] = []
    for folder in pack_folders:
        try:
            skills += read_registry(paths.typed(folder).absolute())
        except UserError as error:
            notify(str(error))
    fields = [[(one.name, 1.0), (one.description, 0.7), (one.category, 0.5)] for one in skills]
    scores = Matcher(topic).scores(fields)
    best = sorted(scores, key=lambda at: (-scores[at], at))[:limit]
    return [skills[at] for at in best]


def read_registry(pack: Path) -> list[Skill]:
    """The entries whose guides are there, inside the pack."""
    import yaml

    registry = pack / "registry.yaml"
    try:
        check_text_size(registry.name, registry.stat().st_size)
        listed = yaml.load(decode(registry.read_bytes()), yaml.BaseLoader)
    except OSError as error:
        raise UserError(
            f"Could not read {abbreviated(registry)}. Give the folder of a skill pack."
        ) from error
    except (yaml.YAMLError, RecursionError):
        listed = None
    if not isinstance(listed, dict) or not isinstance(listed.get("entries"), list):
        raise UserError(
            f"{abbreviated(registry)} is not a YAML list of `entries`. Correct it, or restore it."
        )
    skills = []
    for entry in listed["entries"]:
        pairs = entry.items() if isinstance(entry, dict) else ()
        fields = {key: value for key, value in pairs if isinstance(value, str)}
        written = fields.get("path", "").replace("\0", "")
        written = str(Path(written, "SKILL.md")) if (pack / written).is_dir() else written
        if (path := pack / written).is_file() and is_inside(pack, written):
            name, category = fields.get("name", path.parent.name), fields.get("category", "")
            skills.append(Skill(name, category, path, fields.get("description", "")))
    return skills
