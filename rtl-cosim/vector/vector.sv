// The vector unit, a CV-X-IF 1.0 coprocessor with an OBI port; docs/reference/blocks/vector.md
// gives its behaviour.
//
// One register stage holds the accepted instruction, and nothing executes before its commit. Every
// unit's logic is gated by its enable, so that an idle one neither toggles nor slows a simulation.
module vector
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  // Each is a power of two.
  parameter int unsigned Vlen      = 128,  // Bits in a register, 32 to 4096.
  parameter int unsigned Lanes     = 4,    // Lanes of 32 bits.
  parameter int unsigned PortWidth = 32    // Bits of the memory port, 32 to 512.
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        x_compressed_valid_i,
  output logic        x_compressed_ready_o,
  input  logic [15:0] x_compressed_instr_i,
  input  hartid_t     x_compressed_hartid_i,
  output word_t       x_compressed_instr_o,
  output logic        x_compressed_accept_o,

  input  logic        x_issue_valid_i,
  output logic        x_issue_ready_o,
  input  word_t       x_issue_instr_i,
  input  hartid_t     x_issue_hartid_i,
  input  id_t         x_issue_id_i,
  output logic        x_issue_accept_o,
  output logic        x_issue_writeback_o,
  output read_flags_t x_issue_register_read_o,

  input  logic        x_register_valid_i,
  output logic        x_register_ready_o,
  input  hartid_t     x_register_hartid_i,
  input  id_t         x_register_id_i,
  input  word_t       x_register_rs1_i,
  input  word_t       x_register_rs2_i,
  input  word_t       x_register_rs3_i,
  input  read_flags_t x_register_rs_valid_i,

  input  logic        x_commit_valid_i,
  input  hartid_t     x_commit_hartid_i,
  input  id_t         x_commit_id_i,
  input  logic        x_commit_kill_i,

  output logic        x_result_valid_o,
  input  logic        x_result_ready_i,
  output hartid_t     x_result_hartid_o,
  output id_t         x_result_id_o,
  output word_t       x_result_data_o,
  output logic [4:0]  x_result_rd_o,
  output logic        x_result_we_o,
  output logic        x_result_exc_o,
  output logic [5:0]  x_result_exccode_o,
  output word_t       x_result_tval_o,

  output logic                   data_req_o,
  input  logic                   data_gnt_i,
  output word_t                  data_addr_o,
  output logic                   data_we_o,
  output logic [PortWidth/8-1:0] data_be_o,
  output logic [PortWidth-1:0]   data_wdata_o,
  input  logic                   data_rvalid_i,
  input  logic [PortWidth-1:0]   data_rdata_i,
  input  logic                   data_err_i
);

  // The most that an instruction can fill is eight registers, widened by a reduction.
  localparam int unsigned UsedLanes = Lanes < Vlen / 2 ? Lanes : Vlen / 2;
  localparam int unsigned PortBytes = PortWidth / 8;

  localparam logic [5:0] LoadAccessFault = 6'd5;
  localparam logic [5:0] StoreAccessFault = 6'd7;

  if (!$onehot(Vlen) || Vlen < 32 || Vlen > MaxVlen || !$onehot(Lanes) || !$onehot(PortWidth)
      || PortWidth < 32 || PortWidth > 512) begin : gen_bad_shape
    $fatal(1, "Vlen (32 to 4096), Lanes and PortWidth (32 to 512) must be powers of two");
  end

  // Only the issue channel's handshake counts, and no instruction has a third operand.
  logic unused_inputs;
  assign unused_inputs = ^{x_compressed_valid_i, x_compressed_instr_i, x_compressed_hartid_i,
                           x_register_valid_i, x_register_hartid_i, x_register_id_i,
                           x_register_rs3_i, x_commit_hartid_i};

  assign {x_compressed_ready_o, x_compressed_accept_o, x_compressed_instr_o} = {2'b10, 32'b0};

  instruction_t   instruction_d, instruction_q;
  word_t          scalar_d, scalar_q, argument_d, argument_q;
  configuration_t configuration;

  logic held, execute, retire;

  ///////////
  // Issue //
  ///////////

  logic        is_vector, take;
  issue_resp_t response;

  vector_decoder #(.Vlen(Vlen)) u_decoder (
    .valid_i        (x_issue_valid_i),
    .word_i         (x_issue_instr_i),
    .rs1_i          (x_register_rs1_i),
    .rs2_i          (x_register_rs2_i),
    .configuration_i(configuration),
    .vector_o       (is_vector),
    .response_o     (response),
    .instruction_o  (instruction_d),
    .scalar_o       (scalar_d),
    .argument_o     (argument_d)
  );

  cvxif_stage u_stage (
    .clk_i,
    .rst_ni,
    .issue_valid_i    (x_issue_valid_i),
    .issue_ready_i    (x_issue_ready_o),
    .issue_hartid_i   (x_issue_hartid_i),
    .issue_id_i       (x_issue_id_i),
    .issue_rd_i       (x_issue_instr_i[11:7]),
    .issue_writeback_i(response.writeback),
    .take_i           (take),
    .commit_valid_i   (x_commit_valid_i),
    .commit_id_i      (x_commit_id_i),
    .commit_kill_i    (x_commit_kill_i),
    .held_o           (held),
    .execute_o        (execute),
    .retire_i         (retire),
    .result_hartid_o  (x_result_hartid_o),
    .result_id_o      (x_result_id_o),
    .result_rd_o      (x_result_rd_o),
    .result_we_o      (x_result_we_o)
  );

  // Even a rejection waits for the held instruction, which may change the configuration.
  assign x_issue_ready_o =
      !(is_vector && held) && (response.register_read & ~x_register_rs_valid_i) == '0;
  assign x_register_ready_o = x_issue_ready_o;
  assign {x_issue_accept_o, x_issue_writeback_o, x_issue_register_read_o} = response;

  assign take = x_issue_valid_i && x_issue_ready_o && response.accept;

  always_ff @(posedge clk_i) begin
    if (take) begin
      instruction_q <= instruction_d;
      scalar_q      <= scalar_d;
      argument_q    <= argument_d;
    end
  end

  /////////////
  // Execute //
  /////////////

  logic configures, accesses, computes;

  assign configures = execute && instruction_q.unit == UnitCsrs;
  assign accesses   = execute && instruction_q.unit == UnitMemory;
  assign computes   = execute && !configures && !accesses;
  assign data_we_o  = accesses && instruction_q.operation == OpStore;

  place_t                  vs1, vs2, vd, index, request_place, load_place;
  logic [32*UsedLanes-1:0] vs1_row, vs2_row, vd_row, write_data;
  logic [4*UsedLanes-1:0]  write_bytes;
  logic [Vlen-1:0]         v0;
  logic [PortBytes-1:0]    load_bytes;
  logic [PortWidth-1:0]    load_data;
  word_t                   csr_result, computed_result;
  rounding_e               rounding;
  fault_t                  fault;
  logic                    computed, clipped, accessed;

  vector_csrs #(.Vlen(Vlen)) u_csrs (
    .clk_i,
    .rst_ni,
    .enable_i       (configures),
    .retire_i       (retire),
    .operation_i    (instruction_q.operation),
    .scalar_i       (scalar_q),
    .argument_i     (argument_q),
    .clipped_i      (clipped),
    .stops_i        (fault.valid),
    .traps_i        (x_result_exc_o),
    .stop_i         (fault.element),
    .result_o       (csr_result),
    .configuration_o(configuration),
    .rounding_o     (rounding)
  );

  vector_register_file #(.Vlen(Vlen), .Lanes(UsedLanes), .PortBytes(PortBytes)) u_registers (
    .clk_i,
    .rst_ni,
    .read_vs1_i   (computes),
    .read_vs2_i   (execute && instruction_q.vs2.kind != KindNone),
    .read_vd_i    (computes),
    .vs1_i        (vs1),
    .vs2_i        (accesses ? index : vs2),
    .vd_i         (vd),
    .vs1_o        (vs1_row),
    .vs2_o        (vs2_row),
    .vd_o         (vd_row),
    .v0_o         (v0),
    .write_bytes_i(write_bytes),
    .write_data_i (write_data),
    .store_i      (data_we_o),
    .store_place_i(request_place),
    .store_data_o (data_wdata_o),
    .load_bytes_i (load_bytes),
    .load_place_i (load_place),
    .load_data_i  (load_data)
  );

  vector_datapath #(.Vlen(Vlen), .Lanes(UsedLanes)) u_datapath (
    .clk_i,
    .rst_ni,
    .enable_i      (computes),
    .result_ready_i(x_result_ready_i),
    .instruction_i (instruction_q),
    .scalar_i      (scalar_q),
    .vlmax_i       (vlmax_of(count_t'(Vlen), configuration.sew, configuration.lmul)),
    .rounding_i    (rounding),
    .done_o        (computed),
    .result_o      (computed_result),
    .clipped_o     (clipped),
    .vs1_o         (vs1),
    .vs2_o         (vs2),
    .vd_o          (vd),
    .vs1_i         (vs1_row),
    .vs2_i         (vs2_row),
    .vd_i          (vd_row),
    .v0_i          (v0),
    .write_bytes_o (write_bytes),
    .write_data_o  (write_data)
  );

  vector_load_store_unit #(.Vlen(Vlen), .Lanes(UsedLanes), .PortBytes(PortBytes)) u_load_store (
    .clk_i,
    .rst_ni,
    .enable_i       (accesses),
    .retire_i       (retire),
    .instruction_i  (instruction_q),
    .base_i         (scalar_q),
    .stride_i       (argument_q),
    .v0_i           (v0),
    .done_o         (accessed),
    .fault_o        (fault),
    .index_o        (index),
    .indices_i      (vs2_row),
    .request_place_o(request_place),
    .load_place_o   (load_place),
    .load_bytes_o   (load_bytes),
    .load_data_o    (load_data),
    .req_o          (data_req_o),
    .gnt_i          (data_gnt_i),
    .addr_o         (data_addr_o),
    .be_o           (data_be_o),
    .rvalid_i       (data_rvalid_i),
    .rdata_i        (data_rdata_i),
    .err_i          (data_err_i)
  );

  ////////////
  // Result //
  ////////////

  assign x_result_valid_o = configures || accessed || computed;
  assign x_result_data_o  = configures ? csr_result : computed_result;

  assign x_result_exc_o =
      fault.valid && (instruction_q.operation != OpLoadUntilFault || fault.element == '0);
  assign x_result_exccode_o = data_we_o ? StoreAccessFault : LoadAccessFault;
  assign x_result_tval_o    = fault.address;

  assign retire = x_result_valid_o && x_result_ready_i;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (data_req_o || write_bytes != '0 || load_bytes != '0 || clipped) begin
      NoSpeculation_A: assert (execute)
        else $error("an instruction has an effect before its commit or after its result");
    end
    if (instruction_q.masked && instruction_q.vd.kind == KindGroup &&
        (write_bytes != '0 || load_bytes != '0)) begin
      MaskSurvives_A: assert (instruction_q.vd.base != '0)
        else $error("a masked instruction overwrites its mask");
    end
  end
`endif

endmodule
