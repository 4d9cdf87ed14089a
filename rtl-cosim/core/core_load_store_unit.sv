// Loads, stores and atomics: the request from EX, the response in WB.
//
// An access across a word boundary, and an AMO, make two transfers. The first goes on to WB alone,
// where it can trap but does not retire, so the second is requested only once it has succeeded.
module core_load_store_unit
  import cvxif_pkg::word_t;
  import core_pkg::*;
#(
  parameter bit StrictObi = 1'b0  // No request is made in the cycle of a response.
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       execute_i,
  input  op_e        op_i,
  input  logic [2:0] funct3_i,
  input  logic [4:0] funct5_i,
  input  word_t      base_i,
  input  word_t      offset_i,
  input  word_t      source_i,
  input  logic       denied_i,  // The PMP does not permit the access.
  output logic       ex_first_done_o,  // The first of two transfers is granted.
  output logic       ex_done_o,

  output logic       wb_busy_o,
  output cause_e     wb_cause_o,  // It holds only while WB has an access.
  output word_t      wb_address_o,
  output word_t      wb_part_address_o,  // The address of the part that WB's transfer moves.
  output word_t      wb_result_o,
  output logic       wb_loaded_o,
  output logic       wb_is_store_o,  // An sc.w that fails counts as a store too.
  output logic       wb_stored_o,
  output logic [3:0] wb_mask_o,
  output word_t      wb_stored_data_o,

  input  logic       trap_i,
  input  logic       drop_reservation_i,

  output logic       data_req_o,
  output word_t      data_addr_o,
  output logic       data_we_o,
  output logic [3:0] data_be_o,
  output word_t      data_wdata_o,
  input  logic       data_gnt_i,
  input  logic       data_rvalid_i,
  input  word_t      data_rdata_i,
  input  logic       data_err_i
);

  function automatic word_t combine(word_t old);
    case (funct5_i)
      AmoAdd:  return old + source_i;
      AmoXor:  return old ^ source_i;
      AmoOr:   return old | source_i;
      AmoAnd:  return old & source_i;
      AmoMin:  return $signed(old) < $signed(source_i) ? old : source_i;
      AmoMax:  return $signed(old) < $signed(source_i) ? source_i : old;
      AmoMinu: return old < source_i ? old : source_i;
      AmoMaxu: return old < source_i ? source_i : old;
      default: return source_i;
    endcase
  endfunction

  function automatic logic [3:0] byte_mask(logic [1:0] size);
    return {size[1], size[1], size != 2'b00, 1'b1};
  endfunction

  word_t reservation_q;  // The reserved address plus 1, or 0 if there is no reservation.
  logic  second_q;  // EX is on the second transfer.
  logic  waiting_q;  // WB's transfer has no response yet.
  word_t first_rdata_q;

  ////////
  // EX //
  ////////

  word_t      address, stored_data;
  logic [7:0] lanes;
  logic       misaligned, unreserved, refused, two_transfers;

  always_comb begin
    address         = '0;
    stored_data     = '0;
    lanes           = '0;
    misaligned      = 1'b0;
    unreserved      = 1'b0;
    refused         = 1'b0;
    two_transfers   = 1'b0;
    data_req_o      = 1'b0;
    data_addr_o     = '0;
    data_we_o       = 1'b0;
    data_be_o       = '0;
    data_wdata_o    = '0;
    if (execute_i) begin
      address       = base_i + offset_i;
      stored_data   = source_i;
      lanes         = 8'(byte_mask(funct3_i[1:0])) << address[1:0];
      misaligned    = op_i != OpLoad && op_i != OpStore && address[1:0] != 2'b00;
      unreserved    = op_i == OpSc && reservation_q != {address[31:1], 1'b1};
      refused       = misaligned || unreserved || denied_i;
      two_transfers = op_i == OpAmo || lanes[4];
      data_req_o    = !refused;
      data_addr_o   = {address[31:2], 2'b00};
      data_we_o     = op_i == OpStore || op_i == OpSc;
      data_be_o     = lanes[3:0];
      if (second_q && op_i == OpAmo) begin
        data_we_o   = 1'b1;
        stored_data = combine(!StrictObi && waiting_q ? data_rdata_i : first_rdata_q);
      end else if (second_q) begin
        data_addr_o = data_addr_o + 32'd4;
        data_be_o   = lanes[7:4];
      end
      data_wdata_o = word_t'({stored_data, stored_data} << {address[1:0], 3'b0} >> 32);
    end
  end

  logic granted;

  assign granted         = data_req_o && data_gnt_i;
  assign ex_first_done_o = granted && two_transfers && !second_q;
  assign ex_done_o       = refused || granted && !ex_first_done_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      second_q      <= 1'b0;
      waiting_q     <= 1'b0;
      reservation_q <= '0;
    end else begin
      second_q  <= ex_first_done_o || second_q && !granted && !trap_i;
      waiting_q <= granted || wb_busy_o;
      if (drop_reservation_i || ex_done_o && op_i == OpSc) reservation_q <= '0;
      else if (granted && op_i == OpLr) reservation_q <= {address[31:1], 1'b1};
    end
  end

  ////////
  // WB //
  ////////

  op_e        op_q;
  logic [2:0] funct3_q;
  logic       two_transfers_q, upper_word_q, misaligned_q, denied_q;

  always_ff @(posedge clk_i) begin
    if (execute_i) begin
      op_q             <= op_i;
      funct3_q         <= funct3_i;
      two_transfers_q  <= two_transfers;
      upper_word_q     <= second_q && op_i != OpAmo;
      misaligned_q     <= misaligned;
      denied_q         <= denied_i && !unreserved;
      wb_address_o     <= address;
      wb_stored_o      <= data_req_o && data_we_o;
      wb_stored_data_o <= stored_data;
    end
    if (data_rvalid_i) first_rdata_q <= data_rdata_i;
  end

  assign wb_busy_o     = waiting_q && !data_rvalid_i;
  assign wb_loaded_o   = op_q != OpStore && op_q != OpSc;
  assign wb_is_store_o = op_q != OpLoad && op_q != OpLr;
  assign wb_mask_o     = byte_mask(funct3_q[1:0]);

  assign wb_part_address_o = upper_word_q ? {wb_address_o[31:2] + 30'd1, 2'b00} : wb_address_o;

  always_comb begin
    wb_cause_o = CauseNone;
    if (misaligned_q) begin
      wb_cause_o = wb_is_store_o ? CauseStoreMisaligned : CauseLoadMisaligned;
    end else if (denied_q || data_rvalid_i && data_err_i) begin
      wb_cause_o = wb_is_store_o ? CauseStoreFault : CauseLoadFault;
    end
  end

  word_t loaded;

  always_comb begin
    loaded      = '0;
    wb_result_o = 32'd1;  // An sc.w without a transfer has failed.
    if (waiting_q) begin
      loaded = word_t'({data_rdata_i, two_transfers_q ? first_rdata_q : data_rdata_i} >>
                       {wb_address_o[1:0], 3'b0});
      if (funct3_q[1]) wb_result_o = op_q == OpSc ? '0 : loaded;
      else if (funct3_q[0]) wb_result_o = {{16{loaded[15] && !funct3_q[2]}}, loaded[15:0]};
      else wb_result_o = {{24{loaded[7] && !funct3_q[2]}}, loaded[7:0]};
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (second_q) begin
      SecondIsNotRefused_A: assert (!refused)
        else $error("an access was refused after its first transfer");
    end
    if (data_req_o) begin
      NoSpeculation_A: assert (!wb_busy_o && !trap_i)
        else $error("a request was made although an older instruction may trap");
    end
  end
`endif

endmodule
