import io
import os
import stat
import tarfile
import zipfile

import pytest

SHEET = "### Answer p01.sum\n1\n"
OTHER = "### Answer p01.sum\n2\n"
UNTIDY = {
    "作业 一/exam/answers (1).md": SHEET,
    "作业 一/exam/._answers (1).md": b"\x00\x05\x16\x07\xff",
    "作业 一/.ipynb_checkpoints/answers-checkpoint.md": OTHER,
    "__MACOSX/answers.md": OTHER,
}


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("packing", ["folder", "zip", "zip in zip", "tar.gz", "tar"])
def test_answers_are_found_at_any_depth_among_clutter(packing, read, zipped):
    submission = read(
        {
            "folder": UNTIDY,
            "zip": {"a.ZIP": zipped(UNTIDY)},
            "zip in zip": {"a.zip": zipped({"b.zip": zipped(UNTIDY)})},
            "tar.gz": {"a.tar.gz": tarred(UNTIDY)},
            "tar": {"a.tar": tarred(UNTIDY, "w")},
        }[packing]
    )
    answer = submission.answers["p01.sum"]
    assert (answer.text, answer.fault, submission.warnings) == ("1", "", ())
    assert "作业 一/exam/answers (1).md" in answer.place


def test_a_link_out_of_the_submission_is_not_followed(read, folder):
    classmate, own = folder({"answers.md": SHEET}, "classmate"), folder({})
    (own / "answers.md").symlink_to(classmate / "answers.md")
    (own / "more").symlink_to(classmate)
    submission = read(own)
    assert not submission.answers
    assert ["not followed" in warning for warning in submission.warnings] == [True, True, False]


def test_a_path_or_link_out_of_an_archive_is_not_followed(read, zipped):
    link = zipfile.ZipInfo("link.md")
    link.external_attr = stat.S_IFLNK << 16
    names = ["../answers.md", "/answers.md", "C:\\answers.md", "a\\..\\..\\answers.md", link]
    submission = read({"a.zip": zipped(dict.fromkeys(names, SHEET))})
    assert not submission.answers
    assert sum("not followed" in warning for warning in submission.warnings) == len(names)


def test_a_named_pipe_does_not_stop_the_run(read, folder):
    os.mkfifo(folder({}) / "answers.md")
    assert "not a regular file" in read({}).warnings[0]


def test_a_file_past_50_mb_is_refused(read, folder):
    with (folder({}) / "big.md").open("wb") as file:
        file.truncate(5_000_000_000)
    submission = read({"answers.md": SHEET})
    assert "limit of 50 MB" in submission.warnings[0]
    assert submission.answers["p01.sum"].text == "1"


def test_an_archive_past_2000_entries_is_refused(read, zipped):
    assert "limit of 2,000 entries" in read({"a.zip": zipped({str(n): "" for n in range(2001)})}).warnings[0]


def test_an_archive_that_unpacks_past_the_limit_is_refused(read, zipped):
    files = {"zeros.bin": bytes(2_000_000)}
    submission = read({"a.zip": zipped(files), "b.tgz": tarred(files)}, archive_bytes=1_000_000)
    assert all("limit of 1 MB unpacked" in warning for warning in submission.warnings[:2])


def test_a_submissions_archives_share_one_allowance(read, zipped):
    archive = zipped({"answers.md": SHEET, "zeros.bin": bytes(600_000)})
    assert read({"a.zip": archive, "b.zip": archive}, archive_bytes=1_000_000).unreadable == ("b.zip",)


def test_archives_are_not_opened_without_end(read, zipped):
    data = zipped({"answers.md": SHEET})
    for _ in range(5):
        data = zipped({"a.zip": data})
    assert "only 4 deep" in read({"a.zip": data}).warnings[0]
