// PicoRV32, from the PyPI package pythondata-cpu-picorv32. See docs/guide/other-cores.md.
--top-module picorv32_wrapper -DRISCV_FORMAL
$PQVP_CORES/pythondata_cpu_picorv32/verilog/picorv32.v
other-cores/picorv32_wrapper.sv
