"""`init`: the questions that come first, and the workspace that follows."""

from collections.abc import Sequence

from learnkernel import llm
from learnkernel.base import paths, wording
from learnkernel.commands.reply import (
    Block,
    Choice,
    Command,
    Field,
    Form,
    QuestionError,
    Reply,
    Text,
)
from learnkernel.commands.study import lessons
from learnkernel.commands.study.common import button, row
from learnkernel.study import course, creation, detection, levels, naming, templating
from learnkernel.study import workspace as workspaces
from learnkernel.study.config import Json
from learnkernel.study.workspace import Workspace

_APPROACHES = (
    Choice("concept", "Concept", "each exercise stands alone"),
    Choice("project", "Project", "the exercises add up to one goal"),
    Choice("challenge", "Challenge", "the exercise comes first, with the notes folded away"),
)
NO_BOOK = "none"
_BOOKS_OFFERED = 4


def init(
    topic: str | None = None,
    template: str | None = None,
    source: Sequence[str] = (),
    approach: str | None = None,
    goal: str | None = None,
    level: str | None = None,
    dir: str | None = None,
    yes: bool = False,
) -> Reply:
    given = {"template": template, "source": list(source), "approach": approach, "goal": goal}
    asked = Command("study", "init", given | {"level": level, "dir": dir})
    if topic is None:
        question = Field(
            "topic", "What do you want to learn? Python and Go Concurrency are built in"
        )
        book = Field(
            "source", "The path of a book or of notes on it, if you have one", optional=True
        )
        raise QuestionError(
            f"Give a topic: {wording.command('study init TOPIC')}",
            [Form(asked, [question] if source else [question, book], "Go on")],
        )
    topic = wording.one_line(topic)
    asked = asked.given({"topic": topic})
    root = creation.target(topic, paths.typed(dir) if dir else None)
    if found := creation.existing(root, topic):
        workspaces.remember(found.root)
        opening = (
            f"{paths.abbreviated(root)} is your workspace for this already. Nothing was changed."
        )
        return _welcome(found, opening)
    detected = detection.detect(topic)
    if template:
        templating.named(template)  # A wrong name is refused before any question is asked.
    if not yes:
        _ask_first(asked, [each.template for each in detected])
    sources, skills = creation.sources_for(topic, [each for each in source if each != NO_BOOK])
    if approach == "project" and not goal:
        own_project = _courses_project(sources)
        goal = _goal(asked, own_project, yes, by_model=not sources and bool(llm.configured()))
    template = template or (detected[0].template if detected else "plain")
    language = templating.named(template).language
    modes = (each.mode for each in detected if templating.language_of(each.template) == language)
    wishes = creation.Wishes(
        topic,
        template,
        next(modes, "code-as-tool") if language else None,
        approach or "concept",
        goal,
        level or levels.LEVELS[0],
        sources,
        skills,
    )
    return _welcome(creation.create(root, wishes), f"Made {paths.abbreviated(root)}.")


def _ask_first(asked: Command, templates: list[str]) -> None:
    given, fields = asked.values, []
    if not given["approach"]:
        fields.append(Field("approach", "How would you like to learn it?", "concept", _APPROACHES))
    if not given["template"] and len(templates) > 1:
        choices = [Choice(name, name) for name in templates]
        fields.append(Field("template", "Which language will you write in?", templates[0], choices))
    needed = [f"--{field.name} {'|'.join(c.value for c in field.choices)}" for field in fields]
    if not given["source"] and (books := _books(str(given["topic"]))):
        fields.append(Field("source", "Learn from one of your books?", NO_BOOK, books))
        needed.append(f"--source PATH|{NO_BOOK}")
    if fields:
        raise QuestionError(
            f"There is a choice to make. Add {wording.listed(needed, 'and')}, or --yes for the "
            "defaults.",
            [Text(f"Study: {given['topic']}", "title"), Form(asked, fields, "Make the workspace")],
        )


def _books(topic: str) -> list[Choice]:
    from learnkernel.sources import catalog

    found = catalog.search_catalog(topic, _BOOKS_OFFERED) if catalog.has_catalog() else []
    books = [
        Choice(str(each.path), each.title, each.format) for each in found if each.path.exists()
    ]
    otherwise = "take the bundled course" if course.matching(topic) else ""
    return [*books, Choice(NO_BOOK, "No book", otherwise)] if books else []


def _courses_project(sources: list[str]) -> str:
    folders = filter(course.is_course, map(paths.typed, sources))
    return next(filter(None, (course.load(folder).project for folder in folders)), "")


def _goal(asked: Command, courses_own: str, yes: bool, *, by_model: bool) -> str:
    if yes:
        return courses_own or f"a small project on {asked.values['topic']}"
    if courses_own:
        meaning = (
            f"The exercises will build the course's own project, {courses_own}. If you name "
            "another goal, you also write a milestone towards it in each lesson."
        )
    elif by_model:
        meaning = "The model plans lessons that lead to it."
    else:
        meaning = "You plan the project yourself: in each lesson, you write the next milestone."
    question = Field("goal", "What do you want to have built by the end?", courses_own)
    raise QuestionError(
        f"A project needs a goal. Add --goal TEXT, or --yes. {meaning}",
        [Text(meaning), Form(asked, [question], "Make the workspace")],
    )


def _welcome(workspace: Workspace, opening: str) -> Reply:
    config = workspace.config
    blocks: list[Block] = [
        Text(f"Study: {config.topic} ({config.approach})", "title"),
        Text(opening),
    ]
    if not config.lessons:
        blocks += lessons.ways_forward(workspace)
    else:
        titles = wording.listed([_source_named(each) for each in config.sources], "and")
        origin = f", from {titles}" if titles else ""
        blocks.append(Text(f"{wording.counted(len(config.lessons), 'lesson')}{origin}."))
        blocks += lessons.project_note(workspace)
        blocks.append(
            row(button(workspace, "Start", "start"), button(workspace, "See the plan", "plan"))
        )
        blocks += lessons.plan_note(workspace)
    return Reply({"workspace": str(workspace.root), "lessons": len(config.lessons)}, blocks)


def _source_named(source: Json) -> str:
    title = f"“{source.get('title')}”"
    return f"the course {title}" if source.get("format") == "course" else title


def use(path: str) -> Reply:
    folder = paths.typed(path)
    named = [each for each in workspaces.known() if each.name == naming.slug(path, "")]
    root = workspaces.enclosing(folder) if folder.is_dir() else next(iter(named), None)
    workspace = workspaces.find(root or folder)
    blocks: list[Block] = [
        Text(f"Now studying {workspace.config.topic}, in {paths.abbreviated(workspace.root)}.")
    ]
    if (here := workspaces.locate()) != workspace.root and here:
        blocks.append(
            Text(f"Lines typed in this folder still go to {here.name}, which holds it.", "warn")
        )
    return Reply(
        {"workspace": str(workspace.root)}, [*blocks, row(button(workspace, "Start", "start"))]
    )
