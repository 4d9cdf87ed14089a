// The CSRs, the instructions that configure or access them, and what the others leave in them.
module vector_csrs
  import cvxif_pkg::*;
  import vector_csr_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Vlen = 128
) (
  input  logic           clk_i,
  input  logic           rst_ni,

  input  logic           enable_i,
  input  logic           retire_i,  // Of any instruction.
  input  operation_e     operation_i,
  input  word_t          scalar_i,
  input  word_t          argument_i,

  input  logic           clipped_i,
  // A load or store ends at an element: it traps there, or else that becomes its length.
  input  logic           stops_i,
  input  logic           traps_i,
  input  count_t         stop_i,

  output word_t          result_o,
  output configuration_t configuration_o,
  output rounding_e      rounding_o
);

  localparam int unsigned IndexBits = $clog2(Vlen);
  typedef logic [IndexBits-1:0] index_t;

  localparam word_t Illegal = 32'h8000_0000;

  // Each CSR is a whole word, as in the saved state. The bits that it does not use stay zero.
  word_t vtype_q, vl_q, vstart_q, vcsr_q;

  assign configuration_o = '{
      vill: vtype_q[31],
      sew: vtype_q[5:3],
      lmul: vtype_q[2:0],
      vl: count_t'(vl_q[IndexBits:0]),
      vstart: count_t'(index_t'(vstart_q))
  };
  assign rounding_o = rounding_e'(vcsr_q[2:1]);

  logic              configures, legal;
  width_t            sew;
  logic signed [2:0] lmul;
  word_t             avl, vlmax;
  index_t            written;  // No writable CSR has more bits than vstart.

  assign {sew, lmul} = argument_i[5:0];

  always_comb begin
    {configures, legal, avl, vlmax, written, result_o} = '0;
    if (enable_i) begin
      configures = operation_i inside {OpSetVl, OpSetVlmax, OpKeepVl};
      if (configures) begin
        // SEW <= 32 * LMUL also rules out the reserved LMUL, which reads as 1/16.
        legal    = argument_i[31:8] == '0 && sew <= Width32 && signed'(4'(sew)) <= 4'(lmul) + 4'sd2;
        avl      = operation_i == OpSetVl ? scalar_i : operation_i == OpKeepVl ? vl_q : '1;
        vlmax    = legal ? word_t'(vlmax_of(count_t'(Vlen), sew, lmul)) : '0;
        result_o = avl < vlmax ? avl : vlmax;
      end else begin
        unique case (csr_t'(argument_i))
          Vstart:  result_o = vstart_q;
          Vxsat:   result_o = word_t'(vcsr_q[0]);
          Vxrm:    result_o = word_t'(vcsr_q[2:1]);
          Vcsr:    result_o = vcsr_q;
          Vl:      result_o = vl_q;
          Vtype:   result_o = vtype_q;
          default: result_o = Vlen / 8;
        endcase
        unique case (operation_i)
          OpCsrSet:   written = index_t'(result_o | scalar_i);
          OpCsrClear: written = index_t'(result_o & ~scalar_i);
          default:    written = index_t'(scalar_i);
        endcase
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      vtype_q  <= Illegal;
      vl_q     <= '0;
      vstart_q <= '0;
      vcsr_q   <= '0;
    end else if (enable_i && retire_i) begin
      if (configures) begin
        vtype_q  <= legal ? word_t'(argument_i[7:0]) : Illegal;
        vl_q     <= word_t'(result_o[IndexBits:0]);
        vstart_q <= '0;
      end else begin
        unique case (csr_t'(argument_i))
          Vstart:  vstart_q <= word_t'(written);
          Vxsat:   vcsr_q[0] <= written[0];
          Vxrm:    vcsr_q[2:1] <= written[1:0];
          Vcsr:    vcsr_q[2:0] <= written[2:0];
          default: ;
        endcase
      end
    end else begin
      if (clipped_i) vcsr_q[0] <= 1'b1;
      if (retire_i) begin
        vstart_q <= traps_i ? word_t'(index_t'(stop_i)) : '0;
        if (stops_i && !traps_i) vl_q <= word_t'(index_t'(stop_i));
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (stops_i) begin
      MakesProgress_A: assert (32'(stop_i) >= vstart_q)
        else $error("an access stops before vstart");
    end
    if (stops_i && !traps_i) begin
      OnlyShortens_A: assert (32'(stop_i) < vl_q)
        else $error("a fault-only-first load does not stop below vl");
    end
  end
`endif

endmodule
