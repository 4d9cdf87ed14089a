// Rounding and saturation of one element.
package vector_fixed_point_pkg;

  import cvxif_pkg::word_t;
  import vector_pkg::*;

  // Wide enough for the sum or difference of two elements, whether they are signed or not.
  typedef logic signed [33:0] exact_t;

  // Shifts right by 0 to 32 bits, and rounds.
  function automatic exact_t scale(logic signed [63:0] value, logic [5:0] distance,
                                   rounding_e rounding);
    exact_t      kept;
    logic        half, up;
    logic [30:0] rest;
    kept         = exact_t'(value >>> distance);
    {half, rest} = value[31:0] << (6'd32 - distance);
    unique case (rounding)
      RoundNearestUp:   up = half;
      RoundNearestEven: up = half && (rest != '0 || kept[0]);
      RoundToOdd:       up = !kept[0] && (half || rest != '0);
      default:          up = 1'b0;
    endcase
    return kept + exact_t'({1'b0, up});
  endfunction

  // Whether the value does not fit, and the nearest element. Bits above the element's width may be
  // anything.
  function automatic logic [32:0] clip(exact_t value, width_t width, logic is_signed);
    word_t element, limit;
    element = extend(value[31:0], width, is_signed);
    limit   = {32{!value[33]}} ^ (word_t'(is_signed) << (bits_of(width) - 1'b1));
    return value == {{2{is_signed && element[31]}}, element} ? {1'b0, element} : {1'b1, limit};
  endfunction

endpackage
