// Ibex, from the PyPI package pythondata-cpu-ibex. See docs/guide/other-cores.md.
--top-module ibex_wrapper -DRVFI -DSYNTHESIS
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/dv/uvm/core_ibex/common/prim/prim_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_ram_1p_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_secded_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_util_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_mubi_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_cipher_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl/prim_count_pkg.sv
$PQVP_CORES/pythondata_cpu_ibex/system_verilog/rtl/ibex_pkg.sv
-y $PQVP_CORES/pythondata_cpu_ibex/system_verilog/rtl
-y $PQVP_CORES/pythondata_cpu_ibex/system_verilog/dv/uvm/core_ibex/common/prim
-y $PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim/rtl
-y $PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/ip/prim_generic/rtl
-y $PQVP_CORES/pythondata_cpu_ibex/system_verilog/vendor/lowrisc_ip/dv/sv/dv_utils
other-cores/ibex_wrapper.sv
