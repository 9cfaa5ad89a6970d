"""What a person does on a page, for the tests of the app and of the report."""

import base64

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

MARKUP = [
    "</script><script>window.ran = 1</script>",
    '<img src=x onerror="window.ran = 1">',
    "<!-- <script>",
    "$title &amp; <b>bold</b>",
]

DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files) {
    const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name));
  }
  for (const type of ["dragover", "drop"]) {
    target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }
}"""


def drop(target, name, content):
    drop_all(target, {name: content})


def drop_all(target, files):
    target.evaluate(DROP, encoded(files))


def encoded(files):
    return [
        [name, base64.b64encode(content.encode() if isinstance(content, str) else content).decode()]
        for name, content in files.items()
    ]


def press(page, *keys):
    """Each key waits until the server has answered the one before."""
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body:not([data-saving])")


def answer(page, key, text):
    """Open a dialog with a key, and type into it."""
    page.keyboard.press(key)
    page.keyboard.type(text)
    press(page, "Enter")


def download(page, label, folder):
    page.keyboard.press("d")
    with page.expect_download() as started:
        page.locator("dialog .option", has=page.get_by_text(label, exact=True)).press("Enter")
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def groups_shown(page):
    """Each group's name, and the number beside it."""
    rows = page.locator(".entry:has(.bar)").evaluate_all(
        "rows => rows.map((row) => [row.children[0].textContent, row.children[1].textContent])"
    )
    return {name: int(size.replace(",", "")) for name, size in rows}


def phrases_shown(page):
    return page.locator(".member .cell-phrase bdi").all_text_contents()


def nothing_ran(page):
    return page.evaluate("!('ran' in window) && !document.querySelector('img[src=x], body script')")
