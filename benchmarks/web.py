"""The workbench's speed, over the loopback address."""

import random
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx
from playwright.sync_api import Page, sync_playwright

import quartum
from benchmarks.report import Table
from benchmarks.scoring import read_rows
from benchmarks.timing import QUARTUM
from quartum.formats.table_text import new_text

CLIENTS, REQUESTS = 20, 200
CORRECTIONS = 7
GAPS = 0.25
PREFIXES = [one + other for one in ("", "re", "des", "pre", "co") for other in ("", "sobre", "entre", "sub", "auto")]
# Both run in the page, so that the time of driving the browser is not counted.
TIME_CORRECTION = """async (whole) => {
  const { bench } = await import("./table/bench.js");
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const when = (test) => new Promise((resolve) => bench.addEventListener("change", () => test() && resolve()));
  const [tab, { results }, { word }] = [document.getElementById("table-tab"), bench.table, bench.chosen];
  const guessesOf = (key) => bench.columns.map((column) => results.guess(key, column)).find(Boolean);
  const neighbour = bench.table.wordsInView().find((other) => other !== word && guessesOf(other));
  const [before, start] = [guessesOf(neighbour), performance.now()];
  const since = () => performance.now() - start;
  const guessed = when(() => guessesOf(neighbour) !== before).then(painted).then(since);
  document.querySelector("#verdict .primary").click();
  const done = new Promise((resolve) => {
    new MutationObserver(() => tab.dataset.busy === "false" && resolve()).observe(tab, { attributes: true });
  });
  const times = [await painted().then(since), await guessed];
  return whole ? [...times, await done.then(painted).then(since)] : times;
}"""
TIME_FRAMES = """async () => {
  const [grid, times] = [document.getElementById("grid"), []];
  for (let frame = 0; frame < 200; frame++) {
    grid.scrollBy(20, 100);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
}"""


@contextmanager
def serving() -> Iterator[str]:
    command = [*QUARTUM, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def equations(data: Path, count: int) -> list[dict[str, str]]:
    return [dict(zip("abc", row, strict=False)) for row in random.Random(0).sample(read_rows(data, "natural"), count)]


def spanish_table(data: Path, words: int, cells: int) -> bytes:
    """Past the file's 200 verbs, the same ones come again with a prefix."""
    paradigms: dict[str, dict[str, str]] = defaultdict(dict)
    path = data / "inflection/conll2017-task2/spanish-train-high.tsv"
    for lemma, features, form in quartum.Table.read(path).entries:
        paradigms[lemma][features] = form
    rng = random.Random(0)
    names = rng.sample(sorted(max(paradigms.values(), key=len)), cells)

    def prefixed(prefix: str, text: str) -> str:
        particles, space, verb = text.rpartition(" ")
        return text and particles + space + prefix + verb

    rows = [
        [prefixed(prefix, lemma), *(prefixed(prefix, forms.get(name, "")) * (rng.random() > GAPS) for name in names)]
        for prefix in PREFIXES
        for lemma, forms in paradigms.items()
    ]
    return new_text([["lemma", *names], *rows[:words]], ",")


@contextmanager
def showing(address: str, table: bytes) -> Iterator[tuple[Page, list[float]]]:
    """The page with the table open, and the seconds until it showed cells, the first guesses, and everything."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1360, "height": 820})
        page.goto(f"{address}#table")
        page.wait_for_selector("[data-busy=false]")
        start, seconds = time.perf_counter(), []
        page.set_input_files("#file", {"name": "table.csv", "mimeType": "text/csv", "buffer": table})
        for shown in ("#cell-0-0", "#tallies .sure", "[data-busy=false]"):
            page.wait_for_selector(shown, timeout=900_000)
            seconds.append(time.perf_counter() - start)
        yield page, seconds


def correct(page: Page, times: int, *, whole: bool = True) -> str:
    """The median times from accepting a guess until it shows, until the guesses in view follow, and until all do."""
    milliseconds = []
    for _ in range(times):
        page.click("#tallies .sure")
        milliseconds.append(page.evaluate(TIME_CORRECTION, whole))
        assert page.locator("#table-error").is_hidden()
    return ", ".join(f"{median(stage):,.0f} ms" for stage in zip(*milliseconds, strict=True))


def round_trip(address: str, data: Path) -> Table:
    times = []
    with httpx.Client(base_url=address, trust_env=False) as client:
        for equation in equations(data, 500):
            start = time.perf_counter()
            client.get("api/solve", params=equation).raise_for_status().json()
            times.append(1000 * (time.perf_counter() - start))
    yield (
        "A solve round trip, median and 95th percentile",
        f"{median(times):.1f} ms, {quantiles(times, n=20)[-1]:.1f} ms",
    )


def load(address: str, data: Path) -> Table:
    asked = equations(data, REQUESTS)
    methods = ("form", "lepage", "network", "vectors")

    def answers(_: int) -> list[tuple[int, bytes]]:
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            sent = (client.get("api/solve", params=one | {"method": methods[at % 4]}) for at, one in enumerate(asked))
            return [(response.status_code, response.content) for response in sent]

    alone, start = answers(0), time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        together = list(pool.map(answers, range(CLIENTS)))
    rate = CLIENTS * REQUESTS / (time.perf_counter() - start)
    errors = sum(got != want or got[0] != 200 for one in together for got, want in zip(one, alone, strict=True))
    yield f"{CLIENTS} clients with {REQUESTS} requests each", f"{errors} errors, {rate:.0f} requests a second"


def correction(address: str, data: Path) -> Table:
    for cells in (10, 50):
        with showing(address, spanish_table(data, 200, cells)) as (page, _):
            yield f"200 words by {cells} cells: an edit, its guesses, its suspects", correct(page, CORRECTIONS)


def requests(data: Path) -> Table:
    yield "Requests", "Result"
    with serving() as address:
        yield from round_trip(address, data)
        yield from load(address, data)


def tables(data: Path) -> Table:
    yield "Tables in Chromium", "Result"
    with serving() as address:
        yield from correction(address, data)


def big_table(data: Path) -> Table:
    yield "5,000 words by 40 cells in Chromium", "Result"
    with serving() as address, showing(address, spanish_table(data, 5000, 40)) as (page, seconds):
        yield (
            "Opening: the cells, the guesses in view, all guesses and suspects",
            ", ".join(f"{one:.1f} s" for one in seconds),
        )
        metrics = page.context.new_cdp_session(page)
        metrics.send("Performance.enable", {"timeDomain": "threadTicks"})
        frames = page.evaluate(TIME_FRAMES)
        spent = {one["name"]: one["value"] for one in metrics.send("Performance.getMetrics")["metrics"]}
        yield "CPU time of the page's thread for a frame", f"{1000 * spent['TaskDuration'] / len(frames):.1f} ms"
        yield (
            "A frame while scrolling, median and 95th percentile",
            f"{median(frames):.1f} ms, {quantiles(frames, n=20)[-1]:.1f} ms",
        )
        yield "An edit, and the guesses in view", correct(page, 5, whole=False)


PARTS = (requests, tables, big_table)
