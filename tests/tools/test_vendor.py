"""The libraries load from the package, from pip or not at all, and meet no other add-on's."""

import shutil
import subprocess
import sys

import pytest

from cloze_addon.language.vendor import LIBRARIES
from tools import ROOT
from tools.build import build

USE_EVERY_LIBRARY = """
from cloze_addon.language.vendor import library
footnotes = library("mdit_py_plugins.footnote").footnote_plugin
render = library("markdown_it").MarkdownIt().use(footnotes).render
print('href="%C3%A4"' in render("[a](ä)"), "footnote" in render("a[^1]\\n\\n[^1]: b"))
print(library("simplemma").lemmatize("ging", "de"), library("yaml").safe_load("a: [1]"))
print(library("snowballstemmer").stemmer("english").stemWord("going"))
print(library("pysubs2").SSAFile.from_string("1\\n00:00:01,000 --> 00:00:02,000\\nHi\\n")[0].text)
print(library("yaml").__with_libyaml__, library("jieba").__version__, library("budoux").__version__)
"""
RESULTS = ["True True", "gehen {'a': [1]}", "go", "Hi", "False 0.42.1 0.10.1"]


def run(code, folder, *flags):
    command = [sys.executable, *flags, "-X", "utf8", "-c", code]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert result.stderr == ""
    return result.stdout.splitlines()


@pytest.fixture
def other_addon(tmp_path):
    """Code that puts another add-on's copies first on the path, and imports them."""
    names = sorted({*LIBRARIES, "Stemmer"})
    for name in names:
        (tmp_path / "addons21/other" / name).mkdir(parents=True)
        (tmp_path / "addons21/other" / name / "__init__.py").write_text("theirs = True")
    folder = str(tmp_path / "addons21/other")
    return f"import sys; sys.path.insert(0, {folder!r})\nimport {', '.join(names)}\n"


def test_the_package_uses_its_own_copies(tmp_path, other_addon):
    shutil.unpack_archive(build(tmp_path), tmp_path / "ours", "zip")
    # -S and -E hide everything that is installed.
    assert run(other_addon + USE_EVERY_LIBRARY, tmp_path / "ours", "-S", "-E") == RESULTS


def test_pip_gives_the_same_and_other_addons_never_get_our_copies():
    code = f"{USE_EVERY_LIBRARY}import sys; print(set(sys.modules) & {set(LIBRARIES)})"
    assert run(code, ROOT) == [*RESULTS, "set()"]


def test_a_plain_clone_has_none_whatever_other_addons_bring(tmp_path, other_addon):
    ignore = shutil.ignore_patterns("_vendor")
    shutil.copytree(ROOT / "cloze_addon", tmp_path / "clone/cloze_addon", ignore=ignore)
    code = "from cloze_addon.language.vendor import *; print({library(n) for n in LIBRARIES})"
    assert run(other_addon + code, tmp_path / "clone", "-S", "-E") == ["{None}"]
