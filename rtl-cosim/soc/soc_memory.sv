// A memory with one port for fetches and one for loads and stores, which maps to block RAM.
module soc_memory
  import cvxif_pkg::word_t;
  import soc_pkg::access_t;
#(
  parameter int unsigned Bytes    = 4096,
  parameter bit          Writable = 1'b1,
  parameter              File     = "",  // Its first contents, for $readmemh. Without, it is zero.
  localparam int unsigned IndexBits = $clog2(Bytes / 4)
) (
  input  logic                 clk_i,

  input  logic [IndexBits-1:0] fetch_index_i,
  output word_t                fetch_rdata_o,

  input  logic                 select_i,
  input  logic [IndexBits-1:0] index_i,
  input  access_t              access_i,
  output word_t                rdata_o
);

  // A fetch of a word that is being stored needs a fence.i anyway, and a store's answer is unused.
  (* no_rw_check *) word_t words_q[Bytes/4];

  if (File != "") begin : gen_loaded
    initial $readmemh(File, words_q);
  end else begin : gen_cleared
    initial for (int unsigned i = 0; i < Bytes / 4; i++) words_q[i] = '0;
  end

  always @(posedge clk_i) begin
    for (int lane = 0; lane < 4; lane++) begin
      if (Writable && select_i && access_i.we && access_i.be[lane]) begin
        words_q[index_i][8*lane+:8] <= access_i.wdata[8*lane+:8];
      end
    end
    rdata_o       <= words_q[index_i];
    fetch_rdata_o <= words_q[fetch_index_i];
  end

endmodule
