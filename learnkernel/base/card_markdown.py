"""The Markdown of cards and replies, which is read the same way wherever it is shown."""

from collections.abc import Callable

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

RenderRule = Callable[..., str]


def parser(*, maths: RenderRule, **rules: RenderRule) -> MarkdownIt:
    """It takes no HTML. Each of `rules` renders the tokens of its name."""
    made = MarkdownIt("commonmark", {"html": False, "breaks": True})
    made.enable(["table", "strikethrough"])
    # No space inside the dollars and no digit after them, so `$5 and $10` is money.
    made.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    kinds_of_maths = ("math_inline", "math_inline_double", "math_block", "math_block_label")
    for kind, rule in (dict.fromkeys(kinds_of_maths, maths) | rules).items():
        made.add_render_rule(kind, rule)
    return made
