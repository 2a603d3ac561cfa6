"""A small client for `kdmt serve`, for features.py."""

import json
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

POLL_SECONDS = 0.02


class Client:
    def __init__(self, address):
        self._address, self._opener = address, build_opener(ProxyHandler({}))

    def send(self, path, body=None, kind="application/json"):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = Request(f"http://{self._address}{path}", data, {"Content-Type": kind})
        try:
            with self._opener.open(request) as reply:
                return reply.read()
        except HTTPError as error:
            raise RuntimeError(f"{error.code} {error.read().decode()}") from None

    def ask(self, *request):
        return json.loads(self.send(*request))

    def upload(self, path, file, **fields):
        part = "--edge\r\nContent-Disposition: form-data; name={}\r\n\r\n"
        head = "".join(f"{part.format(name)}{value}\r\n" for name, value in fields.items())
        head += part.format(f"file; filename={file.name}")
        body = head.encode() + file.read_bytes() + b"\r\n--edge--\r\n"
        return self.ask(path, body, "multipart/form-data; boundary=edge")

    def wait(self, *request):
        while (status := self.ask(*request))["status"] != "done":
            if status["status"] == "error":
                raise RuntimeError(status.get("error") or status["error_message"])
            time.sleep(POLL_SECONDS)

    def document(self, file, wanted="result"):
        path = f"/api/documents/{self.upload('/api/documents', file, target='fr')['id']}"
        self.wait(path)
        return self.send(f"{path}/{wanted}")

    def glossary(self, pairs):
        entries = [{"source": source, "target": [target]} for source, target in pairs]
        dictionary = {"source": "en", "target": "fr", "entries": entries}
        return self.ask("/api/glossaries", {"name": "terms", "dictionaries": [dictionary]})["id"]

    def translate(self, texts, **more):
        return self.ask("/api/translate", {"texts": texts, "source": "en", "target": "fr"} | more)
