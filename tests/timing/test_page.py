"""The page, in headless Chromium, driven over its debugging pipe."""

import itertools
import json
import shutil
import subprocess

import pytest

from ascendc_emu.timing.page import write_page
from ascendc_emu.timing.profile import Profile
from ascendc_emu.timing.statistics import Statistics
from ascendc_emu.timing.timeline import COMPUTE, Timeline, Work
from tests.timing.support import EXP_LINE, PIPELINE, pipeline


class Browser:
    def __init__(self, process):
        self._process, self._numbers, self._received, self._session = process, itertools.count(1), b"", {}
        self.errors = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Page.enable")
        self.call("Runtime.enable")

    def _until(self, wanted):
        while True:
            while b"\0" not in self._received:
                more = self._process.stdout.read1()
                assert more, "the browser has ended"
                self._received += more
            text, self._received = self._received.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message)
            if wanted(message):
                return message

    def call(self, method, **params):
        number = next(self._numbers)
        self._process.stdin.write(
            json.dumps({"id": number, "method": method, "params": params, **self._session}).encode() + b"\0"
        )
        self._process.stdin.flush()
        return self._until(lambda message: message.get("id") == number)["result"]

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, path):
        """Gives the number of tasks that the page has loaded."""
        self.call("Page.navigate", url=path.as_uri())
        self._until(lambda message: message.get("method") == "Page.loadEventFired")
        return int(self.value("ready.then(() => document.body.dataset.tasks)"))

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--window-size=1400,900"]
    flags += ["--remote-debugging-pipe", f"--user-data-dir={tmp_path_factory.mktemp('browser')}"]
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


def test_the_page_links_the_timeline_to_the_source(browser, tmp_path):
    result = pipeline(tmp_path, 1, blocks=2)
    assert browser.open(tmp_path / "profile/index.html") == len(result.slices)
    assert browser.value("document.title") == "Timing estimate: pipeline"
    assert browser.value("document.images.length + performance.getEntriesByType('resource').length") == 0
    shown = browser.value("[...byId('source').children].map((line) => line.textContent)")
    assert "\n".join(shown).strip() == PIPELINE.strip()

    first = next(each for each in result.slices if each["name"] == "Exp" and each["core"] == "AIV0")
    x, y = browser.value(f"""{{
        const box = canvas.getBoundingClientRect(), row = lanes.findIndex((lane) => lane.name === "AIV0 V");
        [box.left + xOf({first["ts"] + first["dur"] / 2} * data.clock), box.top + yOf(row) + ROW / 2]
    }}""")
    browser.click(x, y)
    assert browser.value("document.querySelector('.chosen').dataset.line") == str(EXP_LINE)
    assert browser.value("byId('detail').textContent").startswith("Exp on AIV0 V")

    before = browser.value("[+canvas.dataset.span, canvas.toDataURL()]")
    after = browser.value("byId('zoom-in').click(); [+canvas.dataset.span, canvas.toDataURL()]")
    assert after[0] == before[0] / 4 and after[1] != before[1]
    assert not browser.errors


def test_a_million_tasks_give_a_small_page_that_opens(browser, tmp_path):
    timeline = Timeline(1800)
    lane, works = timeline.lane("AIV0", "PIPE-V"), [timeline.define(Work("Add", COMPUTE, n)) for n in range(1, 11)]
    for work in works * 100_000:
        timeline.add(lane, work)
    timeline.run()
    write_page(tmp_path / "index.html", Profile(Statistics(timeline), "long"))
    assert (tmp_path / "index.html").stat().st_size < 2_000_000
    assert browser.open(tmp_path / "index.html") == 1_000_000
    assert browser.value("starts.at(-1) + durations.at(-1)") == 55 * 100_000
    assert not browser.errors
