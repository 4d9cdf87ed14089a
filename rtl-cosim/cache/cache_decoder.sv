// Decodes an offered instruction and checks its operands: rejecting is the only way to trap.
module cache_decoder
  import cache_encoding_pkg::*;
  import cache_pkg::*;
  import cvxif_pkg::*;
(
  input  geometry_t     geometry_i,
  input  word_t         ram_base_i,
  input  word_t         ram_size_i,
  input  array_format_t format_i,

  input  logic          valid_i,
  input  logic [6:0]    opcode_i,
  input  logic [2:0]    funct3_i,
  input  logic [6:0]    last_line_i,
  input  word_t         rs1_i,
  input  word_t         rs2_i,
  input  word_t         rs3_i,

  // The encoding is the cache's, whatever its operands are.
  output logic          known_o,
  output logic          legal_o,
  output logic          writeback_o,
  output read_flags_t   register_read_o,
  output instruction_t  instruction_o
);

  // An extent is the number of lines that an operand covers, or zero if the operand is no address.
  typedef logic [12:0] extent_t;

  function automatic word_t first_line(word_t address);
    return address >> geometry_i.offset_bits;
  endfunction

  function automatic logic in_ram(word_t address, extent_t extent);
    return extent == '0 ||
        ((address & ~('1 << geometry_i.offset_bits)) == '0 && address >= ram_base_i &&
         first_line(address - ram_base_i) + word_t'(extent) <= first_line(ram_size_i));
  endfunction

  function automatic logic overlap(word_t p, extent_t p_extent, word_t q, extent_t q_extent);
    return p_extent != '0 && q_extent != '0 &&
        first_line(p) < first_line(q) + word_t'(q_extent) &&
        first_line(q) < first_line(p) + word_t'(p_extent);
  endfunction

  function automatic logic same_lane(word_t p, word_t q);
    return lane_of(line_number_t'(first_line(p ^ q)), geometry_i.lane_bits) == '0;
  endfunction

  always_comb begin
    known_o         = 1'b0;
    legal_o         = 1'b0;
    writeback_o     = 1'b0;
    register_read_o = '0;
    instruction_o   = '0;

    if (valid_i && opcode_i inside {OpcodeLines, OpcodeArrays}) begin : decode
      automatic count_t lines = count_t'(last_line_i) + 1'b1;
      automatic count_t lane_mask = ~('1 << geometry_i.lane_bits);
      automatic count_t stride = (lines + lane_mask) & ~lane_mask;
      automatic extent_t planes = extent_t'(format_i.top_plane) * extent_t'(stride) +
                                  extent_t'(lines);
      automatic extent_t numbers = extent_t'(lines) << number_bits(format_i.top_plane);
      automatic extent_t a_extent = opcode_i == OpcodeLines ? extent_t'(lines) : planes;
      automatic extent_t b_extent = a_extent;
      automatic extent_t d_extent = a_extent;
      automatic word_t d = rs3_i;
      automatic logic may_alias = 1'b1;
      automatic logic transposes = 1'b0;

      known_o              = 1'b1;
      legal_o              = 1'b1;
      register_read_o      = 3'b111;
      instruction_o.format = format_i;

      if (opcode_i == OpcodeLines) begin
        instruction_o.kind = KindLines;
        unique case (funct3_i)
          Cand: instruction_o.operation = OpAnd;
          Cor:  instruction_o.operation = OpOr;
          Cxor: instruction_o.operation = OpXor;
          Ccpy, Cnot: begin
            instruction_o.operation = funct3_i == Ccpy ? OpCopy : OpNot;
            register_read_o         = 3'b101;
            b_extent                = '0;
          end
          Cset: begin
            instruction_o.operation = rs1_i == '0 ? OpZeros : OpOnes;
            register_read_o         = 3'b101;
            {a_extent, b_extent}    = '0;
          end
          Ccmp: begin
            instruction_o.operation = OpCompare;
            writeback_o             = 1'b1;
            legal_o                 = rs3_i != '0 && rs3_i <= word_t'(MaxLines);
            lines                   = count_t'(rs3_i);
            a_extent                = extent_t'(lines);
            b_extent                = a_extent;
            d_extent                = '0;
            d                       = rs1_i;
          end
          Cinfo: begin
            instruction_o.kind             = KindInfo;
            writeback_o                    = 1'b1;
            register_read_o                = 3'b001;
            {a_extent, b_extent, d_extent} = '0;
            unique case (rs1_i)
              word_t'(InfoLineBytes): instruction_o.info = 32'd1 << geometry_i.offset_bits;
              word_t'(InfoRowLines):  instruction_o.info = 32'd1 << geometry_i.lane_bits;
              word_t'(InfoCacheBytes): begin
                instruction_o.info =
                    32'd1 << geometry_i.offset_bits << geometry_i.lane_bits << geometry_i.row_bits;
              end
              word_t'(InfoArrayBits):  instruction_o.info = word_t'(format_i.top_plane) + 1;
              word_t'(InfoPolynomial): instruction_o.info = format_i.polynomial;
              default: legal_o = 1'b0;
            endcase
          end
          default: ;
        endcase
      end else begin
        unique case (funct3_i)
          BaConfig: begin
            instruction_o.kind             = KindConfig;
            instruction_o.format           = '{top_plane: plane_t'(rs1_i - 1), polynomial: rs2_i};
            register_read_o                = 3'b011;
            legal_o                        = rs1_i != '0 && rs1_i <= word_t'(MaxBits);
            {a_extent, b_extent, d_extent} = '0;
          end
          BaAdd: instruction_o.kind = KindAdd;
          BaMul, BaGfmul: begin
            instruction_o.kind = funct3_i == BaMul ? KindMul : KindGfMul;
            legal_o            = funct3_i == BaMul || format_i.polynomial[0];
            may_alias          = 1'b0;
          end
          ToPlanes, FromPlanes: begin
            instruction_o.kind = funct3_i == ToPlanes ? KindToPlanes : KindFromPlanes;
            register_read_o    = 3'b101;
            may_alias          = 1'b0;
            transposes         = 1'b1;
            b_extent           = '0;
            if (funct3_i == ToPlanes) a_extent = numbers;
            else d_extent = numbers;
          end
          default: begin
            known_o         = 1'b0;
            legal_o         = 1'b0;
            register_read_o = '0;
          end
        endcase
      end

      if (!in_ram(rs1_i, a_extent) || !in_ram(rs2_i, b_extent) || !in_ram(d, d_extent) ||
          (overlap(d, d_extent, rs1_i, a_extent) && !(may_alias && d == rs1_i)) ||
          (overlap(d, d_extent, rs2_i, b_extent) && !(may_alias && d == rs2_i))) begin
        legal_o = 1'b0;
      end

      instruction_o.a = line_number_t'(first_line(rs1_i));
      instruction_o.b = line_number_t'(first_line(rs2_i));
      instruction_o.d = line_number_t'(first_line(d));
      instruction_o.lines = lines;
      instruction_o.stride = stride;
      instruction_o.shares_bit_lines = transposes ||
          ((a_extent == '0 || same_lane(rs1_i, d)) && (b_extent == '0 || same_lane(rs2_i, d)));
    end
  end

endmodule
