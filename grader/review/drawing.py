"""A program that draws one page of a PDF, or a photo that browsers cannot show, as a JPEG on its standard output.

The files are students', so the libraries that read them run in this child and not in the desk. With no page's number,
it prints how many pages there are. PDFium's forms and scripts are never started.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 2200
"""In pixels: small handwriting on a whole page can still be read."""
_MOST_MEMORY = 2 << 30


def _of_a_pdf(file: Path, page: int | None) -> "Image | int":
    import pypdfium2

    document = pypdfium2.PdfDocument(file)
    if page is None:
        return len(document)
    drawn: Image = document[page].render(scale=_LONGEST_SIDE / max(document[page].get_size())).to_pil()
    return drawn


def _of_a_photo(file: Path, page: int | None) -> "Image | int":
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    photo = Image.open(file, formats=["HEIF", "TIFF", "BMP"])
    if page is None:
        return int(getattr(photo, "n_frames", 1))
    photo.seek(page)
    return ImageOps.contain(ImageOps.exif_transpose(photo), (_LONGEST_SIDE, _LONGEST_SIDE))


def main(form: str, file: str, page: str = "") -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    found = (_of_a_pdf if form == "pdf" else _of_a_photo)(Path(file), int(page) if page else None)
    if isinstance(found, int):
        print(found)
    else:
        found.convert("RGB").save(sys.stdout.buffer, "JPEG", quality=88)


if __name__ == "__main__":
    main(*sys.argv[1:])
