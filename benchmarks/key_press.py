"""Key press to next card painted, beside a bare ipywidgets button's round trip, in one JupyterLab.

    python benchmarks/key_press.py

Both are worked by a key. It needs Chromium on PATH, and the development environment.
"""

import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import cards, lab

ROUNDS = 80
BUTTON = """\
import ipywidgets
button, label = ipywidgets.Button(description="Bare"), ipywidgets.Label("n")
button.on_click(lambda _: setattr(label, "value", label.value + "n"))
ipywidgets.VBox([button, label])"""
# From the key press to the frame after the one in which the output's text changes.
STOPWATCH = """output => {
  window.taken = new Promise(resolve => {
    let began;
    const start = () => (began = performance.now());
    window.addEventListener("keydown", start, { capture: true, once: true });
    const before = output.innerText;
    const watcher = new MutationObserver(() => {
      if (!began || output.innerText === before) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    const anything = { subtree: true, childList: true, characterData: true, attributes: true };
    watcher.observe(output, anything);
  });
}"""


def main(home: Path) -> None:
    for number in range(ROUNDS + 5):
        cards.write_card(f"word{number}")
    with lab.Server(home) as server, lab.browser() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 1200})
        notebook = lab.Notebook(page, server)
        notebook.open_new("keys.ipynb", BUTTON, f"%vocab review {ROUNDS + 5}")
        bare, card = notebook.run(0), notebook.run(1)
        card.locator(".lk-headword").wait_for()
        presses = {
            "Bare button": (bare, bare.get_by_role("button", name="Bare"), "Enter"),
            "Reveal": (card, card.locator(".lk-panel"), "Space"),
            "Next card": (card, card.locator(".lk-panel"), "3"),
        }
        taken: dict[str, list[float]] = {name: [] for name in presses}
        luck = random.Random(0)
        for _ in range(ROUNDS):
            for name, (output, control, key) in presses.items():
                control.focus()
                page.wait_for_timeout(luck.uniform(150, 250))  # At any point between two frames.
                output.evaluate(STOPWATCH)
                page.keyboard.press(key)
                taken[name].append(page.evaluate("window.taken"))
    for name, times in taken.items():
        print(
            f"{name:<12}{median(times):6.1f} ms{median(times) / median(taken['Bare button']):7.2f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for variable in [name for name in os.environ if name.startswith(("XDG_", "VOCAB_DIR"))]:
            del os.environ[variable]
        os.environ["HOME"] = os.environ["USERPROFILE"] = folder
        main(Path(folder))
