"""The Chinese notebooks are the English ones, in other words."""

import ast
import html
import re
from collections import Counter
from string import Formatter

import nbformat
import pytest
from lesson_files import code_of, each_of, printed, read, tags
from nbclient import NotebookClient

from helpers.classroom.language import LOCALES
from tools.messages import LINK, messages_of, rewrite_code, rewrite_text, translated
from tools.notebook_parts import solved
from tools.translate import CHINESE, ENGLISH, build, finished, update, wanted_for

HAN = re.compile("[\u4e00-\u9fff]")


class WithoutWords(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):  # another language may want the values in another order
        values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        return ast.Constant(str(sorted(ast.dump(self.visit(part.value)) for part in values)))


def logic(source):
    return source and ast.dump(WithoutWords().visit(ast.parse(source)))


def numbers(cell):
    text = re.sub("<style>.*?</style>", "", html.unescape(printed(cell)), flags=re.S)
    return Counter(re.findall(r"-?\d+(?:\.\d+)?", text))


def links(cell, folder):
    targets = [folder / to.split("#")[0] for _, to in LINK.findall(cell.source)]
    assert [target for target in targets if not target.exists()] == []
    return sorted(target.name for target in targets)


def stars_left_showing(text):
    """Markdown ignores stars that have punctuation on their inner side and a letter outside."""
    prose = re.sub(r"```.*?```|(`|\$\$?).*?\1", "`code`", text, flags=re.S)
    spans = re.findall(r"(\w?)(\*\*?)([^*\n]+)\2(?=(\w?))", prose)
    return [
        words
        for before, _, words, after in spans
        if (before and not words[0].isalnum()) or (after and not words[-1].isalnum())
    ]


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message)} - {None}


@each_of(ENGLISH)
def test_every_message_has_a_current_translation(lesson):
    for file, english in wanted_for(lesson).items():
        assert set(finished(file)) == set(english), "Run: python -m tools.translate"


@each_of(ENGLISH)
def test_the_notebook_is_built_from_its_catalogue(lesson):
    def page(notebook):
        return [(cell.id, tags(cell), cell.source) for cell in notebook.cells]

    assert page(read(CHINESE / lesson.name)) == page(build(lesson))


@each_of(ENGLISH)
def test_only_the_words_differ(lesson):
    twin = CHINESE / lesson.name
    for english, chinese in zip(code_of(lesson), code_of(twin), strict=True):
        assert [*map(logic, chinese)] == [*map(logic, english)], chinese
    assert sum('language="zh"' in source for source, _ in code_of(twin)) == 1
    for english, chinese in zip(read(lesson).cells, read(twin).cells, strict=True):
        if english.cell_type == "code":
            assert numbers(chinese) == numbers(english), chinese.source
            assert all(out.get("name") != "stderr" for out in chinese.outputs), printed(chinese)
            assert all(map(HAN.search, re.findall('alt="(.*?)"', str(chinese.outputs))))
        else:
            assert HAN.search(chinese.source)
            assert links(chinese, CHINESE) == links(english, lesson.parent), chinese.source


@pytest.mark.slow
@each_of(ENGLISH)
def test_it_can_be_solved_in_chinese(lesson):
    code = code_of(CHINESE / lesson.name)
    cells = [nbformat.v4.new_code_cell(solved(*cell)) for cell in code]
    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=str(CHINESE))
    for (_, solution), cell in zip(code, cells, strict=True):
        assert all(output.get("name") != "stderr" for output in cell.outputs), printed(cell)
        assert "在等第" not in printed(cell)
        assert not solution or re.search(f"^对了！.*{HAN.pattern}", printed(cell), re.M)


@each_of(ENGLISH)
def test_bold_and_italics_are_rendered(lesson):
    for cell in read(CHINESE / lesson.name).cells:
        assert cell.cell_type == "code" or stars_left_showing(cell.source) == []


def test_stars_beside_punctuation_are_noticed():
    assert stars_left_showing("**注意：**这是*“斜体”*。**提示：** 用**粗体**和`a*(b)*c`") == [
        "注意：",
        "“斜体”",
    ]


def test_the_errors_of_full_width_punctuation_are_the_real_ones():
    page = "".join(cell.source for cell in read(CHINESE / ENGLISH[0].name).cells)
    shown = re.findall(r"```text\n +(.*)\n.*\nSyntaxError: (.*)", page)
    shown += re.findall(r"\| `(.*?)` \| `(invalid .*?)`", page)
    assert set("（，“") <= set("".join(code for code, _ in shown))
    for code, message in shown:
        with pytest.raises(SyntaxError, match=re.escape(message)):
            ast.parse(code)


def test_a_translation_keeps_the_fields_of_its_message():
    for english, chinese in finished(LOCALES / "zh" / "classroom.po").items():
        assert fields(chinese) == fields(english)


def test_changed_english_needs_its_translator_again(tmp_path):
    file = tmp_path / "lesson.po"
    file.write_text('msgid "A petal is 5% wider."\nmsgstr "花瓣宽 5%。"\n', encoding="utf-8")
    assert update(file, ["A petal is 5% wider."]) == 0
    assert update(file, ["A petal is 6% wider."]) == 1
    assert "花瓣宽 5%。" in file.read_text(encoding="utf-8")


def test_words_are_found_and_code_is_left():
    code = 'plot(tree["left"], "é-", f"at {x:.1f}", color="red", label="µ and line")  # why\n'
    shouted = 'plot(tree["left"], "é-", F"AT {X:.1F}", color="red", label="Μ AND LINE")  # WHY\n'
    assert rewrite_code(code, str.upper) == shouted
    fold = "<details><summary>{}</summary>\n\n{}\n\n```python\n{}```\n\n</details>"
    assert rewrite_text(fold.format("a", "b", code), str.upper) == fold.format("A", "B", shouted)


def test_a_link_to_an_english_page_says_so():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("[a](1) [b](2)")])
    same = {message: message for message in messages_of(notebook)}
    assert translated(notebook, same, {"1"}).cells[0].source == "[a](1) [b](../2)（英文）"
