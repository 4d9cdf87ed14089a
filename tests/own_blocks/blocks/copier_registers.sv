// The OBI registers of a block that copies words and adds 1 to each: the source, the destination,
// the number of words, which starts a job, and the status.
module copier_registers (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        req_i,
  input  logic [1:0]  index_i,
  input  logic        we_i,
  input  logic [31:0] wdata_i,
  output logic        rvalid_o,
  output logic [31:0] rdata_o,

  // A piece of that many words has been copied.
  input  logic        advance_i,
  input  logic [31:0] words_i,
  input  logic        failed_i,
  output logic [31:0] source_o,
  output logic [31:0] destination_o,
  output logic        runs_o,
  output logic        busy_o,
  output logic        irq_o
);

  logic [31:0] count_q, delay_q;
  logic        done_q, error_q;

  assign busy_o = count_q != '0;
  assign runs_o = busy_o && delay_q == '0;
  assign irq_o  = done_q && !$test$plusargs("no_interrupt");

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {source_o, destination_o, count_q, delay_q, done_q, error_q, rvalid_o, rdata_o} <= '0;
    end else begin
      rvalid_o <= req_i;
      rdata_o  <= index_i == 2'd3 ? 32'({error_q, done_q, busy_o}) : '0;
      if (delay_q != '0) delay_q <= delay_q - 1;
      if (failed_i) error_q <= 1'b1;
      if (advance_i) begin
        source_o      <= source_o + 4 * words_i;
        destination_o <= destination_o + 4 * words_i;
        count_q       <= count_q - words_i;
        done_q        <= count_q == words_i;
      end
      if (req_i && we_i) begin
        unique case (index_i)
          2'd0:    source_o <= wdata_i;
          2'd1:    destination_o <= wdata_i;
          2'd2:    {count_q, delay_q} <= {wdata_i, $test$plusargs("slow") ? 32'd200_000 : 32'd0};
          default: {done_q, error_q} <= '0;
        endcase
      end
    end
  end

endmodule
