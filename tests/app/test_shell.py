"""What every screen shares, in a browser: tabs, undo, and files that arrive."""

from playwright.sync_api import expect

from tests.pages import drop, drop_all, press

TEXT = "Small steps cross the mountain\nGreat bread needs only time\n"


def opened(app, page):
    work = app.add("a.txt", TEXT)
    app.act(work, "open")
    app.act(work, "density", value=0)
    page.goto(f"{app.address}#{work}")
    page.wait_for_selector(".text span")
    return work, page.locator(".text span"), page.locator(".text [aria-pressed=true]")


def test_two_tabs_keep_each_others_edits_and_catch_up(app, page):
    work, words, stressed = opened(app, page)
    # While its polls fail, the page cannot learn of the other tab's edit.
    page.route(
        "**/api/works/*", lambda r: r.abort() if r.request.method == "GET" else r.continue_()
    )
    app.act(work, "stress", words=[0], stressed=True)
    words.nth(1).click()
    expect(stressed).to_have_text(["Small", "steps"])

    app.act(work, "stress", words=[2], stressed=True)
    press(page, "Control+z")
    expect(page.locator(".notice")).to_contain_text("another tab")
    expect(stressed).to_have_text(["Small", "steps", "cross"])

    page.unroute("**/api/works/*")
    app.act(work, "stress", words=[4], stressed=True)
    expect(stressed).to_have_text(["Small", "steps", "cross", "mountain"])


def test_quick_edits_are_kept_after_the_server_has_unloaded_the_work(app, page):
    work, words, stressed = opened(app, page)
    for n in range(6):
        app.act(app.add(f"{n}.txt", "Other work"), "open")
    words.first.focus()
    for key in ["Space", "ArrowRight"] * 4:
        page.keyboard.press(key)
    page.wait_for_selector("body:not([data-saving])")
    expect(stressed).to_have_count(4)
    assert app.act(work, "open")["state"]["marks"].startswith("++++.")


def test_a_notices_undo_takes_back_the_step_that_it_names_or_is_gone(app, page):
    _, words, stressed = opened(app, page)
    undo = page.locator(".notice").get_by_role("button", name="Undo")
    words.first.focus()
    press(page, "a")
    undo.click()
    expect(stressed).to_have_count(0)
    words.first.focus()
    press(page, "a")
    expect(undo).to_be_visible()
    press(page, "ArrowRight", "Space")
    expect(undo).to_have_count(0)
    expect(stressed).to_have_text(["Small", "steps"])


def test_of_several_dropped_files_each_is_kept_or_named(app, page):
    page.goto(app.address)
    drop(page.locator("main"), "report.pdf", b"%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("Save it as .docx")
    drop_all(page.locator("main"), {"a.md": TEXT, "cat.png": b"\x89PNG", "b.md": "More words"})
    expect(page.locator("h1")).to_have_text("a.md")
    expect(page.get_by_role("alert")).to_contain_text("“cat.png” is a picture")
    expect(page.get_by_role("alert")).to_contain_text("1 other file")
    assert sorted(work["name"] for work in app.call("GET", "works")) == ["a.md", "b.md"]
