// The 32 registers. The datapath's ports take a row, which is the 4 * Lanes bytes of a step. The
// load-store unit's port takes PortBytes from any place, which may lie in several registers.
module vector_register_file
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Vlen      = 128,
  parameter int unsigned Lanes     = 4,
  parameter int unsigned PortBytes = 4
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  // Each place stands for the row that holds it, with rows counted from its base register.
  input  logic                   read_vs1_i,
  input  logic                   read_vs2_i,
  input  logic                   read_vd_i,
  input  place_t                 vs1_i,
  input  place_t                 vs2_i,
  input  place_t                 vd_i,
  output logic [32*Lanes-1:0]    vs1_o,
  output logic [32*Lanes-1:0]    vs2_o,
  output logic [32*Lanes-1:0]    vd_o,
  output logic [Vlen-1:0]        v0_o,

  input  logic [4*Lanes-1:0]     write_bytes_i,  // The bytes of vd's row to write.
  input  logic [32*Lanes-1:0]    write_data_i,

  input  logic                   store_i,
  input  place_t                 store_place_i,
  output logic [8*PortBytes-1:0] store_data_o,

  input  logic [PortBytes-1:0]   load_bytes_i,
  input  place_t                 load_place_i,
  input  logic [8*PortBytes-1:0] load_data_i
);

  localparam int unsigned RegisterBytes = Vlen / 8;
  localparam int unsigned FileBytes = 32 * RegisterBytes;
  localparam int unsigned RowBytes = 4 * Lanes;
  localparam int unsigned AccessBytes = RowBytes > PortBytes ? RowBytes : PortBytes;
  // An entry is one register, or as many as a row or a port word covers.
  localparam int unsigned EntryBytes = AccessBytes > RegisterBytes ? AccessBytes : RegisterBytes;

  typedef logic [8*RowBytes-1:0] row_t;
  typedef logic [8*PortBytes-1:0] port_word_t;

  logic [8*EntryBytes-1:0] registers_q[FileBytes/EntryBytes];

  function automatic word_t merge(word_t old, word_t data, logic [3:0] bytes);
    return old ^ ((old ^ data) & {{8{bytes[3]}}, {8{bytes[2]}}, {8{bytes[1]}}, {8{bytes[0]}}});
  endfunction

  //////////
  // Rows //
  //////////

  // The address of the aligned row that holds a place.
  function automatic int unsigned row_address(place_t place);
    return (32'(place.base) * RegisterBytes / RowBytes + 32'(place.offset) / RowBytes) * RowBytes
           % FileBytes;
  endfunction

  // A group that is shorter than a row starts this many bytes into its aligned row.
  function automatic int unsigned indent(register_t base);
    return RowBytes > RegisterBytes ? 32'(base) * RegisterBytes % RowBytes : 0;
  endfunction

  function automatic row_t row_at(int unsigned address);
    if (EntryBytes == RowBytes) return row_t'(registers_q[address/EntryBytes]);
    return registers_q[address/EntryBytes][8*(address%EntryBytes)+:8*RowBytes];
  endfunction

  function automatic row_t read_row(place_t place);
    if (RowBytes > RegisterBytes) return row_at(row_address(place)) >> 8 * indent(place.base);
    return row_at(row_address(place));
  endfunction

  assign v0_o = registers_q[0][Vlen-1:0];

  // Each port is a process of its own, since a gather finds its place in vs2 by reading vs1.
  always_comb begin
    vs1_o = '0;
    if (read_vs1_i) vs1_o = read_row(vs1_i);
  end

  always_comb begin
    vs2_o = '0;
    if (read_vs2_i) vs2_o = read_row(vs2_i);
  end

  always_comb begin
    vd_o = '0;
    if (read_vd_i) vd_o = read_row(vd_i);
  end

  ////////////////
  // Port words //
  ////////////////

  function automatic int unsigned byte_address(place_t place);
    return 32'(place.base) * RegisterBytes + 32'(place.offset);
  endfunction

  // The address of the first or the second aligned port word that the bytes from a place touch.
  function automatic int unsigned word_address(place_t place, int unsigned second);
    return (byte_address(place) / PortBytes + second) * PortBytes % FileBytes;
  endfunction

  function automatic port_word_t word_at(int unsigned address);
    return registers_q[address/EntryBytes][8*(address%EntryBytes)+:8*PortBytes];
  endfunction

  always_comb begin
    store_data_o = '0;
    if (store_i) begin
      store_data_o = port_word_t'({word_at(word_address(store_place_i, 1)),
                                   word_at(word_address(store_place_i, 0))}
                                  >> 8 * (byte_address(store_place_i) % PortBytes));
    end
  end

  ////////////
  // Writes //
  ////////////

  // An aligned port word with some of its bytes replaced.
  function automatic port_word_t loaded(int unsigned address, port_word_t data,
                                        logic [PortBytes-1:0] bytes);
    port_word_t word;
    word = word_at(address);
    for (int i = 0; i < PortBytes / 4; i++) begin
      word[32*i+:32] = merge(word[32*i+:32], data[32*i+:32], bytes[4*i+:4]);
    end
    return word;
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      registers_q <= '{default: '0};
    end else if (write_bytes_i != '0) begin
      automatic int unsigned at = row_address(vd_i);
      automatic logic [RowBytes-1:0] bytes = write_bytes_i << indent(vd_i.base);
      automatic row_t data = write_data_i << 8 * indent(vd_i.base);
      automatic row_t row = row_at(at);
      for (int i = 0; i < Lanes; i++) begin
        row[32*i+:32] = merge(row[32*i+:32], data[32*i+:32], bytes[4*i+:4]);
      end
      registers_q[at/EntryBytes][8*(at%EntryBytes)+:8*RowBytes] <= row;
    end else if (load_bytes_i != '0) begin
      automatic int unsigned shift = byte_address(load_place_i) % PortBytes;
      automatic logic [1:0][PortBytes-1:0] bytes = (2 * PortBytes)'(load_bytes_i) << shift;
      automatic port_word_t [1:0] data = (16 * PortBytes)'(load_data_i) << 8 * shift;
      automatic int unsigned low = word_address(load_place_i, 0);
      automatic int unsigned high = word_address(load_place_i, 1);
      if (bytes[0] != '0) begin
        registers_q[low/EntryBytes][8*(low%EntryBytes)+:8*PortBytes] <=
            loaded(low, data[0], bytes[0]);
      end
      if (bytes[1] != '0) begin
        registers_q[high/EntryBytes][8*(high%EntryBytes)+:8*PortBytes] <=
            loaded(high, data[1], bytes[1]);
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (write_bytes_i != '0) begin
      OneWriter_A: assert (load_bytes_i == '0)
        else $error("a computation and a load write in the same cycle");
    end
  end
`endif

endmodule
