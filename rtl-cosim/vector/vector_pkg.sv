// The types that the vector unit's modules share.
package vector_pkg;

  import cvxif_pkg::word_t;

  parameter int unsigned Lanes = 4;
  parameter int unsigned RowBytes = 4 * Lanes;
  parameter int unsigned Vlen = 8 * RowBytes;

  // One register, which is also what a step handles.
  typedef logic [Lanes-1:0][31:0] row_t;
  typedef logic [4:0] register_t;
  // The address of a byte in the register file. It wraps around.
  typedef logic [8:0] place_t;
  // One bit for each element of a step, or for each byte of a row.
  typedef logic [RowBytes-1:0] flags_t;
  // A number of elements or bytes of a group, from 0 to Vlen.
  typedef logic [7:0] count_t;
  typedef logic [3:0] step_t;

  // The logarithm of an element's bytes. The rules reject anything above Width32.
  typedef logic [2:0] width_t;
  parameter width_t Width8 = 3'd0;
  parameter width_t Width16 = 3'd1;
  parameter width_t Width32 = 3'd2;

  typedef struct packed {
    logic              vill;
    width_t            sew;
    logic signed [2:0] lmul;  // The logarithm of LMUL.
    count_t            vl;
    logic              resumes;  // vstart is not 0.
  } configuration_t;

  typedef enum logic [2:0] {
    UnitCsrs,
    UnitMemory,
    UnitLanes,
    UnitSlider,
    UnitIndexer,
    UnitReducer,
    UnitMasks,
    UnitScalar
  } unit_e;

  typedef enum logic [5:0] {
    OpAnd, OpOr, OpXor, OpAndn, OpOrn, OpNand, OpNor, OpXnor,
    OpAdd, OpSub, OpRsub, OpMin, OpMax, OpMerge, OpExtend, OpShiftLeft, OpShiftRight,
    OpMul, OpMulh, OpMacc, OpNmsac, OpMadd, OpNmsub,
    OpEq, OpNe, OpLt, OpLe, OpGt,
    OpSlideUp, OpSlideDown, OpSlide1Up, OpSlide1Down,
    OpIota, OpId, OpCpop, OpFirst, OpSbf, OpSif, OpSof,
    OpLoad, OpStore,
    OpSetVl, OpSetVlmax, OpKeepVl, OpCsrWrite, OpCsrSet, OpCsrClear
  } operation_e;

  typedef enum logic [1:0] {
    KindNone,
    KindSingle,  // Elements in one register, whatever LMUL is.
    KindMask,
    KindGroup
  } kind_e;

  typedef struct packed {
    kind_e     kind;
    register_t base;
    width_t    width;
    logic      is_signed;
  } operand_t;

  typedef struct packed {
    unit_e      unit;
    operation_e operation;
    operand_t   vd;        // A store takes its data from here.
    operand_t   vs2;
    operand_t   vs1;       // KindNone stands for the scalar.
    width_t     width;     // The width of the widest operand.
    count_t     length;    // The number of elements.
    logic       masked;
    logic       reads_v0;  // v0 holds the carries, or the choices of a merge.
    logic       strided;
  } instruction_t;

  // What the rules need to know beside the instruction.
  typedef struct packed {
    logic       known;     // The encoding is one of Zve32x.
    logic       left_out;
    logic       whole;     // The instruction works on whole registers, and ignores vtype.
    logic [1:0] whole_lmul;
    logic       exclusive;  // vd may overlap neither vs2 nor the mask.
    logic       needs_zero_vstart;
  } traits_t;

  function automatic logic [5:0] bits_of(width_t width);
    return 6'd8 << width;
  endfunction

  function automatic count_t vlmax_of(width_t sew, logic signed [2:0] lmul);
    return count_t'(Vlen) >> (4'(sew) + 4'd3 - 4'(lmul));
  endfunction

  // Extends the element in the low bits of a word to 32 bits.
  function automatic word_t extend(word_t value, width_t width, logic is_signed);
    unique case (width)
      Width8:  return {{24{is_signed && value[7]}}, value[7:0]};
      Width16: return {{16{is_signed && value[15]}}, value[15:0]};
      default: return value;
    endcase
  endfunction

  // Repeats the element in the low bits of a word across the word.
  function automatic word_t splat(word_t value, width_t width);
    unique case (width)
      Width8:  return {4{value[7:0]}};
      Width16: return {2{value[15:0]}};
      default: return value;
    endcase
  endfunction

  function automatic logic is_less(word_t a, word_t b, logic is_signed);
    return {a[31] ^ is_signed, a[30:0]} < {b[31] ^ is_signed, b[30:0]};
  endfunction

  // Sets the lowest `count` flags.
  function automatic flags_t lowest_flags(count_t count);
    return count >= count_t'(RowBytes) ? '1 : ~({RowBytes{1'b1}} << count[3:0]);
  endfunction

  // The field of a whole-register instruction holds 0, 1, 3 or 7, for 1 to 8 registers.
  function automatic traits_t whole_traits(logic [2:0] field);
    return '{
        known: field inside {3'd0, 3'd1, 3'd3, 3'd7},
        whole: 1'b1,
        whole_lmul: 2'(field[0]) + 2'(field[1]) + 2'(field[2]),
        default: '0
    };
  endfunction

endpackage
