from overland.reports.export_map import map_pages
from overland.reports.export_sheets import spreadsheet


def export_map(map, format):
    return spreadsheet(map_pages(map.atlas), format)
