"""Text that was copied from a chat or a web page, and not from the file itself."""

import re

_CODE_FENCE = re.compile(r"\A\s*```\w*|```\s{0,99}\Z")
_QUOTED_OR_NO_BREAK_SPACE = re.compile(r"""("(?:\\.|[^"\\\n])*"?|'[^'\n]*'?)|\xa0""")


def as_written(text: str) -> str:
    r"""JSON or TOML without what copying adds. Lines keep their numbers.

    >>> as_written("```toml\r\ntitle =\xa0'2\xa0m'\r\n```")
    "\ntitle = '2\xa0m'\n"
    """
    unfenced = _CODE_FENCE.sub("", text.removeprefix("\ufeff"))
    lines = re.sub("\r\n?", "\n", unfenced)
    return _QUOTED_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", lines)
