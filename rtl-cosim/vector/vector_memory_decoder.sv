// Decodes loads and stores. All outputs are zero while enable_i is low.
module vector_memory_decoder
  import vector_pkg::*;
#(
  parameter int unsigned Vlen = 128
) (
  input  logic              enable_i,
  input  logic              store_i,
  input  logic [31:20]      mode_i,
  input  logic [2:0]        funct3_i,
  input  register_t         vd_i,
  input  width_t            sew_i,
  input  logic signed [2:0] lmul_i,
  input  count_t            vl_i,
  input  count_t            vstart_i,
  output instruction_t      instruction_o,
  output traits_t           traits_o
);

  localparam logic [1:0] UnitStride = 2'b00;
  localparam logic [1:0] Strided = 2'b10;

  localparam logic [4:0] Elements = 5'b00000;
  localparam logic [4:0] WholeRegisters = 5'b01000;
  localparam logic [4:0] Mask = 5'b01011;
  localparam logic [4:0] FaultOnlyFirst = 5'b10000;

  logic [2:0] nf;
  logic       mew, vm;
  logic [1:0] mop;
  logic [4:0] variant;

  assign {nf, mew, mop, vm, variant} = mode_i;

  instruction_t d;
  traits_t      t;

  always_comb begin
    {d, t} = '0;
    if (enable_i) begin
      d.unit       = UnitMemory;
      d.operation  = store_i ? OpStore : OpLoad;
      d.width      = width_t'(funct3_i[1:0]);
      d.vd.kind    = KindGroup;
      d.vd.base    = vd_i;
      d.start      = vstart_i;
      d.length     = vl_i;
      d.masked     = !vm;
      d.strided    = mop == Strided;
      d.last_field = nf;
      t.known      = 1'b1;

      if (mop[0]) begin  // Indexed. The unordered form keeps the order too.
        d.vs2       = '{KindGroup, variant, d.width, 1'b0};
        d.width     = sew_i;
        t.exclusive = nf != '0;
      end else if (mop == UnitStride) begin
        unique case (variant)
          Elements: ;
          WholeRegisters: begin
            t = whole_traits(nf);
            t.known &= vm && (!store_i || d.width == Width8);
            d.last_field = '0;
            d.length     = count_t'(Vlen / 8) << t.whole_lmul >> d.width;
          end
          Mask: begin
            t.known   = vm && nf == '0 && d.width == Width8;
            d.vd.kind = KindSingle;
            d.length  = (vl_i + count_t'(7)) >> 3;
          end
          FaultOnlyFirst: {d.operation, t.known} = {OpLoadUntilFault, !store_i};
          default: t.known = 1'b0;
        endcase
      end

      d.vd.width   = d.width;
      d.field_size = 2'(group_size_of(d.width, 5'(lmul_i) - 5'(sew_i)));
      if (mew || !(funct3_i inside {3'd0, 3'd5, 3'd6})) t = '0;
    end
    instruction_o = d;
    traits_o      = t;
  end

endmodule
