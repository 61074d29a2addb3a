"""Small foreign files, built in memory."""

import gzip
import io
import zipfile
from xml.sax.saxutils import escape

from openpyxl import Workbook
from PIL import Image

from overland.importers import ImportOptions, import_map
from overland.maps.reading import read_atlas
from overland.tomlfile import TomlFile


class Result:
    def __init__(self, content, filename="map.csv", folder=None, **options):
        content = content.encode() if isinstance(content, str) else content
        self.imported = import_map(content, filename, ImportOptions(**options), folder)
        self.atlas = read_atlas(TomlFile(self.imported.text, filename, "invalid_map"))
        self.file = self.atlas.file
        self.terrain = [[self.atlas.terrain_names[code] for code in row] for row in self.atlas.terrain]

    def notes(self, kind, option=...):
        found = [note for note in self.imported.notes if note.kind == kind and option in (..., note.option)]
        return " ".join(note.text for note in found)


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods_cell(text, repeats=1):
    value = f'office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>' if text else "/>"
    return f'<table:table-cell table:number-columns-repeated="{repeats}" {value}'


def ods(*rows):
    """Each row is how often it repeats, and its cells."""
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
        for repeats, cells in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Map">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def png(pixels):
    out = io.BytesIO()
    Image.fromarray(pixels).save(out, "PNG")
    return out.getvalue()


def wxx(columns, drawn="", orientation="COLUMNS", root="", scale="6 miles"):
    tiles = "".join(
        "<tilerow>\n" + "".join(f"{code}\t1\t0\t0\t0\tZ\n" for code in column) + "</tilerow>"
        for column in columns
    )
    return gzip.compress(
        f"""<?xml version='1.1' encoding='utf-16'?><map hexOrientation="{orientation}" {root}>
        <gridandnumbering numberFirstCol="1" numberFirstRow="1" numberPrePad="DOUBLE_ZERO"
        numberSeparator=""/>
        <terrainmap>Blank\t0\tClassic/Hills Forest Evergreen\t7\tClassic/Flat Farmland\t2</terrainmap>
        <tiles viewLevel="WORLD" tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}">{tiles}</tiles>
        <mapkey scaleText="1 Hex = {scale}"/>{drawn}</map>""".encode("utf-16")
    )


def tmx(body, size='width="3" height="2"', shape='orientation="orthogonal"'):
    return f'<?xml version="1.0"?>\n<map {shape} {size} tilewidth="32" tileheight="32">{body}</map>'
