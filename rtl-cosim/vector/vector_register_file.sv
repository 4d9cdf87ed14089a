// The 32 registers, as 16 banks of one byte. The datapath's ports take a whole row. The load-store
// unit's port takes four bytes in a row from any place, which may lie in two registers.
module vector_register_file
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       read_i,
  input  register_t  vs1_i,
  input  register_t  vs2_i,
  input  register_t  vd_i,
  output row_t       vs1_o,
  output row_t       vs2_o,
  output row_t       vd_o,
  output row_t       v0_o,

  input  flags_t     write_bytes_i,  // The bytes of vd to write.
  input  row_t       write_data_i,

  input  logic       store_i,
  input  place_t     store_place_i,
  output word_t      store_data_o,

  input  logic [3:0] load_bytes_i,
  input  place_t     load_place_i,
  input  word_t      load_data_i
);

  function automatic word_t bits_of_bytes(logic [3:0] bytes);
    return {{8{bytes[3]}}, {8{bytes[2]}}, {8{bytes[1]}}, {8{bytes[0]}}};
  endfunction

  function automatic word_t merge(word_t old, word_t data, logic [3:0] bytes);
    return old ^ ((old ^ data) & bits_of_bytes(bytes));
  endfunction

  logic [Vlen-1:0] registers_q[32];

  assign v0_o = registers_q[0];

  always_comb begin
    vs1_o = '0;
    vs2_o = '0;
    vd_o  = '0;
    if (read_i) begin
      vs1_o = registers_q[vs1_i];
      vs2_o = registers_q[vs2_i];
      vd_o  = registers_q[vd_i];
    end
  end

  // The two words that the four bytes may touch.
  logic [6:0] store_low, store_high;

  assign store_low  = store_place_i[8:2];
  assign store_high = store_low + 1'b1;

  always_comb begin
    store_data_o = '0;
    if (store_i) begin
      store_data_o = word_t'({registers_q[store_high[6:2]][32*store_high[1:0]+:32],
                              registers_q[store_low[6:2]][32*store_low[1:0]+:32]}
                             >> {store_place_i[1:0], 3'b000});
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      registers_q <= '{default: '0};
    end else if (write_bytes_i != '0) begin
      automatic row_t row;
      for (int i = 0; i < Lanes; i++) begin
        row[i] = merge(vd_o[i], write_data_i[i], write_bytes_i[4*i+:4]);
      end
      registers_q[vd_i] <= row;
    end else if (load_bytes_i != '0) begin
      automatic logic [7:0] bytes = 8'(load_bytes_i) << load_place_i[1:0];
      automatic logic [63:0] data = 64'(load_data_i) << {load_place_i[1:0], 3'b000};
      for (int i = 0; i < 2; i++) begin
        automatic logic [6:0] at = load_place_i[8:2] + 7'(i);
        if (bytes[4*i+:4] != '0) begin
          registers_q[at[6:2]][32*at[1:0]+:32] <=
              merge(registers_q[at[6:2]][32*at[1:0]+:32], data[32*i+:32], bytes[4*i+:4]);
        end
      end
    end
  end

endmodule
