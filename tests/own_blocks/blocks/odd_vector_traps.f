-DTRAPS
odd_vector.sv
