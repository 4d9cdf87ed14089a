// The handshakes of an OBI manager that moves one line, a word a cycle unless RAM stalls it.
module cache_line_mover
  import cache_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  word_index_t last_word_i,

  input  logic        start_i,
  input  logic [31:0] address_i,
  output logic        busy_o,

  output logic        req_o,
  input  logic        gnt_i,
  output logic [31:0] addr_o,
  input  logic        rvalid_i,
  output word_index_t response_word_o
);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      busy_o          <= 1'b0;
      req_o           <= 1'b0;
      addr_o          <= '0;
      response_word_o <= '0;
    end else if (start_i) begin
      busy_o          <= 1'b1;
      req_o           <= 1'b1;
      addr_o          <= address_i;
      response_word_o <= '0;
    end else if (busy_o) begin
      if (req_o && gnt_i) begin
        req_o  <= (addr_o[2+:$bits(word_index_t)] & last_word_i) != last_word_i;
        addr_o <= addr_o + 32'd4;
      end
      if (rvalid_i) begin
        busy_o          <= response_word_o != last_word_i;
        response_word_o <= response_word_o + 1'b1;
      end
    end
  end

endmodule
