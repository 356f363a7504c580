"""Taps that the browser tests of the game master's table share."""

from playwright.sync_api import expect


def tap(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def answer(page, *answers):
    """Types a number, or taps the choice whose words begin with the text."""
    for text in answers:
        with page.expect_navigation():
            if text.isdigit():
                page.locator("#answer").fill(text)
                tap(page, "Enter")
            else:
                page.locator(".question").get_by_role("button", name=text).first.click()


def act(page, sheet, action, *answers, who=1, **fields):
    """Opens an action's form, fills in its fields by name, and gives its answers."""
    page.goto(sheet.get_absolute_url() + (f"people/{who}/" if who else "") + f"do/{action}/")
    for name, value in fields.items():
        field = page.locator(f".play [name={name}]")
        if not field.is_visible():
            page.locator(".play summary").click()
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
    with page.expect_navigation():
        tap(page, "Go")
    answer(page, *answers)


def shows(page, *texts):
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 390
