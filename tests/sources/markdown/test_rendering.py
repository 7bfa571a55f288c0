import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.core.cloze.marked import render_marked
from cloze_addon.core.options import Options
from cloze_addon.sources.markdown.blocks import BlockError
from cloze_addon.sources.markdown.images import ImageFinder
from cloze_addon.sources.markdown.rendering import Renderer


def renderer(root):
    return Renderer(ImageFinder(root), highlights_are_blanks=True)


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**a** < b & ~~c~~\nnext", "<strong>a</strong> &lt; b &amp; <s>c</s><br>next"),
        (r"$a_1 * b_2 * c < \{d\}$", r"\(a_1 * b_2 * c &lt; \{d\}\)"),
        ("$$\na\n\n- b \\\\ c\n$$", r"\[a - b \\ c\]"),
        (r"\(x_1\) \[y^2\] \[1\]", r"\(x_1\) \[y^2\] [1]"),
        (r"$5 and $10, \$x\$, `$y$`", "$5 and $10, $x$, <code>$y$</code>"),
        ("```c\nif (a<b) {\n\n# $x$\n```", "<pre><code>if (a&lt;b) {\n\n# $x$</code></pre>"),
        ("L:\n- a\n  - b\n- c", "<p>L:</p><ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("1) a\n\t- b", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
        ("It was\n1984. Yes", "It was<br>1984. Yes"),
        ("[[Cell|cells]] in [[Body#Skin]] %%secret%% ^a1b2c3", "cells in Body &gt; Skin"),
        ("$`$`$ [[a\\|b]]", "$<code>$</code>$ b"),
        ("a\n%%\nsecret\n%%", "a"),
        ("a %% secret\n\nmore\n%% b `%%`", "a  b <code>%%</code>"),
        ("List<String>, a<b and c>d", "List&lt;String&gt;, a&lt;b and c&gt;d"),
        ("<T> <U>u</u><br>x <ftp://a>", '&lt;T&gt; <U>u</u><br>x <a href="ftp://a">ftp://a</a>'),
        ("a[^1]\n[^1]: Ibid.", "a[^1]<br>&#91;^1]: Ibid."),
        ("So $$\n- x_{1} % why\n+ 5\\%\n$$", r"So \[- x_{1} + 5\%\]"),
        ("#tag and ==this== \\{x\\}", "#tag and <mark>this</mark> {x}"),
        ("![](https://example.org/a.png)", '<img alt="" src="https://example.org/a.png">'),
    ],
)
def test_markdown_renders_as_note_taking_apps_show_it(tmp_path, markdown, html):
    assert renderer(tmp_path).body(markdown, tmp_path, has_blanks=False).html == html


def test_a_table_needs_no_blank_line_above(tmp_path):
    html = renderer(tmp_path).body("T:\n| a |\n|---|\n| b |", tmp_path, has_blanks=False).html
    assert "<td>b</td>" in html


@pytest.mark.parametrize(
    ("markdown", "cloze"),
    [
        ("{a} {c5:*b*} {{c7::c::h}}", "{{c1::a}} <em>{{c5::b}}</em> {{c7::c::h}}"),
        (r"\{a\} ==b==", "{a} {{c1::b}}"),
        ("$x^{2}$ is {even}", r"\(x^{2}\) is {{c1::even}}"),
        ("`a {b}` {c}", "<code>a {b}</code> {{c1::c}}"),
    ],
)
def test_blanks_reach_the_parser_of_marked_text(tmp_path, markdown, cloze):
    html = renderer(tmp_path).body(markdown, tmp_path, has_blanks=True).html
    assert render_marked(html, Options(html=True)).html == cloze


@pytest.mark.parametrize(
    ("title", "html"), [("1. *Why*", "1. <em>Why</em>"), ("> 5", "&gt; 5"), ("", "")]
)
def test_a_title_is_one_line_of_text(tmp_path, title, html):
    assert renderer(tmp_path).title(title, tmp_path).html == html


@pytest.mark.parametrize(
    "markdown",
    [
        "![](../img/my%20cell.png)",
        '![a](<../img/my cell.png> "title")',
        "![[My Cell.png|200]]",
        "![[img/my cell.png]]",
        "![[my cell.png#center]]",
        '<img src="/img/my cell.png" width="9">',
        "![a][b]\n\n[b]: ../img/my%20cell.png",
    ],
)
def test_an_image_is_found_however_it_is_written(tmp_path, markdown):
    for folder in ("img", "notes"):
        (tmp_path / folder).mkdir()
    (tmp_path / "img/my cell.png").write_bytes(b"picture")
    rendered = renderer(tmp_path).body(markdown, tmp_path / "notes", has_blanks=True)
    (image,) = rendered.images
    assert image.path == tmp_path / "img/my cell.png"
    assert f'src="{image.media_name}"' in rendered.html
    assert ImageFinder(tmp_path).shown_in(markdown, tmp_path / "notes/a.md") == [image]


@pytest.mark.parametrize("source", ["../outside.png", "link.png", "gone.png", "notes.txt"])
def test_only_images_inside_the_folder_are_taken(tmp_path, source):
    root = tmp_path / "vault"
    root.mkdir()
    (tmp_path / "outside.png").write_bytes(b"private")
    (root / "notes.txt").write_bytes(b"private")
    (root / "link.png").symlink_to(tmp_path / "outside.png")
    with pytest.raises(BlockError, match="inside the chosen folder"):
        renderer(root).body(f"![]({source})", root, has_blanks=True)


PIECES = ["$", "$$", "\\", "`", "```", "\n", "\n\n", "- ", "  ", "> ", "[[", "]]", "%%", "a", "|"]


@given(st.lists(st.sampled_from([*PIECES, "*", "==", "#", "<!--", "-->", "\\(", "\\)"])))
def test_no_placeholder_of_the_library_reaches_a_card(tmp_path_factory, pieces):
    root = tmp_path_factory.getbasetemp()
    html = renderer(root).body("".join(pieces), root, has_blanks=True).html
    assert "\x02" not in html
