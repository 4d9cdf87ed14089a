// Walks through an access a beat at a time, on an OBI port with up to two requests in flight.
//
// The bytes form runs that are contiguous in memory: one in all, or one for each element. A beat
// takes what is left of a run in the current word.
module vector_load_store_unit
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,

  input  logic            enable_i,
  input  logic            retire_i,
  input  logic            store_i,
  input  logic            masked_i,
  input  logic            strided_i,
  input  width_t          width_i,
  input  count_t          length_i,
  input  register_t       register_i,
  input  word_t           base_i,
  input  word_t           stride_i,
  input  logic [Vlen-1:0] v0_i,
  output logic            done_o,

  // Each place is the byte of the register file that matches the bus's lowest byte, even if that
  // byte is not enabled.
  output place_t          request_place_o,
  output place_t          load_place_o,
  output logic [3:0]      load_bytes_o,

  output logic            req_o,
  input  logic            gnt_i,
  output word_t           addr_o,
  output logic [3:0]      be_o,
  input  logic            rvalid_i
);

  typedef struct packed {
    place_t     place;
    logic [3:0] bytes;
  } flight_t;

  count_t position_q;    // How many bytes are done.
  word_t  run_offset_q;  // The distance from the base address to the current run.

  flight_t [1:0] flights_q;  // The older request has index 0.
  logic [1:0]    in_flight_q;

  count_t     size, in_run, left;
  word_t      address;
  logic [2:0] room, taken;
  logic       by_element, walking, skips, ends_run;

  always_comb begin
    {size, in_run, left, address, room, taken, by_element, walking, skips, ends_run} = '0;
    {req_o, addr_o, be_o, request_place_o} = '0;
    if (enable_i) begin
      by_element = masked_i || strided_i;
      walking    = position_q != length_i << width_i;
      skips      = masked_i && !v0_i[7'(position_q>>width_i)];

      size     = (by_element ? 8'd1 : length_i) << width_i;
      in_run   = by_element ? position_q & (size - 1'b1) : position_q;
      left     = size - in_run;
      address  = base_i + run_offset_q + word_t'(in_run);
      room     = 3'd4 - 3'(address[1:0]);
      ends_run = skips || left <= count_t'(room);
      taken    = ends_run ? 3'(left) : room;

      req_o           = walking && !skips && in_flight_q != 2'd2;
      addr_o          = {address[31:2], 2'b00};
      be_o            = ~(4'hf << taken) << address[1:0];
      request_place_o = {register_i, 4'h0} + place_t'(position_q) - place_t'(address[1:0]);
    end
  end

  logic       granted;
  logic [1:0] staying;

  assign granted = req_o && gnt_i;
  assign staying = in_flight_q - 2'(rvalid_i);
  assign done_o  = !walking && staying == '0;

  assign load_place_o = flights_q[0].place;
  assign load_bytes_o = rvalid_i && !store_i ? flights_q[0].bytes : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      position_q   <= '0;
      run_offset_q <= '0;
      in_flight_q  <= '0;
    end else if (enable_i) begin
      in_flight_q <= staying + 2'(granted);
      if (retire_i) begin
        position_q   <= '0;
        run_offset_q <= '0;
      end else if (granted || (walking && skips)) begin
        position_q <= position_q + count_t'(taken);
        if (ends_run) run_offset_q <= run_offset_q + (strided_i ? stride_i : word_t'(size));
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rvalid_i) flights_q[0] <= flights_q[1];
    if (granted) flights_q[staying[0]] <= '{request_place_o, be_o};
  end

endmodule
