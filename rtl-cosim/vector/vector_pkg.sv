// The types that the vector unit's modules share.
package vector_pkg;

  import cvxif_pkg::word_t;

  // Types cannot depend on a module's parameters, so these are sized for the largest Vlen.
  parameter int unsigned MaxVlen = 4096;

  typedef logic [4:0] register_t;
  // A number of elements or bytes of a group, from 0 to Vlen.
  typedef logic [$clog2(MaxVlen):0] count_t;
  // A distance in bytes. It wraps around the register file, so it can also be negative.
  typedef logic [$clog2(32*MaxVlen/8)-1:0] offset_t;

  // A byte of the register file.
  typedef struct packed {
    register_t base;
    offset_t   offset;
  } place_t;

  // The logarithm of an element's bytes. The rules reject anything above Width32.
  typedef logic [2:0] width_t;
  parameter width_t Width8 = 3'd0;
  parameter width_t Width16 = 3'd1;
  parameter width_t Width32 = 3'd2;

  // The values of vxrm.
  typedef enum logic [1:0] {
    RoundNearestUp,
    RoundNearestEven,
    RoundDown,
    RoundToOdd
  } rounding_e;

  typedef struct packed {
    logic              vill;
    width_t            sew;
    logic signed [2:0] lmul;  // The logarithm of LMUL.
    count_t            vl;
    count_t            vstart;
  } configuration_t;

  typedef enum logic [3:0] {
    UnitCsrs,
    UnitMemory,
    UnitLanes,
    UnitDivider,
    UnitSlider,
    UnitPermuter,
    UnitIndexer,
    UnitReducer,
    UnitMasks,
    UnitScalar
  } unit_e;

  typedef enum logic [5:0] {
    OpAnd, OpOr, OpXor, OpAndn, OpOrn, OpNand, OpNor, OpXnor,
    OpAdd, OpSub, OpRsub, OpMin, OpMax, OpMerge, OpExtend, OpShiftLeft, OpShiftRight,
    OpMul, OpMulh, OpMacc, OpNmsac, OpMadd, OpNmsub, OpDiv, OpRem,
    OpEq, OpNe, OpLt, OpLe, OpGt,
    OpSlideUp, OpSlideDown, OpSlide1Up, OpSlide1Down, OpGather, OpCompress,
    OpIota, OpId, OpCpop, OpFirst, OpSbf, OpSif, OpSof,
    OpLoad, OpLoadUntilFault, OpStore,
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
    count_t     start;     // The first element, and the one after the last.
    count_t     length;
    logic       masked;
    logic       reads_v0;  // v0 holds the carries, or the choices of a merge.
    logic       rounds;    // Fixed point: the result is scaled down, and rounded by vxrm.
    logic       clips;     // Fixed point: the result saturates.
    logic       strided;
    logic [2:0] last_field;  // A segment has one field more than this,
    logic [1:0] field_size;  // and each field a group of 2 ** field_size registers.
  } instruction_t;

  // What the rules need to know beside the instruction.
  typedef struct packed {
    logic       known;     // The encoding is one of Zve32x.
    logic       whole;     // The instruction works on whole registers, and ignores vtype.
    logic [1:0] whole_lmul;
    logic       exclusive;  // vd may overlap neither a source nor the mask.
    logic       needs_zero_vstart;
  } traits_t;

  // The first beat of a load or store that got a bus error.
  typedef struct packed {
    logic   valid;
    word_t  address;
    count_t element;
  } fault_t;

  function automatic logic [5:0] bits_of(width_t width);
    return 6'd8 << width;
  endfunction

  function automatic count_t vlmax_of(count_t vlen, width_t sew, logic signed [2:0] lmul);
    return vlen >> (4'(sew) + 4'd3 - 4'(lmul));
  endfunction

  // The logarithm of the registers that a group of such elements takes, where `scale` is that of
  // LMUL / SEW, with SEW in bytes. A fraction of a register takes a whole one.
  function automatic logic [3:0] group_size_of(width_t width, logic signed [4:0] scale);
    logic signed [4:0] emul;
    emul = scale + 5'(width);
    return emul < 0 ? '0 : emul[3:0];
  endfunction

  function automatic offset_t offset_of(count_t element, width_t width);
    return offset_t'(element) << width;
  endfunction

  // Extends the element in the low bits of a word to 32 bits.
  function automatic word_t extend(word_t value, width_t width, logic is_signed);
    unique case (width)
      Width8:  return {{24{is_signed && value[7]}}, value[7:0]};
      Width16: return {{16{is_signed && value[15]}}, value[15:0]};
      default: return value;
    endcase
  endfunction

  // The element that starts at a byte of a word.
  function automatic word_t element_at(word_t value, logic [1:0] at, width_t width,
                                       logic is_signed);
    return extend(value >> {at, 3'b000}, width, is_signed);
  endfunction

  // Of a lane's four elements, the second has at most 16 bits and the last two at most 8. Saying so
  // changes no result, and lets synthesis make their arithmetic that narrow.
  function automatic width_t width_at(int element, width_t width);
    return width & (element == 0 ? 3'b011 : element == 1 ? 3'b001 : 3'b000);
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
