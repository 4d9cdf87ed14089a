// Fetches consecutive words over OBI into a two-word queue. A redirect requests its target in the
// same cycle, and a word that arrives at an empty queue is offered in the same cycle.
module core_prefetcher
  import cvxif_pkg::word_t;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        redirect_i,
  input  logic [31:2] target_i,

  output logic        valid_o,
  output word_t       word_o,
  output logic        error_o,
  input  logic        pop_i,
  output logic        idle_o,

  output logic        instr_req_o,
  output word_t       instr_addr_o,
  input  logic        instr_gnt_i,
  input  logic        instr_rvalid_i,
  input  word_t       instr_rdata_i,
  input  logic        instr_err_i
);

  localparam logic [1:0] Depth = 2'd2;

  logic [1:0] queued_q;
  logic [1:0] in_flight_q;  // The requests, granted or not, that have no answer yet.
  logic [1:0] stale_q;  // How many of those a redirect has made useless.

  //////////////
  // Requests //
  //////////////

  logic        held_q, launch;
  logic [31:2] held_address_q, next_address_q, address;

  assign address = redirect_i ? target_i : next_address_q;
  assign launch  = !held_q && in_flight_q != Depth &&
                   (redirect_i || queued_q + in_flight_q - stale_q != Depth);

  // OBI cannot withdraw a request, so one without a grant is held even across a redirect.
  assign instr_req_o  = rst_ni && (held_q || launch);
  assign instr_addr_o = {held_q ? held_address_q : address, 2'b00};
  assign idle_o       = in_flight_q == '0 && queued_q == Depth;

  always_ff @(posedge clk_i) begin
    next_address_q <= address + 30'(launch);
    if (launch) held_address_q <= address;
  end

  ///////////////
  // Responses //
  ///////////////

  logic        arrives;
  logic [32:0] response, head_q, tail_q;

  assign arrives  = instr_rvalid_i && stale_q == '0;
  assign response = {instr_err_i, instr_rdata_i};

  assign valid_o           = queued_q != '0 || arrives;
  assign {error_o, word_o} = queued_q != '0 ? head_q : response;

  always_ff @(posedge clk_i) begin
    if (pop_i || queued_q == '0) head_q <= queued_q == Depth ? tail_q : response;
    if (arrives) tail_q <= response;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_q      <= 1'b0;
      queued_q    <= '0;
      in_flight_q <= '0;
      stale_q     <= '0;
    end else begin
      held_q      <= (held_q || launch) && !instr_gnt_i;
      in_flight_q <= in_flight_q + 2'(launch) - 2'(instr_rvalid_i);
      if (redirect_i) begin
        queued_q <= '0;
        stale_q  <= in_flight_q - 2'(instr_rvalid_i);
      end else begin
        queued_q <= queued_q + 2'(arrives) - 2'(pop_i);
        stale_q  <= stale_q - 2'(instr_rvalid_i && !arrives);
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (arrives) begin
      RoomForWord_A: assert (queued_q != Depth)
        else $error("a fetched word arrived at a full queue");
    end
    StaleAreInFlight_A: assert (stale_q <= in_flight_q)
      else $error("more responses are to be dropped than will come");
  end
`endif

endmodule
