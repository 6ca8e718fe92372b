import re


def test_the_page_lists_every_route_and_each_link_to_a_shape_leads_somewhere(
    client, db, django_assert_num_queries
):
    with django_assert_num_queries(0):
        page = client.get("/api/v1/docs").text
    for path, methods in client.get("/api/v1/openapi.json").json()["paths"].items():
        for method in methods:
            assert f"<span>{method.upper()}</span> {path}</code>" in page
    targets = set(re.findall(r'href="#([^"]+)"', page))
    assert {"Replay", "error-410"} <= targets
    assert targets <= set(re.findall(r'id="([^"]+)"', page))
    assert not re.search(r'<(script|link(?! rel="canonical"))[^>]+(src|href)="(https?:)?//', page)
