"""The names of the figures that a study can rank, limit and plot, and their units."""

import math
import re
from dataclasses import dataclass

from pqvp_study.errors import StudyError, nearest, suggest

TOTAL = ""  # In place of a region: all of a run's work. See `figures.regions_of_total`.

_UNITS = {
    "seconds": "s",
    "energy_j": "J",
    "area_mm2": "mm²",
    "speedup": "×",
    "net_cycles": "cycles",
    "power_w": "W",
    "max_clock_hz": "Hz",
    "instructions": "",
    "calls": "",
    "last_cycles": "cycles",
    "code_bytes": "B",
    **{f"memory.{kind}_bytes": "B" for kind in ("ram", "static", "stack", "heap", "touched")},
}
OF_BLOCKS = ("energy_j", "area_mm2", "max_clock_hz")
_TITLES = {
    "seconds": "time",
    "energy_j": "energy",
    "area_mm2": "area",
    "speedup": "speed-up",
    "net_cycles": "cycles",
    "power_w": "power",
    "max_clock_hz": "highest clock",
    "code_bytes": "code",
    "memory.ram_bytes": "RAM",
}
_NAME = re.compile(
    rf"(?:(?P<region>.+?)\.)??(?P<name>cycles|{'|'.join(map(re.escape, _UNITS))}"
    rf"|counters\.\w+\.\w+|blocks\.\w+\.(?:{'|'.join(OF_BLOCKS)}))"
)

_PREFIXES = {"p": 1e-12, "n": 1e-9, "µ": 1e-6, "m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9}
_BYTES = {"B": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


@dataclass(frozen=True)
class Metric:
    name: str  # Such as `seconds` or `counters.cache.refills`.
    region: str = TOTAL

    def __str__(self) -> str:
        return f"{self.region}.{self.name}" if self.region else self.name

    @property
    def unit(self) -> str:
        """Empty for a count."""
        return _UNITS.get(re.sub(r"^blocks\.\w+\.", "", self.name), "")

    @property
    def title(self) -> str:
        """For a heading or a sentence, such as "time of decaps"."""
        block, _, name = self.name.removeprefix("blocks.").partition(".")
        is_of_block = self.name.startswith("blocks.")
        title = f"{block} {_TITLES[name]}" if is_of_block else _TITLES.get(self.name, self.name)
        return f"{title} of {self.region}" if self.region else title

    def text(self, value: float) -> str:
        """The value to three digits with its unit, such as "29.2 ms"."""
        unit = self.unit
        scales: dict[str, float] = {unit: 1}
        if unit == "B":
            scales = dict(_BYTES)
        elif unit in ("s", "J", "W", "Hz"):
            scales = {prefix + unit: scale for prefix, scale in _PREFIXES.items()}
            scales = {name: scale for name, scale in scales.items() if unit == "Hz" or scale <= 1}
        fitting = [name for name, scale in scales.items() if scale * 0.9995 <= abs(value)]
        shown = fitting[-1] if fitting else unit
        value /= scales[shown]
        is_whole = abs(value) >= 99.95 or (shown in ("", "cycles", "B") and value == int(value))
        if unit == "Hz" and is_whole:
            value = math.floor(round(value, 6))  # A highest clock, rounded up, would be too fast.
        number = f"{value:,.0f}" if is_whole else f"{value:#.3g}"
        return f"{number}{'' if unit == '×' else ' '}{shown}".rstrip()

    def value_of(self, written: object) -> float:
        """Reads a number in the metric's own unit, or text with a unit, such as "20 ms"."""
        scales = self._scales()
        value = math.nan
        if isinstance(written, int | float) and not isinstance(written, bool):
            value = float(written) if abs(written) < 1e300 else math.nan
        elif isinstance(written, str):
            parts = re.fullmatch(r"\s*(\d{1,30}(?:\.\d{1,30})?)\s*(\S*)\s*", written)
            if parts and parts[2] in scales:
                # Rounding makes "9 ms" the same number as 0.009.
                value = float(f"{float(parts[1]) * scales[parts[2]]:.15g}")
        if not math.isfinite(value):
            units = ", ".join(unit for unit in scales if unit)
            wanted = f"a number, or text with a number and one of {units}"
            raise StudyError(f"a limit on {self} must be {wanted}, not {written!r:.60}")
        return value

    def _scales(self) -> dict[str, float]:
        unit = self.unit
        if unit == "B":
            return {"": 1, **_BYTES}
        if unit == "mm²":
            return {"": 1, "mm2": 1, "mm²": 1, "um2": 1e-6, "µm²": 1e-6}
        if unit == "×":
            return {"": 1, "x": 1, "×": 1}
        if unit in ("", "cycles"):
            return {prefix: scale for prefix, scale in _PREFIXES.items() if scale >= 1}
        prefixes = _PREFIXES | {"u": 1e-6}
        return {"": 1} | {prefix + unit: scale for prefix, scale in prefixes.items()}


def metric_of(text: str) -> Metric:
    """Reads METRIC or REGION.METRIC."""
    if not (parts := _NAME.fullmatch(text)):
        raise StudyError(f"there is no metric {text!r:.80}; {_advice(text)}")
    name = "net_cycles" if parts["name"] == "cycles" else parts["name"]
    return Metric(name, parts["region"] or TOTAL)


def in_order(names: set[str]) -> list[str]:
    """The main metrics first."""
    return [*(name for name in _UNITS if name in names), *sorted(names - _UNITS.keys())]


def _advice(text: str) -> str:
    known = {name: name for name in _UNITS} | {"cycles": "cycles"}
    known |= {name.removeprefix("memory."): name for name in _UNITS}
    known |= {title.lower(): name for name, title in _TITLES.items()}
    words = text.split(".")
    for start in range(min(len(words), 8)):
        if name := nearest(".".join(words[start:]), known):
            return f"did you mean {'.'.join([*words[:start], known[name]])!r}?"
    others = f"counters.BLOCK.NAME, or blocks.BLOCK. and one of {', '.join(OF_BLOCKS)}"
    return suggest(text, _UNITS, f"choose from {', '.join(_UNITS)}, {others}")
