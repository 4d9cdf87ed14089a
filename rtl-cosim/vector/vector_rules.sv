// Whether a computation, load or store may run under the current configuration.
module vector_rules
  import vector_pkg::*;
(
  input  traits_t        traits_i,
  input  operand_t       vd_i,
  input  operand_t       vs2_i,
  input  operand_t       vs1_i,
  input  logic [2:0]     last_field_i,
  input  logic           uses_v0_i,
  input  logic           store_i,
  input  configuration_t configuration_i,
  output logic           accept_o
);

  // The registers from `base` up to just below `limit`.
  typedef struct packed {
    logic       legal;
    logic [5:0] base;
    logic [5:0] limit;
  } span_t;

  function automatic span_t span_of(kind_e kind, register_t base, width_t width,
                                    logic [2:0] last_field, logic signed [4:0] scale);
    logic [3:0] size;
    logic [9:0] registers;
    logic       aligned;
    size      = kind == KindGroup ? group_size_of(width, scale) : '0;
    registers = (10'(last_field) + 1'b1) << size;
    aligned   = base >> size << size == base;
    return '{
        legal: width <= Width32 && aligned && registers <= 8 && 10'(base) + registers <= 32,
        base: 6'(base),
        limit: 6'(base) + 6'(registers)
    };
  endfunction

  logic unused_signs;
  assign unused_signs = ^{vd_i.is_signed, vs2_i.is_signed, vs1_i.is_signed, configuration_i.vl};

  logic signed [4:0] scale;
  span_t             vd, source;
  kind_e             kind;
  width_t            width;
  logic              legal;

  always_comb begin
    {scale, vd, source, width, legal} = '0;
    kind = KindNone;
    if (traits_i.known) begin
      // The logarithm of LMUL / SEW, with SEW in bytes.
      scale = traits_i.whole ? 5'(traits_i.whole_lmul) - 5'(vd_i.width)
                             : 5'(configuration_i.lmul) - 5'(configuration_i.sew);
      vd    = span_of(vd_i.kind, vd_i.base, vd_i.width, last_field_i, scale);
      legal = vd.legal && (traits_i.whole || !configuration_i.vill)
              && !(traits_i.needs_zero_vstart && configuration_i.vstart != '0);

      if (uses_v0_i && !store_i && vd_i.base == '0) begin
        legal &= vd_i.kind != KindGroup && !traits_i.exclusive;
      end

      for (int i = 1; i <= 2; i++) begin
        kind   = i == 1 ? vs1_i.kind : vs2_i.kind;
        width  = i == 1 ? vs1_i.width : vs2_i.width;
        source = span_of(kind, i == 1 ? vs1_i.base : vs2_i.base, width, '0, scale);
        legal &= source.legal;
        if (kind != KindNone && !store_i && source.base < vd.limit && vd.base < source.limit) begin
          // Section 5.2 of the RISC-V vector specification says when operands may overlap.
          if (traits_i.exclusive) begin
            legal = 1'b0;
          end else if (kind == KindGroup && vd_i.kind != KindSingle) begin
            if (vd_i.kind == KindMask || vd_i.width <= width) legal &= vd.base == source.base;
            else legal &= scale + signed'(5'(width)) >= 0 && vd.limit == source.limit;
          end
        end
      end
    end
  end

  assign accept_o = legal;

endmodule
