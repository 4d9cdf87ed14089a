// The CV32E40P, from the PyPI package pythondata-cpu-cv32e40p. See docs/guide/other-cores.md.
--top-module cv32e40p_wrapper -Wno-BLKANDNBLK
$PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/rtl/include/cv32e40p_apu_core_pkg.sv
$PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/rtl/include/cv32e40p_fpu_pkg.sv
$PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/rtl/include/cv32e40p_pkg.sv
// These two files do not have the names of their modules.
$PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/bhv/cv32e40p_sim_clock_gate.sv
$PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/rtl/cv32e40p_register_file_ff.sv
-y $PQVP_CORES/pythondata_cpu_cv32e40p/system_verilog/rtl
other-cores/cv32e40p_wrapper.sv
