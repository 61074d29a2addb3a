"""What the editor's tests share."""

import tomllib

from playwright.sync_api import expect

from page.browsing import press


def saved(page, what):
    expect(page.get_by_text(f"Saved: {what}.")).to_be_visible()


def downloaded(page):
    """The map file, once every edit is saved."""
    with page.expect_download() as download:
        press(page, "Download the file")
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


def file_of(server, map_id):
    return server.call("GET", f"maps/{map_id}/file")["file"]


def edit_elsewhere(server, map_id, change):
    read = server.call("GET", f"maps/{map_id}/file")
    change(read["file"])
    server.call("PUT", f"maps/{map_id}/file", read)
