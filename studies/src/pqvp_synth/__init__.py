"""Costs RTL: area, clock period and leakage in standard cells, and LUTs on an FPGA."""
