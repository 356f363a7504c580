from playwright.sync_api import expect


def test_the_docs_make_a_change_under_the_csp_without_the_internet(visit, marshall, live_server):
    page, asked = visit(marshall, "/api/v1/"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs/#/commands:%20reference/save_relic")
    page.get_by_role("button", name="Try it out").click(timeout=90_000)
    page.locator("textarea.body-param__text").fill('{"name": "Horn of Dawn"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Horn of Dawn")
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
    assert all(url.startswith((live_server.url, "data:")) for url in asked)
