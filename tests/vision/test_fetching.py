"""These tests download from a local server of their own."""

import hashlib
import importlib
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from photodesk.library.core.jobs import Cancelled, Job
from photodesk.model.errors import PhotodeskError
from photodesk.vision.fetching import Remote, fetch

BODY = b"weights" * 50_000
REMOTE = Remote("maker/model", "model.onnx", hashlib.sha256(BODY).hexdigest(), len(BODY), "abc123")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        self.send_response(200 if self.path == "/maker/model/resolve/abc123/model.onnx" else 404)
        for name, value in {"Content-Length": len(BODY), "ETag": '"1"', "X-Repo-Commit": "0" * 40}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(BODY)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch):
    # Otherwise the client would keep this server as its default.
    importlib.import_module("huggingface_hub.constants")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_TOKEN", "secret")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_comes_once_with_progress_and_without_the_users_token(hub, tmp_path):
    steps = []
    fetch([REMOTE], tmp_path, lambda *step: steps.append(step))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]
    assert steps[-1] == (len(BODY), len(BODY))
    assert not any("Authorization" in headers for headers in hub.requests)
    hub.requests.clear()
    fetch([REMOTE], tmp_path, lambda *step: None)
    assert not hub.requests


@pytest.mark.parametrize(
    ("change", "cause"), [({"sha256": "0"}, "hash differs"), ({"name": "gone"}, "answers 404")]
)
def test_a_wrong_or_missing_file_is_refused(hub, tmp_path, change, cause):
    with pytest.raises(PhotodeskError, match=cause):
        fetch([REMOTE._replace(**change)], tmp_path, lambda *step: None)
    assert not (tmp_path / REMOTE.name).exists()


def test_offline_it_says_so(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(PhotodeskError, match="online"):
        fetch([REMOTE], tmp_path, lambda *step: None)


def test_it_can_be_cancelled(hub, tmp_path):
    job = Job(lambda progress: progress.done and job.cancel())
    with pytest.raises(Cancelled):
        fetch([REMOTE, REMOTE], tmp_path, partial(job.report, ""))
