"""The workspace's `sources/` folder: attaching books and courses, and getting them back."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from learnkernel.base import files, paths, wording
from learnkernel.base.errors import UserError
from learnkernel.base.notices import notify
from learnkernel.sources import Source, open_source
from learnkernel.sources.material import Chunk
from learnkernel.study import course, naming, plan
from learnkernel.study.config import Entry, Json
from learnkernel.study.course import Course
from learnkernel.study.plan import Origin
from learnkernel.study.workspace import Workspace, damaged

_ORIGINALS = "sources/originals"  # Books are large and often not the learner's to pass on.
_PACKAGE = "python:"
_CHUNKS, _COURSE, _BOOK = ".chunks.jsonl", ".course.json", ".book.json"


@dataclass(frozen=True)
class Attached:
    title: str
    lessons: list[Entry]  # Empty if the source was attached already.


def attach(workspace: Workspace, spec: str) -> Attached:
    """Copy a source in and plan its lessons. A source that is refused changes nothing."""
    folder = paths.typed(spec)
    if course.is_course(folder):
        return _attach_course(workspace, course.load(folder))
    with open_source(spec, topic=workspace.config.topic) as source:
        return _attach_book(workspace, source)


def _key(title: str, content: str) -> str:
    return f"{naming.slug(title, 'source')}-{hashlib.sha256(content.encode()).hexdigest()[:6]}"


def _is_planned(workspace: Workspace, key: str) -> bool:
    nums = {entry.num for entry in workspace.config.lessons}
    return any(each.key == key and num in nums for num, each in plan.origins(workspace).items())


def _register(workspace: Workspace, key: str, source: Json, lessons: plan.Planned) -> Attached:
    with workspace.edit() as config:
        if _is_planned(workspace, key):
            return Attached(source["title"], [])
        config.add_source(source)
        return Attached(source["title"], plan.extend(workspace, lessons))


def _attach_course(workspace: Workspace, taught: Course) -> Attached:
    key = _key(taught.title, " ".join(lesson.folder for lesson in taught.lessons))
    path = f"sources/{key}{_COURSE}"
    files.write_own(workspace.inside(path), asdict(taught))
    lessons = [
        (lesson.title, Origin("course", key, {"folder": lesson.folder}, taught.title))
        for lesson in taught.lessons
    ]
    source = {"title": taught.title, "path": path, "format": "course"}
    return _register(workspace, key, source, lessons)


def _attach_book(workspace: Workspace, source: Source) -> Attached:
    units = source.plan()
    lines = "".join(json.dumps(asdict(chunk)) + "\n" for chunk in source.chunks())
    key = _key(source.title, lines)
    files.refuse_if_newer(workspace.inside(f"sources/{key}{_BOOK}"))
    folder, was_planned = workspace.inside(f"{_ORIGINALS}/{key}"), _is_planned(workspace, key)
    try:
        # Never emptied first: the source may be the very copy that is in it.
        folder.mkdir(parents=True, exist_ok=True)
        files.write_atomic(workspace.inside(f"{_ORIGINALS}/.gitignore"), "*\n")
        copy = source.copy_to(folder)
        spec = workspace.relative(copy) if isinstance(copy, Path) else copy
        files.write_atomic(workspace.inside(f"sources/{key}{_CHUNKS}"), lines)
        files.write_own(
            workspace.inside(f"sources/{key}{_BOOK}"), {"title": source.title, "path": spec}
        )
    except BaseException:
        if not was_planned:
            shutil.rmtree(folder, ignore_errors=True)
            workspace.inside(f"sources/{key}{_CHUNKS}").unlink(missing_ok=True)
        raise
    lessons = [
        (
            unit.title,
            Origin(
                "book",
                key,
                unit.to_json(),
                source.title,
                unit.chapter,
                page=unit.page if source.has_pages else None,
                minutes=unit.minutes,
            ),
        )
        for unit in units
    ]
    stored = {"title": source.title, "path": spec, "format": source.format}
    return _register(workspace, key, stored, lessons)


def course_of(workspace: Workspace, key: str) -> Course:
    path = workspace.inside(f"sources/{key}{_COURSE}")
    try:
        return Course.from_json(files.read_own(path))
    except (TypeError, KeyError, AttributeError) as error:
        raise damaged(path) from error


def courses(workspace: Workspace) -> list[Course]:
    keys = {each.key: None for each in plan.origins(workspace).values() if each.kind == "course"}
    return [course_of(workspace, key) for key in keys]


def _spec(workspace: Workspace, origin: Origin) -> str:
    return str(files.read_own(workspace.inside(f"sources/{origin.key}{_BOOK}")).get("path", ""))


def packages_of(workspace: Workspace, origin: Origin) -> list[str]:
    """The installed package that a source documents, if it does."""
    spec = _spec(workspace, origin)
    return [spec.removeprefix(_PACKAGE).split(".")[0]] if spec.startswith(_PACKAGE) else []


@contextmanager
def book_of(workspace: Workspace, origin: Origin) -> Iterator[Source]:
    spec = _spec(workspace, origin)
    copy = spec if spec.startswith(_PACKAGE) else workspace.inside(spec or _ORIGINALS)
    if not spec or (isinstance(copy, Path) and not copy.exists()):
        raise UserError(
            f"This copy of the workspace lacks “{origin.source}”, as books are not kept in git. "
            f"Put it back with {wording.command('study add-source PATH')}."
        )
    with open_source(copy) as source:
        yield source


def chunks(workspace: Workspace, key: str = "*") -> Iterator[Chunk]:
    """The text of one attached book, or of all."""
    for path in sorted(workspace.inside("sources").glob(f"{key}{_CHUNKS}")):
        files.refuse_if_newer(workspace.inside(path.with_name(path.name.replace(_CHUNKS, _BOOK))))
        for number, line in enumerate(workspace.inside(path).read_bytes().splitlines(), 1):
            try:
                yield Chunk(**json.loads(line))
            except (ValueError, TypeError):
                notify(
                    f"{paths.abbreviated(path)}, line {number}: damaged, so it was not searched."
                )
                break
