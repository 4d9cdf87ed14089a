// Decodes the instructions under OP-V, except for those that set the configuration. All outputs are
// zero while enable_i is low.
module vector_computation_decoder
  import vector_pkg::*;
#(
  parameter int unsigned Vlen = 128
) (
  input  logic         enable_i,
  input  logic [31:7]  word_i,
  input  width_t       sew_i,
  input  count_t       vl_i,
  input  count_t       vstart_i,
  output instruction_t instruction_o,
  output traits_t      traits_o
);

  // Where the first source may come from: a vector, a register of the core, or an immediate.
  typedef logic [2:0] forms_t;
  localparam forms_t V = 3'b100;
  localparam forms_t X = 3'b010;
  localparam forms_t I = 3'b001;

  logic [5:0] funct6;
  logic [2:0] funct3;
  logic       vm;
  register_t  vs2, vs1, vd;

  assign {funct6, vm, vs2, vs1, funct3, vd} = word_i;

  instruction_t d;
  traits_t      t;
  forms_t       form, forms;
  logic         wide_vd, wide_vs2;

  always_comb begin
    {d, t, form, forms, wide_vd, wide_vs2} = '0;
    if (enable_i) begin
      unique case (funct3)
        3'b000, 3'b010: form = V;
        3'b100, 3'b110: form = X;
        3'b011:         form = I;
        default:        form = '0;  // Floating point.
      endcase

      d.unit   = UnitLanes;
      d.vd     = '{KindGroup, vd, sew_i, 1'b0};
      d.vs2    = '{KindGroup, vs2, sew_i, 1'b0};
      d.vs1    = '{form == V ? KindGroup : KindNone, vs1, sew_i, 1'b0};
      d.start  = vstart_i;
      d.length = vl_i;
      d.masked = !vm;
      t.known  = 1'b1;

      if (funct3[1:0] != 2'b10) begin  // OPIVV, OPIVX and OPIVI
        // Where an instruction has an unsigned and a signed form, the signed one has the odd
        // funct6.
        {d.vs2.is_signed, d.vs1.is_signed} = {2{funct6[0]}};
        unique casez (funct6)
          6'b000000: {forms, d.operation} = {V | X | I, OpAdd};
          6'b000010: {forms, d.operation} = {V | X, OpSub};
          6'b000011: {forms, d.operation} = {X | I, OpRsub};
          6'b00010?: {forms, d.operation} = {V | X, OpMin};
          6'b00011?: {forms, d.operation} = {V | X, OpMax};
          6'b001001: {forms, d.operation} = {V | X | I, OpAnd};
          6'b001010: {forms, d.operation} = {V | X | I, OpOr};
          6'b001011: {forms, d.operation} = {V | X | I, OpXor};
          6'b0011?0: begin
            {forms, d.unit, d.operation, t.exclusive} = {V | X | I, UnitPermuter, OpGather, 1'b1};
            if (funct6[1] && form == V) d.vs1.width = Width16;  // vrgatherei16
            else if (funct6[1]) {d.unit, d.operation} = {UnitSlider, OpSlideUp};
          end
          6'b001111: {forms, d.unit, d.operation} = {X | I, UnitSlider, OpSlideDown};
          6'b0100??: begin  // vadc, vmadc, vsbc and vmsbc
            {forms, d.operation} = funct6[1] ? {V | X, OpSub} : {V | X | I, OpAdd};
            {d.masked, d.reads_v0, d.vs2.is_signed, d.vs1.is_signed} = {1'b0, !vm, 2'b00};
            if (funct6[0]) d.vd.kind = KindMask;
            else t.known = !vm;
          end
          6'b010111: begin  // vmerge and vmv.v
            {forms, d.operation, d.masked, d.reads_v0} = {V | X | I, OpMerge, 1'b0, !vm};
            if (vm) {d.vs2.kind, t.known} = {KindNone, vs2 == '0};
          end
          6'b011000: {forms, d.operation, d.vd.kind} = {V | X | I, OpEq, KindMask};
          6'b011001: {forms, d.operation, d.vd.kind} = {V | X | I, OpNe, KindMask};
          6'b01101?: {forms, d.operation, d.vd.kind} = {V | X, OpLt, KindMask};
          6'b01110?: {forms, d.operation, d.vd.kind} = {V | X | I, OpLe, KindMask};
          6'b01111?: {forms, d.operation, d.vd.kind} = {X | I, OpGt, KindMask};
          6'b10000?: {forms, d.operation, d.clips} = {V | X | I, OpAdd, 1'b1};
          6'b10001?: {forms, d.operation, d.clips} = {V | X, OpSub, 1'b1};
          6'b100101: {forms, d.operation} = {V | X | I, OpShiftLeft};
          6'b100111: begin
            forms = V | X | I;
            if (form == I) begin  // vmv<nr>r.v
              t = whole_traits(vs1[2:0]);
              t.known &= vm && vs1[4:3] == '0;
              d.operation = OpExtend;
              d.length    = count_t'(Vlen / 8) << t.whole_lmul >> sew_i;
            end else begin  // vsmul
              {d.operation, d.rounds, d.clips} = {OpMulh, 2'b11};
            end
          end
          6'b101???: begin  // Right shifts, which may scale, narrow, or do both and clip.
            {forms, d.operation} = {V | X | I, OpShiftRight};
            {wide_vs2, d.rounds, d.clips} = {funct6[2:1], &funct6[2:1]};
          end
          6'b11000?: {forms, d.unit, d.operation, wide_vd} = {V, UnitReducer, OpAdd, 1'b1};
          default: ;
        endcase
      end else begin  // OPMVV and OPMVX
        unique casez (funct6)
          6'b000???: begin
            {forms, d.unit, d.vs2.is_signed} = {V, UnitReducer, funct6[0]};
            unique casez (funct6[2:0])
              3'b000:  d.operation = OpAdd;
              3'b001:  d.operation = OpAnd;
              3'b010:  d.operation = OpOr;
              3'b011:  d.operation = OpXor;
              3'b10?:  d.operation = OpMin;
              default: d.operation = OpMax;
            endcase
          end
          6'b0010??: begin  // Averaging
            {forms, d.operation, d.rounds} = {V | X, funct6[1] ? OpSub : OpAdd, 1'b1};
            {d.vs2.is_signed, d.vs1.is_signed} = {2{funct6[0]}};
          end
          6'b001110: {forms, d.unit, d.operation, t.exclusive} = {X, UnitSlider, OpSlide1Up, 1'b1};
          6'b001111: {forms, d.unit, d.operation} = {X, UnitSlider, OpSlide1Down};
          6'b010000: begin
            {forms, d.vs1.kind} = {V | X, KindNone};
            if (form == X) begin  // vmv.s.x
              {d.operation, d.vd.kind, d.vs2.kind} = {OpMerge, KindSingle, KindNone};
              d.start  = '0;
              d.length = count_t'(vstart_i < vl_i);
              t.known  = vm && vs2 == '0;
            end else if (vs1 == '0) begin  // vmv.x.s
              {d.unit, d.vd.kind, d.vs2.kind, t.known} = {UnitScalar, KindNone, KindSingle, vm};
            end else begin
              {d.unit, d.vd.kind, d.vs2.kind} = {UnitMasks, KindNone, KindMask};
              d.operation = vs1[0] ? OpFirst : OpCpop;
              {t.known, t.needs_zero_vstart} = {vs1[4:1] == 4'b1000, 1'b1};
            end
          end
          6'b010010: begin  // vzext and vsext
            {forms, d.operation, d.vs1.kind, d.vs2.is_signed} = {V, OpExtend, KindNone, vs1[0]};
            d.vs2.width = sew_i - (vs1[1] ? 3'd1 : 3'd2);
            t.known     = vs1[4:2] == 3'b001;
          end
          6'b010100: begin
            {forms, d.vs1.kind, d.vs2.kind} = {V, KindNone, KindMask};
            {t.exclusive, t.needs_zero_vstart} = 2'b11;
            unique case (vs1)
              5'b00001: {d.unit, d.operation, d.vd.kind} = {UnitMasks, OpSbf, KindMask};
              5'b00010: {d.unit, d.operation, d.vd.kind} = {UnitMasks, OpSof, KindMask};
              5'b00011: {d.unit, d.operation, d.vd.kind} = {UnitMasks, OpSif, KindMask};
              5'b10000: {d.unit, d.operation} = {UnitIndexer, OpIota};
              5'b10001: begin
                {d.unit, d.operation, d.vs2.kind} = {UnitIndexer, OpId, KindNone};
                t = '{known: vs2 == '0, default: '0};
              end
              default:  t.known = 1'b0;
            endcase
          end
          6'b010111: begin
            {forms, d.unit, d.operation, d.vs1.kind} = {V, UnitPermuter, OpCompress, KindMask};
            {t.known, t.exclusive, t.needs_zero_vstart} = {vm, 2'b11};
          end
          6'b011???: begin
            {forms, d.unit, t.known} = {V, UnitMasks, vm};
            {d.vd.kind, d.vs2.kind, d.vs1.kind} = {3{KindMask}};
            unique case (funct6[2:0])
              3'b000:  d.operation = OpAndn;
              3'b001:  d.operation = OpAnd;
              3'b010:  d.operation = OpOr;
              3'b011:  d.operation = OpXor;
              3'b100:  d.operation = OpOrn;
              3'b101:  d.operation = OpNand;
              3'b110:  d.operation = OpNor;
              default: d.operation = OpXnor;
            endcase
          end
          6'b1000??: begin
            {forms, d.unit, d.operation} = {V | X, UnitDivider, funct6[1] ? OpRem : OpDiv};
            d.vs2.is_signed = funct6[0];
          end
          6'b1001??: begin
            {forms, d.operation} = {V | X, funct6[1:0] == 2'b01 ? OpMul : OpMulh};
            {d.vs2.is_signed, d.vs1.is_signed} = funct6[1:0];
          end
          6'b101001: {forms, d.operation} = {V | X, OpMadd};
          6'b101011: {forms, d.operation} = {V | X, OpNmsub};
          6'b101101: {forms, d.operation} = {V | X, OpMacc};
          6'b101111: {forms, d.operation} = {V | X, OpNmsac};
          6'b110???: begin
            {forms, d.operation, wide_vd} = {V | X, funct6[1] ? OpSub : OpAdd, 1'b1};
            {wide_vs2, d.vs2.is_signed, d.vs1.is_signed} = {funct6[2], {2{funct6[0]}}};
          end
          6'b1110??: begin
            {forms, d.operation, wide_vd, t.known} = {V | X, OpMul, 1'b1, funct6[1:0] != 2'b01};
            {d.vs2.is_signed, d.vs1.is_signed} = funct6[1:0];
          end
          6'b1111??: begin
            {forms, d.operation, wide_vd} = {funct6[1:0] == 2'b10 ? X : V | X, OpMacc, 1'b1};
            {d.vs2.is_signed, d.vs1.is_signed} = {^funct6[1:0], funct6[0]};
          end
          default: ;
        endcase
      end

      if (wide_vd) d.vd.width = sew_i + 1'b1;
      if (wide_vs2) d.vs2.width = sew_i + 1'b1;
      d.width = wide_vs2 ? d.vs2.width : d.vd.width;
      if (d.unit == UnitReducer) begin
        {d.vd.kind, d.vs1.kind, d.vs1.width} = {KindSingle, KindSingle, d.width};
        t.needs_zero_vstart = 1'b1;
      end
      if ((forms & form) == '0) t = '0;
    end
    instruction_o = d;
    traits_o      = t;
  end

endmodule
