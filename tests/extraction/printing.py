"""Small PDFs, set by a real typesetter."""

import io

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from extraction.readers import blocks, read_bytes

pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
RULED = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def text(words, size=10):
    font = {} if words.isascii() else {"fontName": "STSong-Light", "wordWrap": "CJK"}
    return Paragraph(words, ParagraphStyle("text", fontSize=size, leading=size * 1.3, **font))


def table(rows, style=RULED, widths=(70, 130, 130, 110), **options):
    cells = [[text(cell) for cell in row] for row in rows]
    return Table(cells, widths[: len(rows[0])], style=[("VALIGN", (0, 0), (-1, -1), "TOP"), *style], **options)


def print_pdf(path, *story, **options):
    def running_heads(canvas, document):
        canvas.drawString(72, A4[1] - 40, "Service manual, edition 3")
        canvas.drawCentredString(A4[0] / 2, 36, f"- {document.page} -")

    SimpleDocTemplate(str(path), **options).build(list(story), running_heads, running_heads)
    return path


class Press:
    """Puts each line where it is told to, in points from the top left corner."""

    def __init__(self, size=A4):
        self._file = io.BytesIO()
        self.canvas, self.height = Canvas(self._file, size), size[1]

    def put(self, left, top, words, font="Helvetica", size=10):
        self.canvas.setFont(font if words.isascii() or font == "Symbol" else "STSong-Light", size)
        self.canvas.drawString(left, self.height - top, words)

    def wrap(self, left, top, words, width, font="Helvetica", size=10):
        """Gives the height of the next line."""
        count = int(width // size)
        chinese = [words[start : start + count] for start in range(0, len(words), count)]
        for line in simpleSplit(words, font, size, width) if words.isascii() else chinese:
            self.put(left, top, line, font, size)
            top += 1.25 * size
        return top

    def rule(self, left, top, right, bottom):
        self.canvas.line(left, self.height - top, right, self.height - bottom)

    def turn(self):
        self.canvas.showPage()

    def data(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self):
        return list(read_bytes(self.data(), "pdf"))


def outline(items):
    """A heading as "## text", a paragraph as its text, and a table as its rows."""
    return [
        [list(row.cells) for row in item.rows]
        if isinstance(item, blocks.Table)
        else f"{'#' * item.level} {item.text}"
        if isinstance(item, blocks.Heading)
        else item.text
        for item in items
        if isinstance(item, blocks.Block)
    ]
