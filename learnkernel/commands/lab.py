"""Opens JupyterLab on "Start here"."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from learnkernel.base import files, paths
from learnkernel.base.errors import UserError

START = "Start here.ipynb"


def bundled_notebooks() -> Path:
    """Inside the package in a wheel; beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def prepare(folder: Path) -> None:
    """Give the folder its first notebooks. One that is there is the learner's, and stays."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give the folder to open.")
    bundled = bundled_notebooks()
    for notebook in (bundled / START, *bundled.glob("Tours/*.ipynb")):
        if not (copy := folder / notebook.relative_to(bundled)).exists():
            files.write_atomic(copy, notebook.read_bytes())


def launch(arguments: Sequence[str]) -> int:
    names_folder = bool(arguments) and not arguments[0].startswith("-")
    folder = paths.typed(arguments[0]) if names_folder else paths.notebooks_dir()
    folder = folder.resolve()
    prepare(folder)
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(START)}",
        "--MappingKernelManager.default_kernel_name=learnkernel",
        # Offline means offline: no news feed, update check or extension search.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *(["--allow-root"] if sys.platform != "win32" and os.geteuid() == 0 else []),
        *arguments[names_folder:],
    ]
    config = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("lab_config"))]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config))
    if sys.platform != "win32":
        os.execv(sys.executable, command)  # JupyterLab takes this process over, Ctrl+C included.
    return subprocess.call(command)
