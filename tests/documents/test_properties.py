"""Documents made of random mixes of features. Every word is unique, so each can be traced.

The written files are compared by other readers than ours: markdown-it's own HTML, and lxml.
"""

import random
import re
from collections import Counter
from html.parser import HTMLParser
from itertools import count, product

import pytest
import word_files as word
from lxml import etree
from markdown_it import MarkdownIt
from reading import prose_of, units_of

from seamline.documents.editing import addition, reordering
from seamline.documents.markdown.document import MarkdownDocument
from seamline.documents.word.document import WordDocument

NEW = "Fresh words came."
WORDS = [
    "q" + "".join(letters) + "ing" for letters in product("bdfgklmnpt", "aeiou", "bdklm", "aeo")
]
WORD = re.compile(r"q[a-z]{4}ing", re.IGNORECASE)


class Writer:
    """Keeps account of which words a reader would see as prose, elsewhere, or not at all."""

    def __init__(self, seed):
        self.rng, self.words, self.ids = random.Random(seed), iter(WORDS), count(10)
        self.prose, self.other, self.hidden = [], [], []

    def sentences(self):
        """One paragraph's words and spaces, in order."""
        sentences = []
        for _ in range(self.rng.randint(2, 4)):
            words = [next(self.words) for _ in range(3)]
            sentences.append(f"{words[0].title()} {words[1]} {words[2]}.")
        self.prose.append(sentences)
        return re.split("( )", " ".join(sentences))

    def aside(self, where):
        where.append(next(self.words))
        return f"{where[-1].title()} ends."

    def decorated(self, tokens, wrappers, marks, join="".join):
        """With a mark after some sentences, and markup round random stretches of words."""
        tokens = [
            token + self.rng.choice(marks)() if "." in token and self.rng.random() < 0.3 else token
            for token in tokens
        ]
        for wrap in self.rng.sample(wrappers, self.rng.randint(0, 3)):
            start = self.rng.randrange(0, len(tokens), 2)
            end = self.rng.randrange(start, len(tokens), 2) + 1
            tokens[start:end] = [wrap(join(tokens[start:end]))]
        return join(tokens)

    def blocks(self, of_prose, of_others):
        kinds = [self.rng.choice(self.rng.choice([of_prose, of_others])) for _ in range(4)]
        return [make() for make in [*kinds, self.rng.choice(of_prose)]]


def markdown_draft(writer):
    def prose(template="{}"):
        wrappers = [
            "*{}*",
            "[{}](a.html)",
            "=={}==",
            "<u>{}</u>",
            "~~{}~~",
            '<Tip a="b. C">{}</Tip>',
        ]
        marks = [
            *(lambda mark=mark: mark for mark in ["[^1]", " [@lee]", "![A. B](c.png)"]),
            lambda: f"<!-- {writer.aside(writer.hidden)} -->",
        ]
        text = writer.decorated(writer.sentences(), [wrapper.format for wrapper in wrappers], marks)
        return template.replace("{}", text)

    def other(template):
        return template.replace("{}", writer.aside(writer.other))

    holders = [
        "{}",
        "!!! note\n    {}",
        "<Aside>\n\n{}\n\n</Aside>",
        ":::tip\n{}\n:::",
        "> [!TIP]\n> {}",
    ]
    others = ["## {}", "- {}", "> {}", "```\n{}\n```", "| {} |\n|---|", "<!-- {} -->", "$$\n{}\n$$"]
    blocks = writer.blocks(
        [lambda holder=holder: prose(holder) for holder in holders],
        [lambda block=block: other(block) for block in others],
    )
    front = [other("---\ntitle: {}\n---")] if writer.rng.random() < 0.3 else []
    return "\n\n".join([*front, *blocks]).replace("\n", writer.rng.choice(["\n", "\r\n"])).encode()


def word_draft(writer):
    def runs():
        looks = ["", "", "<w:b/>", '<w:rFonts w:ascii="Georgia"/>']
        tokens = [word.run(token, writer.rng.choice(looks)) for token in writer.sentences()]
        wrappers = [
            word.linked,
            word.controlled,
            lambda xml: word.inserted(xml, next(writer.ids)),
            lambda xml: word.commented(xml, next(writer.ids)),
            lambda xml: word.bookmarked(xml, next(writer.ids)),
            lambda xml: word.field("HYPERLINK top", xml),
        ]
        marks = [
            *(
                lambda mark=mark: mark
                for mark in [word.NOTE_MARK, word.PICTURE, word.field("XE a")]
            ),
            lambda: word.deleted(writer.aside(writer.hidden), next(writer.ids)),
            lambda: word.run(writer.aside(writer.hidden), "<w:vanish/>"),
        ]
        return word.paragraph(writer.decorated(tokens, wrappers, marks))

    def other(**settings):
        return word.paragraph(word.run(writer.aside(writer.other)), **settings)

    def joined():
        first = word.deleted(writer.aside(writer.hidden), next(writer.ids))
        return word.paragraph(first, properties=word.DELETED_MARK) + runs()

    of_prose = [
        runs,
        joined,
        lambda: word.controlled(runs()),
        lambda: word.table(runs()),
        lambda: word.paragraph(word.text_box(runs())),
    ]
    of_others = [
        lambda: other(properties='<w:outlineLvl w:val="0"/>'),
        lambda: other(properties='<w:numPr><w:numId w:val="1"/></w:numPr>'),
        lambda: word.table(other(), other()),
        lambda: word.paragraph(word.equation(writer.aside(writer.other))),
    ]
    note = f'<w:footnote w:id="2">{other()}</w:footnote>'
    return word.word_file(*writer.blocks(of_prose, of_others), footnotes=note)


def markdown_surroundings(content):
    """Each word with the elements around it, and every character that is no space."""
    opened, words = [], []

    class Page(HTMLParser):
        def handle_starttag(self, tag, attrs):
            opened.extend([] if tag in ("img", "hr") else [tag])

        def handle_endtag(self, tag):
            if tag in opened:
                opened.remove(tag)

        def handle_data(self, data):
            for part in re.findall(rf"==|{WORD.pattern}", data, re.IGNORECASE):
                if part != "==":
                    words.append((part, *sorted(set(opened) - {"p"})))
                elif "mark" in opened:
                    opened.remove("mark")
                else:
                    opened.append("mark")

    # As site generators do, it reads Markdown in an admonition and between tags.
    text = re.sub(r"(?m)^    ", "", content.decode())
    Page().feed(MarkdownIt().enable("strikethrough").disable("html_block").render(text))
    return Counter(words), Counter("".join(content.decode().split()))


def word_surroundings(content):
    """Each word with the elements and ranges around it, and everything else that the file holds."""
    parts = word.unzipped(content)
    words, opened, rest, fields = [], set(), Counter(), 0
    for element in etree.fromstring(parts.pop("word/document.xml")).iter():
        name = etree.QName(element).localname
        identity = element.get(f"{{{word.MAIN}}}id"), name[:4]
        step = element.get(f"{{{word.MAIN}}}fldCharType")
        if name.endswith("Start"):
            opened.add(identity)
        fields += {"begin": 1, "end": -1}.get(step, 0)
        if name in ("t", "delText"):
            around = [etree.QName(outer).localname for outer in element.iterancestors()]
            look = [etree.QName(setting).localname for setting in element.getparent().iter()]
            settings = sorted({*look} & {"b", "rFonts", "vanish"})
            for text in WORD.findall(element.text):
                words.append((text, *around, *settings, fields, *sorted(opened)))
        elif name not in ("r", "rPr", "b", "rFonts", "ins"):
            rest[name, *element.values()] += 1
        if name.endswith("End"):
            opened.remove(identity)
    return Counter(words), rest, parts


FORMATS = {
    "markdown": (
        markdown_draft,
        lambda content: MarkdownDocument(content.decode()),
        markdown_surroundings,
    ),
    "word": (word_draft, WordDocument, word_surroundings),
}


@pytest.mark.parametrize("format", FORMATS)
def test_all_visible_text_is_read_or_counted_as_left(format):
    write, read, _ = FORMATS[format]
    for seed in range(150):
        writer = Writer(seed)
        document = read(write(writer))
        assert prose_of(document) == writer.prose, seed
        left = " ".join(block.shown() for block in document.blocks if block not in document.prose)
        assert sorted(WORD.findall(left.lower())) == sorted(writer.other), seed


@pytest.mark.parametrize("format", FORMATS)
def test_a_new_order_changes_nothing_else(format):
    write, read, surroundings = FORMATS[format]
    moves = 0
    for seed in range(200):
        writer = Writer(seed)
        old = write(writer)
        document, edits, expected = read(old), [], []
        for block in document.prose:
            units = units_of(document, block)
            order = writer.rng.sample(range(len(units)), len(units))
            edits += reordering(block, units, order)
            expected.append(" ".join(document.words(units[index]) for index in order))
        new = document.saved(edits)
        assert [" ".join(sentences) for sentences in prose_of(read(new))] == expected, seed
        assert surroundings(new) == surroundings(old), seed
        moves += len(edits)
    assert moves > 200


@pytest.mark.parametrize("format", FORMATS)
def test_a_new_sentence_changes_nothing_else(format):
    write, read, surroundings = FORMATS[format]
    for seed in range(200):
        writer = Writer(seed)
        old = write(writer)
        document = read(old)
        paragraph = writer.rng.randrange(len(writer.prose))
        spans = document.sentences(document.prose[paragraph])
        slot = writer.rng.randint(0, len(spans))
        new = document.saved([addition(document, spans[slot - 1][1] if slot else spans[0][0], NEW)])
        writer.prose[paragraph].insert(slot, NEW)
        assert prose_of(read(new)) == writer.prose, seed
        before, after = surroundings(old), surroundings(new)
        added = Counter(NEW.replace(" ", "")) if format == "markdown" else Counter()
        assert after == (before[0], before[1] + added, *before[2:]), seed
