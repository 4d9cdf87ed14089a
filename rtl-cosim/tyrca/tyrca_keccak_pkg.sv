// One round of Keccak-f[1600], from FIPS 202 section 3. It is a function and not a module so that
// a simulator evaluates it only in the cycles that use it.
package tyrca_keccak_pkg;

  parameter int unsigned Rounds = 24;

  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] lanes_t;  // Lane (x, y) has the index x + 5y.

  // The shift register of algorithm 5, which yields seven bits of iota's constant each round.
  typedef logic [7:0] lfsr_t;
  parameter lfsr_t LfsrSeed = 8'h01;

  // The rotations of rho, from Table 2 of FIPS 202, modulo the lane size.
  parameter int unsigned RhoOffsets[25] = '{
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14
  };

  function automatic lfsr_t lfsr_step(lfsr_t lfsr);
    return (lfsr << 1) ^ (8'h71 & {8{lfsr[7]}});
  endfunction

  function automatic lfsr_t lfsr_after_round(lfsr_t lfsr);
    for (int j = 0; j < 7; j++) lfsr = lfsr_step(lfsr);
    return lfsr;
  endfunction

  function automatic lane_t round_constant(lfsr_t lfsr);
    lane_t constant;
    constant = '0;
    for (int j = 0; j < 7; j++) begin
      constant[2**j-1] = lfsr[0];
      lfsr = lfsr_step(lfsr);
    end
    return constant;
  endfunction

  function automatic lane_t rotate_left(lane_t lane, int unsigned amount);
    return (lane << amount) | (lane >> ((64 - amount) % 64));
  endfunction

  function automatic lanes_t keccak_round(lanes_t lanes, lane_t iota);
    lane_t parity[5];
    lane_t theta;
    lane_t moved[25];

    for (int x = 0; x < 5; x++) begin
      parity[x] = lanes[x] ^ lanes[x+5] ^ lanes[x+10] ^ lanes[x+15] ^ lanes[x+20];
    end
    // Theta, rho and pi.
    for (int x = 0; x < 5; x++) begin
      theta = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);
      for (int y = 0; y < 5; y++) begin
        moved[y+5*((2*x+3*y)%5)] = rotate_left(lanes[x+5*y] ^ theta, RhoOffsets[x+5*y]);
      end
    end
    // Chi.
    for (int y = 0; y < 25; y += 5) begin
      for (int x = 0; x < 5; x++) begin
        lanes[x+y] = moved[x+y] ^ (~moved[(x+1)%5+y] & moved[(x+2)%5+y]);
      end
    end
    lanes[0] ^= iota;
    return lanes;
  endfunction

endpackage
