"""The owner, at the admin page in Chromium."""


class AdminPage:
    def __init__(self, page, server, password):
        self.page = page
        page.goto(f"{server.lan_url}/admin")
        self.sign_in(password)
        page.wait_for_selector(".row")

    def sign_in(self, password):
        self.page.fill("#password", password)
        self.page.keyboard.press("Enter")

    def open(self, tab):
        self.page.click(f"nav >> text={tab}")
        self.page.wait_for_selector(f"#view:has(h2:text-is('{tab}')):has(.card)")

    def row(self, name):
        return self.page.locator(f".row:visible:has(b:text-is('{name}'))").first

    def press(self, label, beside=None):
        (self.row(beside) if beside else self.page).get_by_role("button", name=label, exact=True).click()

    def answer(self, label, saying=""):
        """Presses a button in the dialog that says that."""
        self.page.locator("dialog", has_text=saying).get_by_role("button", name=label, exact=True).click()

    def choose(self, press, path):
        with self.page.expect_file_chooser() as chooser:
            press()
        chooser.value.set_files(path)

    def drop(self, *paths):
        """As from a file manager, folders included."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return download.value.path()

    @property
    def errors(self):
        """Less Chromium's remarks on the box's refusals."""
        return [error for error in self.page.errors if "responded with a status of 4" not in error]
