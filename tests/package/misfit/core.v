// Old-style Verilog that no lint would pass, with a port that is too narrow.
`timescale 1ns / 1ps
`include "width.vh"

module core(clk_i, rst_ni, instr_req_o, instr_addr_o);
  input clk_i, rst_ni;
  output instr_req_o;
  output reg [`WIDTH-1:0] instr_addr_o;

  assign implicit = 2;
  always @(posedge clk_i)
    case (rst_ni)
      0: instr_addr_o <= #1 64'h80000000;
    endcase
endmodule
