import random

import pytest

from pqvp_study.errors import StudyError, suggest
from pqvp_study.study_file import read_study

IMAGES = ["a-reference", "a-best", "b-best"]
SAMPLE = """title = "Größe"
firmware = ["a-reference", "a-best"]
args = ["kat", "--count", 1]
[sweep]
"cache.size" = [16, 0x40]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "study.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_study(path, IMAGES)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_study_is_every_combination_however_it_was_saved(read, encoding, newline):
    study = read(SAMPLE.replace("\n", newline).encode(encoding))
    assert study.title == "Größe"
    assert study.points == [
        {"firmware": name, "args": ("kat", "--count", "1"), "cache.size": size}
        for name in ("a-reference", "a-best")
        for size in (16, 64)
    ]


@pytest.mark.parametrize(
    "spelling",
    [
        '"cache.size" = [1, 2]',
        "[sweep]\ncache.size = [1, 2, 1]",
        "[sweep.cache]\nsize = [1, 2]",
        "[cache]\nsize = [1, 2]",
        "[[group]]\ncache.size = 1\n[[group]]\nset.cache.size = 2",
        "cache.size = [1, 2, 3]\n[[exclude]]\ncache.size = 3",
    ],
)
def test_an_axis_has_several_spellings(read, spelling):
    assert [point["cache.size"] for point in read(f'firmware = "x"\n{spelling}').points] == [1, 2]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("args = \"a 'b c'\"", [("a", "b c")]),
        ('args = ["a", "b c"]', [("a", "b c")]),
        ("args = []", [()]),
        ('args = [["a"], ["b", "c"]]', [("a",), ("b", "c")]),
        ('sweep.args = ["a", "b c"]', [("a",), ("b", "c")]),
    ],
)
def test_arguments_are_an_axis_if_nested_or_swept(read, text, lines):
    assert [point["args"] for point in read(f'firmware = "x"\n{text}').points] == lines


def test_a_pattern_chooses_bundled_images(read):
    points = read('firmware = ["*-best", "a-*"]').points
    assert [point["firmware"] for point in points] == ["a-best", "b-best", "a-reference"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("platfrom = 'pqc'", "did you mean 'platform'"),
        ("[swep]\nengine = ['interpret']", "did you mean 'sweep'"),
        ("[sweep]\nlines = [1]", "BLOCK.KEY"),
        ("[sweep]\ntitle = 'x'", "misplaced"),
        ("platform = []", "platform has no values"),
        ("platform = 3", "platform must be text"),
        ("platform = 'a'\nsweep.platform = ['b']", "given twice"),
        ("timeout = 0", "positive number of seconds"),
        ("max_cycles = 1.5", "whole number"),
        ("check_leaks = 'yes'", "true or false"),
        ("tyrca.implementation = 'RTL!'", "cannot be 'RTL!'"),
        ("cache.seed = 2026-01-01", "cannot be"),
        ('args = "\'"', "No closing quotation"),
        ("format = 2", "reads format 1"),
        ("format = '1'", "a number without quotes"),
        ("a b", "line 2"),
        ("[expect]\nx = 'abc'", "64 hex digits"),
        (f"[expect]\ny = '{'a' * 64}'", "matches no firmware"),
        ("[[exclude]]\nplatform = 'bare'", "matches no run"),
        ("[[exclude]]\nfirmware = 'x'", "no run is left"),
        ("[[group]]\nfirmware = 'z*'", "no bundled image matches"),
        ("\n".join(f"a.k{n} = [0, 1]" for n in range(60)), "the limit is 100,000"),
        pytest.param("#" * (5 << 20), "limit of 4 MiB", id="huge"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(StudyError, match=r"study\.toml: ") as caught:
        read(f'firmware = "x"\n{text}')
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("seed = 0", [0]),
        ('seed = "3..5"', [3, 4, 5]),
        ('sweep.seed = [9, "1 .. 2", "2..3"]', [9, 1, 2, 3]),
        ('seed = "1..5"\n[[exclude]]\nseed = "2..4"', [1, 5]),
    ],
)
def test_seeds_are_numbers_or_ranges(read, text, seeds):
    assert read(f'verify = "b"\n{text}').points == [{"verify": "b", "seed": n} for n in seeds]


def test_a_block_keeps_its_own_seed_whatever_its_name(read):
    assert read('firmware = "x"\nnet.seed = 2').points == [{"firmware": "x", "net.seed": 2}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("verify = 'a,b'", "or a list such as"),
        ("verify = ''", "must be BLOCK or BLOCK=RTL"),
        ("verify = 'a='", "must be BLOCK or BLOCK=RTL"),
        ("verify = 'a'\nfirmware = 'x'", "not both"),
        ("verify = 'a'\nargs = 'kat'", "args does not apply to a run with verify"),
        ("verify = 'a'\na.implementation = 'rtl'", "does not apply to a run with verify"),
        ("firmware = 'x'\nseed = 1", "seed does not apply to a run with firmware"),
        ("verify = 'a'\nseeds = 1", "did you mean 'seed'"),
        ("verify = 'a'\nseed = '5..1'", "rising range"),
        ("verify = 'a'\nseed = '1-5'", 'such as "1..100"'),
        ("verify = 'a'\nseed = true", "whole number"),
        ("verify = 'a'\nseed = '4294967295..4294967296'", "from 0 to 4,294,967,295"),
        ("verify = 'a'\nseed = '0..4000000000'", "limit of 100,000"),
        ("verify = ['a', 'b']\nseed = '1..50001'", "limit is 100,000"),
        ("verify = 'a'\nsteps = 0", "from 1 to"),
        ("verify = 'a'\nsteps = '5'", "without quotes"),
        (f"verify = 'a'\n[expect]\n'*' = '{'a' * 64}'", "matches no firmware"),
    ],
)
def test_a_mistake_in_verifying_is_named(read, text, message):
    with pytest.raises(StudyError, match=r"study\.toml: ") as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", b"# firmware = 'x'\n"])
def test_an_empty_file_is_called_so(read, content):
    with pytest.raises(StudyError, match=r"study\.toml: it is empty; .* firmware ="):
        read(content)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("pcq", "pqc"),
        ("SWEEP", "sweep"),
        ("time", "timeout"),
        ("hqc-128-refrence", "hqc-128-reference"),
        ("seed", None),
        ("output", None),
        ("hqc-128", None),
        ("kyber-512-reference", None),
        ("", None),
    ],
)
def test_a_name_is_suggested_only_if_it_is_near(word, meant):
    known = ["pqc", "sweep", "timeout", "inputs", "hqc-128-reference", "hqc-128-best"]
    assert suggest(word, known, "no") == (f"did you mean {meant!r}?" if meant else "no")


def test_any_table_is_read_or_refused(read):
    dice = random.Random(1)
    keys = "firmware args inputs timeout title regions expect group exclude sweep set a.b format"
    keys = [*keys.split(), "max_cycles", "stalls", "rtl", "a.implementation", "sweep.args"]

    def value(depth=0):
        if depth > 2 or dice.random() < 0.5:
            return dice.choice(["1", "-1", "nan", "true", "''", "'*'", "'x'", "07:32:00"])
        if dice.random() < 0.5:
            return f"[{', '.join(value(depth + 1) for _ in range(dice.randrange(3)))}]"
        return f"{{{dice.choice(keys)} = {value(depth + 1)}}}"

    outcomes = set()
    for _ in range(3000):
        table = {"firmware": "'x'", dice.choice(keys): value(), dice.choice(keys): value()}
        try:
            outcomes.add(bool(read("\n".join(map(" = ".join, table.items()))).points))
        except StudyError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
