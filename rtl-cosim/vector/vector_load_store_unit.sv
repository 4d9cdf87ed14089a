// Runs a load or store over OBI, with up to two requests in flight, and keeps its first error.
module vector_load_store_unit
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Vlen      = 128,
  parameter int unsigned Lanes     = 4,
  parameter int unsigned PortBytes = 4
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   enable_i,
  input  logic                   retire_i,
  input  instruction_t           instruction_i,
  input  word_t                  base_i,
  input  word_t                  stride_i,
  input  logic [Vlen-1:0]        v0_i,
  output logic                   done_o,
  output fault_t                 fault_o,

  output place_t                 index_o,
  input  logic [32*Lanes-1:0]    indices_i,
  // Each place is the byte of the register file that matches the data's lowest.
  output place_t                 request_place_o,
  output place_t                 load_place_o,
  output logic [PortBytes-1:0]   load_bytes_o,
  output logic [8*PortBytes-1:0] load_data_o,

  output logic                   req_o,
  input  logic                   gnt_i,
  output word_t                  addr_o,
  output logic [PortBytes-1:0]   be_o,
  input  logic                   rvalid_i,
  input  logic [8*PortBytes-1:0] rdata_i,
  input  logic                   err_i
);

  typedef struct packed {
    word_t                address;
    count_t               element;
    place_t               place;
    logic [PortBytes-1:0] bytes;
    logic [1:0]           held;  // So many bytes of the response before are written with this one.
  } flight_t;

  flight_t    flights_q[2];
  logic       oldest_q;
  logic [1:0] in_flight_q;

  //////////////
  // Requests //
  //////////////

  logic   walking, requests, granted, ends_run;
  word_t  address;
  count_t element, in_run;

  vector_address_generator #(.Vlen(Vlen), .Lanes(Lanes), .PortBytes(PortBytes)) u_addresses (
    .clk_i,
    .rst_ni,
    .enable_i,
    .granted_i (granted),
    .retire_i,
    .instruction_i,
    .base_i,
    .stride_i,
    .v0_i,
    .index_o,
    .indices_i,
    .walking_o (walking),
    .requests_o(requests),
    .address_o (address),
    .element_o (element),
    .bytes_o   (be_o),
    .place_o   (request_place_o),
    .in_run_o  (in_run),
    .ends_run_o(ends_run)
  );

  assign req_o   = requests && in_flight_q != 2'd2;
  assign addr_o  = address / PortBytes * PortBytes;
  assign granted = req_o && gnt_i;

  // An indexed load may overwrite its indices. It writes an element of two beats only with the
  // second, so that the index lasts for that beat, and for a new start after a fault.
  always_ff @(posedge clk_i) begin
    if (granted) begin
      automatic flight_t flight = '{address, element, request_place_o, be_o, '0};
      if (instruction_i.vs2.kind == KindGroup) begin
        flight.held         = 2'(in_run);
        flight.place.offset = request_place_o.offset - offset_t'(in_run);
        flight.bytes        = ends_run ? ~(~be_o << flight.held) : '0;
      end
      flights_q[oldest_q^in_flight_q[0]] <= flight;
    end
  end

  ///////////////
  // Responses //
  ///////////////

  logic [1:0]  staying;
  logic [23:0] held_q;
  fault_t      fault_q;

  assign staying = in_flight_q - 2'(rvalid_i);
  assign done_o  = enable_i && !walking && staying == '0;

  always_comb begin
    fault_o      = fault_q;
    load_place_o = '0;
    load_bytes_o = '0;
    load_data_o  = '0;
    if (rvalid_i && !fault_q.valid) begin
      if (err_i) begin
        fault_o = '{1'b1, flights_q[oldest_q].address, flights_q[oldest_q].element};
      end else if (instruction_i.operation != OpStore) begin
        load_place_o = flights_q[oldest_q].place;
        load_bytes_o = flights_q[oldest_q].bytes;
        load_data_o  = (8 * PortBytes)'({rdata_i, held_q} >> {~flights_q[oldest_q].held, 3'b000});
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!enable_i) held_q <= '0;
    else if (rvalid_i) held_q <= rdata_i[8*PortBytes-1-:24];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      in_flight_q <= '0;
      oldest_q    <= 1'b0;
      fault_q     <= '0;
    end else if (enable_i) begin
      in_flight_q <= staying + 2'(granted);
      oldest_q    <= oldest_q ^ rvalid_i;
      fault_q     <= retire_i ? '0 : fault_o;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!enable_i) begin
      Drained_A: assert (in_flight_q == '0 && !fault_q.valid)
        else $error("a request or its error outlives its instruction");
    end
    if (req_o) begin
      BeatInBody_A: assert (be_o != '0 && element >= instruction_i.start &&
                            element < instruction_i.length)
        else $error("a request is for no element from vstart up to vl");
    end
  end
`endif

endmodule
