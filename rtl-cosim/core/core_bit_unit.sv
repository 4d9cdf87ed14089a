// Zba, Zbb, Zbc, Zbs and Zbkb, in one cycle each, with the result registered for WB.
module core_bit_unit
  import cvxif_pkg::word_t;
  import core_encoding_pkg::*;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic [4:0] isa_i,
  input  logic       execute_i,
  input  op_e        op_i,
  input  word_t      a_i,
  input  word_t      b_i,
  output word_t      result_o
);

  function automatic word_t rotate_right(word_t value, logic [4:0] amount);
    return word_t'({value, value} >> amount);
  endfunction

  function automatic word_t reverse_bytes(word_t value);
    return {value[7:0], value[15:8], value[23:16], value[31:24]};
  endfunction

  function automatic word_t reverse_bits(word_t value);
    return {<<{value}};
  endfunction

  function automatic word_t or_each_byte(word_t value);
    return {{8{|value[31:24]}}, {8{|value[23:16]}}, {8{|value[15:8]}}, {8{|value[7:0]}}};
  endfunction

  function automatic word_t zip(word_t value);
    word_t zipped;
    for (int i = 0; i < 16; i++) zipped[2*i+:2] = {value[16+i], value[i]};
    return zipped;
  endfunction

  function automatic word_t unzip(word_t value);
    word_t unzipped;
    for (int i = 0; i < 16; i++) {unzipped[16+i], unzipped[i]} = value[2*i+:2];
    return unzipped;
  endfunction

  // The 32 bits of the carry-less product that start at `lowest`.
  function automatic word_t carry_less_product(word_t a, word_t b, logic [5:0] lowest);
    logic [63:0] product = '0;
    for (int i = 0; i < 32; i++) product ^= {32'b0, a & {32{b[i]}}} << i;
    return word_t'(product >> lowest);
  endfunction

  // The decoder has checked isa_i already, but synthesis cannot see that through the pipeline, and
  // would keep the logic of extensions that are strapped off.
  function automatic logic has(logic [4:0] extensions);
    return (isa_i & extensions) != '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (execute_i) begin
      if (has(IsaZba)) begin
        case (op_i)
          OpSh1add: result_o <= (a_i << 1) + b_i;
          OpSh2add: result_o <= (a_i << 2) + b_i;
          OpSh3add: result_o <= (a_i << 3) + b_i;
          default:  ;
        endcase
      end
      if (has(IsaZbb | IsaZbkb)) begin
        case (op_i)
          OpAndn:   result_o <= a_i & ~b_i;
          OpOrn:    result_o <= a_i | ~b_i;
          OpXnor:   result_o <= a_i ^ ~b_i;
          OpRol:    result_o <= rotate_right(a_i, -b_i[4:0]);
          OpRor:    result_o <= rotate_right(a_i, b_i[4:0]);
          OpRev8:   result_o <= reverse_bytes(a_i);
          OpPack:   result_o <= {b_i[15:0], a_i[15:0]};
          default:  ;
        endcase
      end
      if (has(IsaZbb)) begin
        case (op_i)
          OpOrcB:   result_o <= or_each_byte(a_i);
          OpSextB:  result_o <= {{24{a_i[7]}}, a_i[7:0]};
          OpSextH:  result_o <= {{16{a_i[15]}}, a_i[15:0]};
          OpClz:    result_o <= word_t'(leading_zeros(a_i));
          OpCtz:    result_o <= word_t'(leading_zeros(reverse_bits(a_i)));
          OpCpop:   result_o <= $countones(a_i);
          OpMin:    result_o <= $signed(a_i) < $signed(b_i) ? a_i : b_i;
          OpMax:    result_o <= $signed(a_i) < $signed(b_i) ? b_i : a_i;
          OpMinu:   result_o <= a_i < b_i ? a_i : b_i;
          OpMaxu:   result_o <= a_i < b_i ? b_i : a_i;
          default:  ;
        endcase
      end
      if (has(IsaZbs)) begin
        case (op_i)
          OpBclr:   result_o <= a_i & ~(32'd1 << b_i[4:0]);
          OpBset:   result_o <= a_i | (32'd1 << b_i[4:0]);
          OpBinv:   result_o <= a_i ^ (32'd1 << b_i[4:0]);
          OpBext:   result_o <= word_t'(a_i[b_i[4:0]]);
          default:  ;
        endcase
      end
      if (has(IsaZbkb)) begin
        case (op_i)
          OpPackh:  result_o <= {16'b0, b_i[7:0], a_i[7:0]};
          OpBrev8:  result_o <= reverse_bytes(reverse_bits(a_i));
          OpZip:    result_o <= zip(a_i);
          OpUnzip:  result_o <= unzip(a_i);
          default:  ;
        endcase
      end
      if (has(IsaZbc) && op_i inside {OpClmul, OpClmulr, OpClmulh}) begin
        result_o <= carry_less_product(a_i, b_i,
                                       op_i == OpClmul ? 6'd0 : op_i == OpClmulr ? 6'd31 : 6'd32);
      end
    end
  end

endmodule
