// The C-SRAM as an OBI subordinate; docs/reference/blocks/csram.md gives its instructions, timing
// and ports.
//
// The pipeline has first call on the array's two ports, and loads and stores fill the gaps.
module csram
  import csram_encoding_pkg::*;
  import csram_pkg::*;
#(
  // The size of the array. index_bits_i may ask for fewer lines, but not for more.
  parameter int unsigned Lines = MaxLines
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  // A strap: there are 2 ** index_bits_i lines.
  input  logic [4:0]  index_bits_i,

  input  logic        core_req_i,
  output logic        core_gnt_o,
  input  logic [31:0] core_addr_i,
  input  logic        core_we_i,
  input  logic [3:0]  core_be_i,
  input  logic [31:0] core_wdata_i,
  output logic        core_rvalid_o,
  output logic [31:0] core_rdata_o,
  output logic        core_err_o,
  output cause_t      cause_o,

  output logic        busy_o,
  output logic        write_back_o,
  output index_t      write_back_index_o
);

  //////////////
  // Clearing //
  //////////////

  logic   clearing_q;
  index_t clear_index_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      clearing_q    <= 1'b1;
      clear_index_q <= '0;
    end else if (clearing_q) begin
      clearing_q    <= clear_index_q != ~(index_t'('1) << index_bits_i);
      clear_index_q <= clear_index_q + 1'b1;
    end
  end

  /////////////
  // Request //
  /////////////

  request_e     request;
  cause_t       cause;
  instruction_t instruction;
  index_t       access_index;
  logic [1:0]   access_word;
  logic         may_load, may_store, may_take, allowed, load, store, take;

  csram_decoder u_decoder (
    .index_bits_i,
    .addr_i       (core_addr_i),
    .we_i         (core_we_i),
    .be_i         (core_be_i),
    .wdata_i      (core_wdata_i),
    .request_o    (request),
    .cause_o      (cause),
    .instruction_o(instruction)
  );

  assign access_index = core_addr_i[OffsetWidth+:IndexWidth];
  assign access_word  = core_addr_i[OffsetWidth-1:2];

  always_comb begin
    unique case (request)
      RequestLoad:        allowed = may_load;
      RequestStore:       allowed = may_store;
      RequestInstruction: allowed = may_take;
      default:            allowed = 1'b1;
    endcase
  end

  assign core_gnt_o = core_req_i && allowed && !clearing_q;
  assign load       = core_gnt_o && request == RequestLoad;
  assign store      = core_gnt_o && request == RequestStore;
  assign take       = core_gnt_o && request == RequestInstruction;

  ////////////////////////
  // Pipeline and array //
  ////////////////////////

  logic       pipeline_busy, operand_read;
  index_t     operand_index, write_index;
  byte_mask_t result_bytes, write_bytes;
  line_t      read_data, result, write_data;

  csram_pipeline u_pipeline (
    .clk_i,
    .rst_ni,
    .take_i        (take),
    .instruction_i (instruction),
    .may_take_o    (may_take),
    .busy_o        (pipeline_busy),
    .access_index_i(access_index),
    .may_load_o    (may_load),
    .may_store_o   (may_store),
    .read_o        (operand_read),
    .read_index_o  (operand_index),
    .read_data_i   (read_data),
    .write_o       (write_back_o),
    .write_index_o (write_back_index_o),
    .write_bytes_o (result_bytes),
    .write_data_o  (result)
  );

  assign busy_o = clearing_q || pipeline_busy;

  always_comb begin
    if (clearing_q) begin
      write_index = clear_index_q;
      write_bytes = '1;
      write_data  = '0;
    end else if (write_back_o) begin
      write_index = write_back_index_o;
      write_bytes = result_bytes;
      write_data  = result;
    end else begin
      write_index = access_index;
      write_bytes = byte_mask_t'(core_be_i) << 4 * access_word;
      write_data  = {4{core_wdata_i}};
    end
  end

  csram_array #(.Lines(Lines)) u_array (
    .clk_i,
    .read_i       (operand_read || load),
    .read_index_i (operand_read ? operand_index : access_index),
    .read_data_o  (read_data),
    .write_i      (clearing_q || write_back_o || store),
    .write_index_i(write_index),
    .write_bytes_i(write_bytes),
    .write_data_i (write_data)
  );

  //////////////
  // Response //
  //////////////

  logic [1:0] word_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      core_rvalid_o <= 1'b0;
      cause_o       <= ErrorNone;
      word_q        <= '0;
    end else begin
      core_rvalid_o <= core_gnt_o;
      cause_o       <= core_gnt_o ? cause : ErrorNone;
      if (load) word_q <= access_word;
    end
  end

  assign core_rdata_o = read_data[32*word_q+:32];
  assign core_err_o   = cause_o != ErrorNone;

`ifndef SYNTHESIS
  ReadPortFree_A: assert property (@(posedge clk_i) load |-> !operand_read)
    else $error("a load and an instruction read in one cycle");
  WritePortFree_A: assert property (@(posedge clk_i) store |-> !write_back_o)
    else $error("a store and an instruction write in one cycle");
  LineExists_A: assert property (@(posedge clk_i)
      write_back_o || store |-> write_index >> index_bits_i == '0)
    else $error("a write lies past the last line");
`endif

endmodule
