"""Small Word files, written as XML so that they can hold what python-docx cannot make."""

import io
import zipfile
from xml.sax.saxutils import escape

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = {
    "w": MAIN,
    "r": RELATIONS,
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
}
DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
PICTURE = '<w:r><w:pict><v:rect style="width:9pt;height:9pt"/></w:pict></w:r>'
NOTE_MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'
DROP_CAP = '<w:framePr w:dropCap="drop" w:lines="3"/>'
DELETED_MARK = '<w:rPr><w:del w:id="900" w:author="Ed"/></w:rPr>'


def word_file(*body, styles="", footnotes="", links=""):
    def relations(*targets, more=""):
        listed = "".join(
            f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for kind, target in targets
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}{more}</Relationships>'

    types = {"document": "document.main", "styles": "styles", "footnotes": "footnotes"}
    overrides = "".join(
        f'<Override PartName="/word/{part}.xml" ContentType="{TYPE}.{kind}+xml"/>'
        for part, kind in types.items()
    )
    rels = "application/vnd.openxmlformats-package.relationships+xml"
    text = "".join(body)
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        f'<Default Extension="rels" ContentType="{rels}"/>{overrides}</Types>',
        "_rels/.rels": relations(("officeDocument", "word/document.xml")),
        "word/_rels/document.xml.rels": relations(
            ("styles", "styles.xml"), ("footnotes", "footnotes.xml"), more=links
        ),
        "word/document.xml": f"<w:document {DECLARED}><w:body>{text}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {DECLARED}>{styles}</w:styles>",
        "word/footnotes.xml": f"<w:footnotes {DECLARED}>{footnotes}</w:footnotes>",
    }
    return zipped(parts)


def zipped(parts):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return written.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def paragraph(*content, properties="", style=None):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{''.join(content)}</w:p>"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def style(name, properties="", based_on=None, kind="paragraph"):
    parent = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    return (
        f'<w:style w:type="{kind}" w:styleId="{name.replace(" ", "")}">'
        f'<w:name w:val="{name}"/>{parent}{properties}</w:style>'
    )


def inserted(content, number=1):
    return f'<w:ins w:id="{number}" w:author="Ed">{content}</w:ins>'


def deleted(text, number=2):
    words = f'<w:r><w:delText xml:space="preserve">{text}</w:delText></w:r>'
    return f'<w:del w:id="{number}" w:author="Ed">{words}</w:del>'


def commented(content, number=0):
    start, end = (f'<w:commentRange{edge} w:id="{number}"/>' for edge in ("Start", "End"))
    return f'{start}{content}{end}<w:r><w:commentReference w:id="{number}"/></w:r>'


def bookmarked(content, number=5):
    start = f'<w:bookmarkStart w:id="{number}" w:name="b{number}"/>'
    return f'{start}{content}<w:bookmarkEnd w:id="{number}"/>'


def linked(content):
    return f'<w:hyperlink w:anchor="top">{content}</w:hyperlink>'


def controlled(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def field_step(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_opening(instruction):
    return f"{field_step('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>"


def field(instruction, result=""):
    shown = f"{field_step('separate')}{result}" if result else ""
    return f"{field_opening(instruction)}{shown}{field_step('end')}"


def equation(text):
    return f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>"


def table(*cells):
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"


def text_box(content):
    box = f"<v:shape><v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox></v:shape>"
    choice = f'<mc:Choice Requires="v"><w:pict>{box}</w:pict></mc:Choice>'
    fallback = f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{choice}{fallback}</mc:AlternateContent></w:r>"
