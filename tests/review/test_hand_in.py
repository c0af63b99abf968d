"""The marker sees the files themselves, and each answer's own pictures."""

import base64
import io
import json
import re
import zipfile
from pathlib import Path
from urllib.error import HTTPError

import pytest
from PIL import Image

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
ESSAY = "### Answer walk.why\nSee my plot. {}\n"


def picture(colour, form="PNG", *more):
    content, pages = io.BytesIO(), [Image.new("RGB", (40, 30), each) for each in more]
    Image.new("RGB", (40, 30), colour).save(
        content, form, **({"save_all": True, "append_images": pages} if more else {})
    )
    return content.getvalue()


def encoded(colour):
    return base64.b64encode(picture(colour)).decode()


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": cells})


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def plot(colour):
    output = {"output_type": "display_data", "data": {"image/png": f"{encoded(colour)}\n"}}
    return {"cell_type": "code", "source": "plt.plot(loss)", "outputs": [output]}


def colours(marker, html):
    sources = re.findall(r'<img[^>]* src="([^"]*/file/[^"]*)"', html)
    pixels = (Image.open(marker.fetch(each)).convert("RGB").getpixel((9, 9)) for each in sources)
    return [tuple(255 * (value > 127) for value in pixel) for pixel in pixels]


def test_each_answer_is_shown_with_its_own_pictures(empty):
    step = "### Answer walk.across\n"
    pasted = {"image.png": {"image/png": encoded(RED)}}
    latex = r"\documentclass{article}\begin{document}\section{Answer walk.why}See \includegraphics[width=2cm]{plot}"
    hand_ins = {
        "linked": {
            "work/answers.md": f"{step}![](b.png)\n" + ESSAY.format('![a](img/my%20plot.png "A")'),
            "work/img/my plot.png": picture(RED),
            "my plot.png": picture(GREEN),
            "work/b.png": picture(BLUE),
        },
        "flattened": {"answers.md": ESSAY.format('<img width=9 src="img/A.jpg">'), "a.jpg": picture(RED, "JPEG")},
        "inline": {"answers.md": ESSAY.format(f"![](data:image/png;base64,{encoded(RED)})")},
        "named": {"answers.md": ESSAY.format("It is in loss.gif."), "loss.gif": picture(RED, "GIF")},
        "attached": {"a.ipynb": notebook(text(ESSAY.format("![](attachment:image.png)"), attachments=pasted))},
        "plotted": {"a.ipynb": notebook(plot(GREEN), text(ESSAY.format("")), plot(RED), text(step), plot(BLUE))},
        "typeset": {"a.tex": latex + r"\end{document}", "plot.pdf": picture(RED, "PDF")},
    }
    for name, files in hand_ins.items():
        empty.hand_in_files(name, files)
    empty.grade()
    marker = empty.marker()
    pages = {name: marker.open(empty.of(name, "walk.why")).html.partition('id="hand-in"') for name in hand_ins}
    assert {name: colours(marker, own) for name, (own, _, _) in pages.items()} == {name: [RED] for name in hand_ins}
    assert colours(marker, pages["plotted"][2]) == [GREEN]


def test_a_scan_is_shown_page_by_page_beside_the_rubric_without_its_name(empty):
    files = {"careful 10.tiff": picture(BLUE, "TIFF"), "careful 9": picture(RED, "PDF", GREEN), "x.pdf": b"%PDF cut"}
    empty.hand_in_files("scan", files | {"photo.HEIC": Path(__file__).with_name("red.heic").read_bytes()})
    empty.grade()
    marker = empty.marker()
    page = marker.open(empty.of("scan", "walk.why"))
    assert colours(marker, page.html) == [RED, GREEN, BLUE, RED] and "cannot be shown here" in page.text
    assert "careful" not in page.html
    assert "The key downhill" in marker.open(empty.of("scan", "walk.step")).text
    page.press(item_2=1)
    assert empty.column("walk.why") == {"scan": 1}


def test_the_pictures_of_a_word_document_are_shown(empty):
    content, space = io.BytesIO(), "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "<w:p><w:r><w:t>Answer walk.why</w:t></w:r></w:p><w:p><w:r><w:t>See</w:t><w:drawing/></w:r></w:p>"
    with zipfile.ZipFile(content, "w") as document:
        document.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
        document.writestr("word/media/image1.png", picture(RED))
    empty.hand_in_files("word", {"answers.docx": content.getvalue()})
    empty.grade()
    marker = empty.marker()
    page = marker.open("part/walk.why")
    assert colours(marker, page.html) == [RED] and 'id="hand-in" open' in page.html


def test_the_same_words_with_another_picture_are_another_answer(empty):
    for name, colour in (("a", RED), ("b", GREEN)):
        sheet = "### Answer loss.slope\n![](a.png)\n### Answer walk.why\nSee my sketch."
        empty.hand_in_files(name, {"answers.md": sheet, "a.png": picture(colour)})
    empty.grade()
    marker = empty.marker()
    for part in ("loss.slope", "walk.why"):
        marker.open(f"part/{part}?at={empty.alias('a')}").press(points=2)
    empty.grade()
    assert empty.scores() == [4, 0]
    (empty.course / "class/a/a.png").write_bytes(picture(BLUE))
    assert "a, loss.slope: a marker's decision does not count" in empty.grade()


def test_a_picture_that_was_not_handed_in_is_named_and_not_fetched(empty):
    empty.hand_in_files("a", {"answers.md": ESSAY.format("![](../b/a.png) ![](https://example.invalid/p.png)")})
    empty.hand_in_files("b", {"a.png": picture(RED)})
    empty.grade()
    page = empty.marker().open(empty.of("a", "walk.why"))
    assert page.text.count("that was not handed in") == 2 and "<img" not in page.html


def test_a_file_that_is_no_picture_is_only_text_or_a_download(empty):
    empty.hand_in_files("a", {"work.html": "<script>1</script>", "work.png": "<script>2</script>"})
    empty.grade()
    marker = empty.marker()
    alias = empty.alias("a")
    page = marker.open(empty.of("a", "walk.why"))
    assert "<script>1</script>" in page.text and "<script>" not in page.html
    headers = marker.fetch(f"file/{alias}/1").headers
    assert headers["Content-Type"] == "application/octet-stream" and "attachment" in headers["Content-Disposition"]
    for path in (f"{alias}/2?page=0", f"{alias}/3", "nobody/1"):
        with pytest.raises(HTTPError, match="404"):
            marker.fetch(f"file/{path}")
