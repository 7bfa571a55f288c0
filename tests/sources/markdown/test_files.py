import pytest

from cloze_addon.sources.markdown.files import (
    FileNotWrittenError,
    list_folder,
    read_file,
    write_markers,
)


def mark(file):
    write_markers(file, {file.document.blocks[0]: 12})


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a.md"
    path.write_bytes(b"# A #anki-cloze\n{x}")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark_of_order", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_other_byte_stays(path, encoding, mark_of_order, end):
    head, tail = f"{mark_of_order}# É #anki-cloze  {end}", "\t{e\u0301} \r\n\nno line end"
    path.write_bytes((head + tail).encode(encoding))
    mark(read_file(path))
    assert path.read_bytes() == f"{head}<!--ID: 12-->{end}{tail}".encode(encoding)


def test_permissions_and_links_stay(path, tmp_path):
    path.chmod(0o640)
    link = tmp_path / "link.md"
    link.symlink_to(path)
    mark(read_file(link))
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, b"ID: 12" in path.read_bytes()) == (0o640, True)
    assert sorted(tmp_path.iterdir()) == [path, link]


def test_a_reader_never_sees_half_a_file(path):
    with path.open("rb") as reader:
        mark(read_file(path))
        assert reader.read() == b"# A #anki-cloze\n{x}"


def test_a_file_that_changed_since_it_was_read_is_left_alone(path, tmp_path):
    file = read_file(path)
    path.write_bytes(b"# A #anki-cloze\n{y}")
    with pytest.raises(FileNotWrittenError, match="changed"):
        mark(file)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"# A #anki-cloze\n{y}", [path])


def test_a_file_deleted_since_it_was_read_is_not_brought_back(path, tmp_path):
    file = read_file(path)
    path.unlink()
    with pytest.raises(FileNotWrittenError):
        mark(file)
    assert list(tmp_path.iterdir()) == []


def test_each_file_is_listed_once_and_hidden_ones_not_at_all(path, tmp_path):
    for folder in (".trash", "sub"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "b.MD").touch()
    (tmp_path / "0-link.md").symlink_to(path)
    (tmp_path / "also-sub").symlink_to(tmp_path / "sub")
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    assert list_folder(tmp_path).markdown_files == [path, tmp_path / "sub/b.MD"]
