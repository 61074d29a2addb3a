"""The real server that the page's tests share."""

from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders

from benchmarks.server import Server as RealServer
from overland_api.http import access


class _LastingFiles(MutableHeaders):
    def __setitem__(self, name, value):
        super().__setitem__(name, "max-age=3600" if value == "no-cache" else value)


class Server(RealServer):
    def __init__(self, home):
        super().__init__(home)
        self.api = self.client("/v1/")

    @staticmethod
    def serve(home, words):
        """The page has over a hundred files, and asking for each again would double the cost of a visit."""
        access.MutableHeaders = _LastingFiles
        RealServer.serve(home, words)

    def call(self, method, path, body=None):
        reply = self.api.request(method, path, json=body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def add_map(self, text):
        reply = self.api.post("imports", params={"filename": "vale.toml"}, content=text)
        assert reply.is_success, reply.text
        return reply.json()["map"]["id"]

    def address(self, map_id, **parts):
        return f"{self.url}/?{urlencode({'map': map_id, **parts})}"
