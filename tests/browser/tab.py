"""The page, as a person works it."""

from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pyboard import read_game

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
SIDEWAYS = {**PHONE, "viewport": {"width": 844, "height": 390}}
BEFORE_MATE = "1. e3 / f6 2. Qe2 / Nc6"
# Runs `work` on the library's store, and gives its request's result.
IN_LIBRARY = """(value) => new Promise((resolve) => {
    indexedDB.open("pyboard").onsuccess = ({ target: { result: database } }) => {
        const running = database.transaction("games", "readwrite");
        const request = running.objectStore("games").WORK;
        running.oncomplete = () => resolve(request.result, database.close());
    };
})"""
# While `isFull` is set, the storage takes no game.
MAY_FILL = """
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (game) {
        if (window.isFull) throw new DOMException("full", "QuotaExceededError");
        return put.call(this, game);
    };
"""
# Each change is confirmed late, as on a busy disk.
SLOW_STORAGE = """
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
        set(listener) { this.addEventListener("complete", () => setTimeout(listener, 150)); },
    });
"""
MAY_LEAVE = "() => dispatchEvent(new Event('beforeunload', { cancelable: true }))"
MEASURE = """(name) => {
    const board = document.querySelector(`[data-board="${name}"]`);
    const read = (attribute) => board.getAttribute(attribute);
    const box = board?.getBoundingClientRect().toJSON();
    return board && [box, read("width") / 100, /rotate/.test(read("transform"))];
}"""


class Tab:
    def __init__(self, context, address, at="", before=None):
        self.page = context.new_page()
        self.errors = []
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "request", lambda request: address[:-1] in request.url or self.errors.append(request.url)
        )
        if before:
            self.page.add_init_script(before)
        self.page.goto(address + at)
        self.settle()

    def _note(self, message):
        if message.type == "error" and "net::ERR_" not in message.text:
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self.page.bring_to_front()
        self.page.evaluate(
            """async () => {
                const pause = (wait) => new Promise(wait);
                const deadline = Date.now() + 60000;
                do await pause(requestAnimationFrame);
                while (!document.querySelector("body[data-ready][aria-busy=false]") && Date.now() < deadline);
                await pause(requestAnimationFrame);
                if (Date.now() >= deadline) throw new Error("the page stays busy");
            }"""
        )

    def reload(self):
        # While a save is under way the page asks a person to stay, and a test would not wait to be asked.
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function(MAY_LEAVE, timeout=3000)
        self.page.reload()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def new_game(self, game="5D chess", rules=(), clock="", **choices):
        self.press("New game")
        self["[name=clock]"].fill(clock)
        self["#new-dialog"].get_by_label(game).check()
        for name, label in {"opponent": "Person", **choices}.items():
            self[f"[name={name}]"].select_option(label)
        for rule in rules:
            self[f"[name=rules][value={rule}]"].check()
        self.press("Start")

    def load(self, text):
        self.press("Open")
        self["#pasted"].fill(text)
        self.press("Load")

    def stored(self):
        return self.page.evaluate(IN_LIBRARY.replace("WORK", "getAll()"))

    def store(self, game):
        self.page.evaluate(IN_LIBRARY.replace("WORK", "put(value)"), game)

    def download(self):
        with self.page.expect_download() as download:
            self.press("Download")
        return read_game(download.value.path())

    def point(self, place):
        """A Gype cell, or a 5D square as "line ply square"."""
        if " " not in place:
            box = self[f"[data-cell={place}]"].bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        board, _, square = place.rpartition(" ")
        # In one step, since the page may draw the board anew between two.
        box, size, is_flipped = self.page.wait_for_function(MEASURE, arg=board).json_value()
        across, down = (ord(square[0]) - 96.5) / size, (size + 0.5 - int(square[1])) / size
        if is_flipped:
            across, down = 1 - across, 1 - down
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, *places):
        for place in places:
            self.page.mouse.click(*self.point(place))
            self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(end), steps=4)
        self.page.mouse.up()
        self.settle()

    def play(self, ply, move):
        self.drag(f"0 {ply} {move[:2]}", f"0 {ply} {move[2:]}")
        self.press("Submit")

    def moves(self):
        return self["#moves button"].all_text_contents()

    def shows(self, board):
        """Whether a 5D board is wholly on the stage."""
        drawn, stage = self[f'[data-board="{board}"]'], self["#window"].bounding_box()
        box = drawn.count() and drawn.bounding_box()
        return bool(box) and all(
            stage[start] <= box[start] and box[start] + box[extent] <= stage[start] + stage[extent]
            for start, extent in (("x", "width"), ("y", "height"))
        )

    @contextmanager
    def failing(self, *patterns):
        for pattern in patterns:
            self.page.context.route(pattern, lambda route: route.abort())
        yield
        self.page.context.unroute_all()
