"""What an LMS's text box saves, as the Markdown that the student meant."""

from html.parser import HTMLParser

_LINES = ("p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_AROUND = {"sup": ("^{", "}"), "sub": ("_{", "}"), "td": (" ", " "), "hr": ("\n---\n", "")}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.pieces.append("\n" if tag in _LINES else _AROUND.get(tag, ("", ""))[0])
        if tag in _LINES and tag[0] == "h":
            self.pieces.append("#" * int(tag[1]) + " ")
        if tag == "img":
            # Canvas's equation editor leaves a picture that carries its LaTeX.
            latex = dict(attrs).get("data-equation-content")
            self.pieces.append(f"${latex}$" if latex else "![]()")

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append("\n" if tag in _LINES and tag != "br" else _AROUND.get(tag, ("", ""))[1])

    def handle_data(self, data: str) -> None:
        self.pieces.append(data.replace("\xa0", " "))


def as_markdown(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)
