"""Runs firmware on the pqvp virtual platform, whole or under a script's control.

See docs/guide/python.md.
"""

from pqvp.errors import EarlyExit, Error, Fault, Findings, InputError, Mismatch, Timeout
from pqvp.machine import Machine, Symbol
from pqvp.options import Options
from pqvp.registers import Registers
from pqvp.result import Result, Stats
from pqvp.runs import run
from pqvp.uart import Uart

__all__ = [
    "EarlyExit",
    "Error",
    "Fault",
    "Findings",
    "InputError",
    "Machine",
    "Mismatch",
    "Options",
    "Registers",
    "Result",
    "Stats",
    "Symbol",
    "Timeout",
    "Uart",
    "run",
]
