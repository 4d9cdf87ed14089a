// What the sorter's parts share.
package mckeycutter_sorter_pkg;
  localparam int unsigned Lanes = 4;  // Elements in a vector.
  localparam int unsigned BankVectors = 2048;
  // A wipe writes both banks, and then the first words again, since its zeros take four cycles to
  // get through the merger and the network.
  localparam int unsigned SorterWipeCycles = 2 * BankVectors + 4;

  typedef struct packed {
    logic [31:0] key;
    logic [12:0] satellite;
  } element_t;

  typedef logic [11:0] vectors_t;  // A count or an index of vectors, up to 2,048 and a group.
  typedef logic [3:0] pass_t;

  // The vectors in each of a pass's two input groups. Pass 0 only orders single vectors.
  function automatic vectors_t group_of(pass_t pass);
    return pass == '0 ? vectors_t'(1) : vectors_t'(1) << (pass - 1'b1);
  endfunction
endpackage
