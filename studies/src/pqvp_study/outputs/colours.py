"""Gives each thing one colour, which it keeps in every chart."""

import colorsys
from collections.abc import Sequence
from pathlib import PurePath

from pqvp_study.designs import Design

REST = "(the rest)"

# Designs and parts are strong, and regions pale, so that none is taken for the other.
STRONG = (
    *("#2b6cb0", "#e8870e", "#1f9d6b", "#c9372c", "#8a63c7", "#3fa9e0", "#8c5a3c", "#dd5fa8"),
    *("#9fa312", "#12606b", "#d9a900", "#3b2f8f", "#8e1f55", "#4f7016", "#10b5b0", "#4a5568"),
)
PALE = (
    *("#8db4dc", "#f6c177", "#8fd1ae", "#ee9a90", "#bba6e3", "#e6dc78", "#7fd3dc", "#cfa98b"),
    *("#f3b3d6", "#b5cc7a", "#8f9be0", "#ffd9b3", "#6fb5a8", "#d48fb0", "#c2e3f7", "#b8a860"),
)
_GREY = "#d5d8dc"
_GOLDEN_TURN = 0.381966  # Steps of this much around the colour wheel never meet.


class Colours(dict[str, str]):
    """By name. A new name gets the next of the palette, and past its end, a new hue."""

    def __init__(self, palette: Sequence[str]) -> None:
        self._palette = palette

    def __missing__(self, name: str) -> str:
        if name == REST:
            return _GREY
        if (count := len(set(self.values()))) < len(self._palette):
            return self.setdefault(name, self._palette[count])
        model = bytes.fromhex(self._palette[count % len(self._palette)][1:])
        _, lightness, saturation = colorsys.rgb_to_hls(*(level / 255 for level in model))
        shares = colorsys.hls_to_rgb(count * _GOLDEN_TURN % 1, lightness, saturation)
        return self.setdefault(name, "#" + bytes(round(255 * share) for share in shares).hex())


def family_of(design: Design) -> str:
    """What a design is coloured by: its group, or its back end in any scheme, or its firmware."""
    back_end = PurePath(design.firmware).name[len(design.scheme) + 1 :]
    return design.group or (back_end if design.scheme else design.firmware)
