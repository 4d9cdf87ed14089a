import json
from html.parser import HTMLParser
from xml.etree import ElementTree

MARKUP = '<img src=x onerror=alert(1)>&"'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.texts = []
        self.scripts = []
        self.data = None  # What the charts show.
        self._is_code = False
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._is_code = tag in ("script", "style")

    def handle_endtag(self, tag):
        self._is_code = False

    def handle_data(self, data):
        if not self._is_code:
            self.texts.append(data)
        elif self.tags[-1] == ("script", {"id": "data", "type": "application/json"}):
            self.data = json.loads(data)
        elif self.tags[-1][0] == "script":
            self.scripts.append(data)

    @property
    def text(self):
        return " ".join("".join(self.texts).split())

    def pictures(self):
        return [attributes for tag, attributes in self.tags if tag == "img"]


def texts_in(svg):
    return [text.strip() for text in ElementTree.fromstring(svg).itertext()]


def test_names_from_firmware_and_users_stay_text(desk):
    ended = desk.run(
        """title = "<script>alert(3)</script>"
        firmware = "guest.elf"
        sweep.args = ["names 0", "names 00", "names 1", "@SUM <b>"]""",
        status=1,
    )
    assert "\x1b" not in ended.stderr
    out = desk.folder / "out"

    regions = {row["region"] for row in desk.rows()}
    assert regions == {"(whole run)", "'=1+1", MARKUP, "_$\\frac$,\\x1b[2J"}
    assert "'@SUM '<b>'" in desk.statuses()

    page = Page(out / "report.html")
    assert not {"img", "b"} & {tag for tag, _ in page.tags}
    assert len(page.scripts) == 3 and not any("alert(2)" in script for script in page.scripts)
    assert "<script>alert(3)</script>" in page.texts
    assert "</pre><script>alert(2)" in "".join(page.texts)
    names = {"=1+1", MARKUP, "_$\\frac$,\\x1b[2J"}
    assert names <= set(texts_in((out / "plots/regions-0.svg").read_text()))
    assert names == {part["label"] for part in page.data["breakdowns"][0]["parts"]}

    suite = ElementTree.parse(out / "junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("4", "1", "0")
    (failed,) = suite.findall("testcase[failure]")
    assert failed.get("name") == "args=names 1"


def test_the_report_has_curves_speed_ups_breakdowns_and_commands(desk):
    study = 'firmware = ["hqc-128-reference", "hqc-128-software", "hqc-128-best"]\n'
    desk.run(study + "cache.lines_per_partition = [16, 1024]")
    page = Page(desk.folder / "out/report.html")
    plots = {path.name: path.read_text() for path in (desk.folder / "out/plots").iterdir()}
    assert {"sweep-cache.lines_per_partition.svg", "speed-ups.svg", "regions-0.svg"} < set(plots)
    assert [sweep["axis"] for sweep in page.data["sweeps"]] == ["cache.lines_per_partition"]
    breakdowns = [name for name in plots if name.startswith(("regions", "energy", "area"))]
    assert page.data["speedups"] and len(page.data["breakdowns"]) == len(breakdowns)
    assert "pqvp run hqc-128-best --set cache.lines_per_partition=16" in page.texts
    links = [attributes.get("href", "#") for _, attributes in page.tags]
    assert all(link.startswith(("#", "data:")) for link in links)

    def work(image):
        regions = desk.stats(image)["regions"]
        generator = sum(regions[f"{top}/randombytes"]["cycles"] for top in ("keypair", "encaps"))
        return sum(regions[top]["cycles"] for top in ("keypair", "encaps", "decaps")) - generator

    best = work("hqc-128-best")
    assert f"{work('hqc-128-software') / best:.2f}×" in page.texts
    assert f"{work('hqc-128-reference') / best:.0f}×" in texts_in(plots["speed-ups.svg"])

    desk.run(study)
    assert not list((desk.folder / "out/plots").glob("sweep-*"))
