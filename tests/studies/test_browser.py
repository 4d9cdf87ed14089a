"""The report in Chromium."""

import shutil

import pytest

from conftest import RELEASES
from pqvp_study.files import Files
from pqvp_study.results import Results
from pqvp_study.store import Store
from test_answer import answer_to
from test_report import BLOCKS, blocks, report_of

pytestmark = pytest.mark.full

LAPTOP, PHONE = 1280, 390
# Otherwise Chromium itself goes online.
OFFLINE = ("background-networking", "component-update", "sync", "quic", "gpu")
REGION = "<a href='x'><b>%{x}&lt;"  # A slash would make it two.
HOSTILE = f"</script>{REGION}"

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
  .filter((one) => one.checkVisibility())
  .filter((one) => [...one.childNodes].some((node) => node.nodeValue?.trim()))
  .map((one) => [parseFloat(getComputedStyle(one).fontSize), one.getScreenCTM?.()])
  .map(([size, scale]) => Math.round(scale ? size * Math.hypot(scale.a, scale.b) : size)))"""
OUT_OF_VIEW = """() => [...document.querySelectorAll("td, td *, th, select, .js-plotly-plot text")]
  .filter((one) => one.checkVisibility() && one.textContent.trim())
  .map((one) => [one.textContent, one.getBoundingClientRect()])
  .filter(([, box]) => box.left < 0 || box.right > innerWidth)"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # Only `scripts/test --full` installs it.

    chromium = shutil.which("chromium")
    assert chromium, "there is no chromium on PATH"
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in OFFLINE]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def view(browser):
    """Opens a report. No page may ask for another file, or write to the console."""
    pages, trouble = [], []

    def opened(results, width=LAPTOP, **options):
        report_of(results)
        address = (results.store.folder / "report.html").as_uri()
        pages.append(page := browser.new_page(viewport={"width": width, "height": 900}, **options))
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(str(what)))
        page.goto(address)
        return page if options else settled(page)

    yield opened
    for page in pages:
        page.close()
    assert not trouble


@pytest.fixture
def study(tmp_path):
    return answer_to(tmp_path, BLOCKS, blocks).results


def settled(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=120_000)
    return page


def section(page, title):
    return page.get_by_role("region", name=title, exact=True)


def column(page, number):
    return page.locator(f"#designs tr:visible td:nth-of-type({number}) > span").all_inner_texts()


def tooltip(page, mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return "".join(page.wait_for_selector(".hovertext").text_content().split())


def test_the_table_sorts_by_number_with_mouse_and_keyboard(view, study):
    page = view(study)
    first = column(page, 1)
    rising = ["100 ms", "200 ms", "400 ms", "1.20 s", "1.20 s", "1.20 s"]
    page.get_by_role("button", name="time").click()
    assert column(page, 1) == rising != first
    page.keyboard.press("Enter")
    assert column(page, 1) == rising[::-1]
    assert page.locator("[aria-sort=descending]").inner_text() == "time"
    bars = section(settled(page), "Speed-ups").locator(".rows > p")
    assert bars.last.inner_text() == "hqc-128-vector, cache.banks=4"
    page.keyboard.press("Space")
    assert column(page, 1) == first


def test_the_filter_applies_to_the_table_the_charts_and_the_runs(view, study):
    page = view(study)
    points = section(page, "Pareto front").locator(".point")
    assert points.count() == 6
    page.get_by_role("searchbox").fill("VECTOR -banks=2")
    assert column(settled(page), 1) == ["400 ms", "100 ms"]
    assert points.count() == section(page, "Area by part").locator(".rows > p").count() == 2
    assert page.locator("#runs tbody tr:visible").count() == 6
    page.get_by_label("Standing").select_option(label="On the front")
    assert column(settled(page), 1) == ["400 ms"] and points.count() == 1
    page.get_by_role("searchbox").fill("no such design")
    assert "No design passes" in section(settled(page), "Pareto front").inner_text()


def test_a_point_tells_its_figures_and_the_reader_picks_the_axes(view, study):
    page = view(study)
    front = section(page, "Pareto front")
    front.locator("select").first.select_option(label="area")
    titles = [front.locator(f".{axis}title").text_content() for axis in "xy"]
    assert titles == ["time (log scale)", "area (log scale)"]
    page.get_by_role("searchbox").fill("vector banks=2")
    told = tooltip(settled(page), front.locator(".point"))
    assert told.startswith("hqc-128-vector,cache.banks=2time:200ms±49.68ms;worstof3:220ms")
    assert told.endswith("area:13mm²onthefrontitscostisinterpolated")


def test_flat_curves_unfold(view, study):
    curves = section(view(study), "Cycles by cache.banks")
    assert "folded away: hqc-128-software" in curves.inner_text()
    lines = curves.locator(".js-plotly-plot").first.locator(".js-line")
    assert lines.count() == 1
    curves.get_by_label("Show flat curves").check()
    assert lines.count() == 2


def test_any_counter_of_a_real_study_can_be_plotted(view, desk):
    desk.run(
        """firmware = "guest.elf"
        sweep.args = ["count 100", "count 300"]
        plot = ["loop.counters.core.stores"]"""
    )
    page = view(Results(Store(desk.folder / "out", Files())))
    picker = section(page, "Any metric or counter")
    for name, is_chosen in (("stores", True), ("loads", False)):
        counts = [row[f"counters.core.{name}"] for row in desk.rows("loop")]
        if not is_chosen:
            picker.locator("select").first.select_option(f"counters.core.{name}")
        assert [text.strip() for text in picker.locator(".textpoint").all_text_contents()] == counts
    picker.locator("select").last.select_option(label="args")
    assert picker.locator(".xtick").all_text_contents() == ["count 100", "count 300"]


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
@pytest.mark.parametrize("regions", [1, 12])
def test_numbers_are_in_view_and_labels_readable(view, tmp_path, width, regions):
    names = [f"a_region_with_a_long_name_{number}" for number in range(regions)]
    goals = ["area_mm2", *(f"{name}.seconds" for name in names)]
    axes = "".join(f"a_block_with_a_long_name.and_a_long_key_{n} = {n}\n" for n in range(8))
    text = f'firmware = "a.elf"\nminimize = {goals}\ncache.banks = [1, 2]\n[[group]]\n[[group]]\n'

    def measure(point):
        work = 123_456_789_012 // point["cache.banks"]
        return {"regions": dict.fromkeys(names, work), "area_mm2": 1.5 * len(point)}

    page = view(answer_to(tmp_path, text + axes, measure).results, width)
    assert page.locator("#designs td:visible").count() >= 4 * len(goals)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(OUT_OF_VIEW) == []
    assert page.evaluate(SMALLEST_TEXT) >= 12


def test_names_stay_text(view, tmp_path):
    text = f"""minimize = ["{REGION}.seconds", "area_mm2"]
        firmware = "a.elf"
        [[group]]
        name = "{HOSTILE}"
        cache.policy = ["{HOSTILE}", "<b>x</b>"]
        [[group]]
        name = "<b>plain</b>" """

    def measure(point):
        size = len(point.get("cache.policy", "_"))
        return {"regions": {REGION: 1000 // size}, "area_mm2": float(size)}

    page = view(answer_to(tmp_path, text, measure).results)
    front = section(page, "Pareto front")
    assert front.locator(".ytitle").text_content().startswith(f"time of {REGION}")
    assert "<b>plain</b>" in "".join(front.locator(".textpoint").all_text_contents())
    assert "<b>x</b>" in page.locator(".xtick").all_text_contents()
    assert HOSTILE.replace(" ", "") in tooltip(page, front.locator(".point").last)
    assert page.locator("b, a:not([href^='#']), .modebar-btn").count() == 0


def test_the_table_needs_no_script(view, study):
    page = view(study, java_script_enabled=False)
    assert column(page, 1)[:3] == ["200 ms", "400 ms", "1.20 s"]
    assert not page.get_by_role("searchbox").count()


def test_thousands_of_runs_can_be_filtered(view, tmp_path):
    text = f'firmware = "a.elf"\ncache.banks = {list(range(1, 71))}\nram.size = {list(range(30))}'

    def measure(point):
        return {
            "work": 7000 // point["cache.banks"] + point["ram.size"],
            "area_mm2": 1.0 * point["cache.banks"],
        }

    page = view(answer_to(tmp_path, text, measure).results)
    assert "The first 48 of 2000 designs" in section(page, "Speed-ups").inner_text()
    page.get_by_role("searchbox").fill("banks=70")
    assert section(settled(page), "Pareto front").locator(".point").count() == 30


def test_released_results_have_charts(view, tmp_path):
    out = shutil.copytree(RELEASES[0] / "results", tmp_path / "out")
    page = view(Results(Store(out, Files())))
    assert section(page, "Cycles by region").locator(".point").count() > 0
