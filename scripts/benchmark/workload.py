"""Makes a program and a platform of any size, for the section on scaling."""

from dataclasses import dataclass
from pathlib import Path

from benchmark.timing import output_of

PASSES = 4
FUNCTIONS_IN_A_FILE = 25
INSTANCE_TYPES = ['"memory"\nsize = "4 KiB"', '"uart"', '"trng"', '"mckeycutter"']

# With the return, a function has 50 instructions.
BODY = """.rept 12
lw a1, 0(sp)
add a0, a0, a1
xori a1, a0, 5
sw a1, 4(sp)
.endr
addi a0, a0, 1
"""


@dataclass(frozen=True)
class Size:
    functions: int  # Those that run.
    symbols: int  # Further functions, which never run.
    regions: int
    instances: int  # Those added to `pqc`.


def _function(name: str, body: str = "") -> str:
    return f".globl {name}\n.type {name}, @function\n{name}:\n{body}ret\n.size {name}, . - {name}\n"


def _main(size: Size) -> str:
    calls = "".join(f"call hot{i}\n" for i in range(size.functions))
    names = "".join(f'.asciz "r{i:06}"\n' for i in range(size.regions))
    # The checker of leaks gets a secret to follow, and the finisher ends the run.
    body = f"""la sp, data
li a0, 4
slt x0, sp, a0
li s0, {PASSES}
1: {calls}
la s1, names
la s2, names_end
2: slti x0, s1, 1
addi s1, s1, 8
slti x0, x0, 2
bne s1, s2, 2b
addi s0, s0, -1
bnez s0, 1b
li a0, 0x100000
li a1, 0x5555
sw a1, 0(a0)
"""
    return f"{_function('_start', body)}.data\ndata: .space 8\nnames: {names}names_end:\n"


def write_program(size: Size, folder: Path) -> Path:
    texts = [_main(size), "".join(_function(f"cold{i}") for i in range(size.symbols))]
    for first in range(0, size.functions, FUNCTIONS_IN_A_FILE):
        numbers = range(first, min(first + FUNCTIONS_IN_A_FILE, size.functions))
        texts.append("".join(_function(f"hot{i}", BODY) for i in numbers))
    sources = [folder / f"{i}.s" for i in range(len(texts))]
    for source, text in zip(sources, texts, strict=True):
        source.write_text(text)
    elf = folder / "program.elf"
    options = ["-march=rv32im", "-mabi=ilp32", "-mno-relax", "-g", "-nostdlib"]
    output_of(["riscv64-unknown-elf-gcc", *options, "-Wl,-Ttext=0x80000000", *sources, "-o", elf])
    return elf


def write_platform(size: Size, folder: Path) -> Path:
    tables = (
        f"[extra{i}]\ntype = {INSTANCE_TYPES[i % len(INSTANCE_TYPES)]}\n"
        f"address = {0x6000_0000 + (i << 16):#x}\n"
        for i in range(size.instances)
    )
    path = folder / "platform.toml"
    # Code is translated at once, since a trace or lockstep would take too long for many passes.
    path.write_text('base = "pqc"\n[simulation]\ntranslate_after = 1\n' + "".join(tables))
    return path
