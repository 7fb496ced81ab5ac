import http.client
import json
import time

import pytest
from support import PATIENCE, Server, run

SEARCH = json.dumps({"game": "chess5d", "start": "startpos", "milliseconds": 30_000})


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def request(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET" if body is None else "POST", path, body, {"Connection": "close", **headers})
    return connection.getresponse()


def test_only_its_own_page_is_answered(server):
    assert server.address.startswith("http://127.0.0.1:")
    page = request(server, "/")
    assert page.status == 200 and "default-src 'self'" in page.getheader("Content-Security-Policy")
    assert request(server, "/", Host="other.example").status == 403
    assert request(server, "/api/variants", "{}", Origin="http://other.example").status == 403
    assert request(server, "/api/variants", "{}", Origin=server.address.rstrip("/")).status == 200
    assert [request(server, path).status for path in ("/art.svg", "/canvas.py", "/..%2Fapi.py")] == [
        200,
        404,
        404,
    ]


def test_an_allowed_origin_may_use_the_routes(server):
    mine = "http://localhost:5173"
    assert "--allow-origin" in json.load(request(server, "/api/variants", "{}", Origin=mine))["error"]
    with Server(0, "--allow-origin", "HTTP://localhost:5173/app/") as open_to_one:
        for body, status in (("{}", 200), ("[", 400)):
            answer = request(open_to_one, "/api/variants", body, Origin=mine)
            assert (answer.status, answer.getheader("Access-Control-Allow-Origin")) == (status, mine)
        connection = http.client.HTTPConnection("127.0.0.1", open_to_one.port, timeout=PATIENCE)
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        connection.request("OPTIONS", "/api/view", headers={"Origin": mine, **asked})
        assert connection.getresponse().status == 200
        assert request(open_to_one, "/api/variants", "{}", Origin="http://localhost:5174").status == 403
    for bad in ("*", "localhost:5173", "null"):
        assert "is not an origin" in run("serve", f"--allow-origin={bad}", status=2).stderr


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("view", "["),
        ("view", "[]"),
        ("view", "{}"),
        ("view", '{"game": "gype", "start": "startpos", "words": [1]}'),
        ("choices", '{"game": "gype", "start": "startpos", "chain": []}'),
        ("new", '{"game": "gype", "players": 9}'),
        ("search", '{"game": "chess5d", "start": "x"}'),
        ("record", '{"game": "gype", "start": "startpos", "headers": {"a b": 1}}'),
    ],
)
def test_bad_requests_get_their_cause(server, name, body):
    response = request(server, f"/api/{name}", body)
    assert response.status == 400 and json.load(response)["error"]


def test_a_request_has_a_size_limit(server):
    assert request(server, "/api/load", b" " * ((2 << 20) + 1)).status == 413


def test_searches_are_limited_and_end_with_their_listener(server):
    searches = [request(server, "/api/search", SEARCH) for _ in range(5)]
    assert [each.status for each in searches] == [200, 200, 200, 200, 429]
    for each in searches:
        each.close()
    # Well short of the searches' own limit.
    deadline = time.monotonic() + 15
    while (last := request(server, "/api/search", SEARCH.replace("30000", "1"))).status == 429:
        assert time.monotonic() < deadline
    assert json.loads(last.read().splitlines()[-1])["done"]
