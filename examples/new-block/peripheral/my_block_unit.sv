// The registers and the multiplier of my_block, apart from its bus. my_block.h describes them.
module my_block_unit #(
  parameter int unsigned Modulus = 3329
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  // An access takes effect at once. Its answer holds from the next cycle until the next access.
  input  logic        access_i,
  input  logic        write_i,
  input  logic [11:0] offset_i,
  input  logic [3:0]  byte_enables_i,
  input  logic [31:0] data_i,
  output logic [31:0] data_o,
  output logic        error_o,

  output logic        busy_o,
  output logic        irq_o
);

  typedef enum logic [1:0] {
    RegA,
    RegB,
    RegStatus,
    RegResult
  } register_e;

  logic [15:0] a_q, b_q, sum_d, sum_q, result_q;
  logic [4:0]  bits_left_q;
  logic        done_q, refuses, writes;
  register_e   register;

  assign register = register_e'(offset_i[3:2]);
  assign refuses  = offset_i[11:4] != '0 ||
                    (write_i && (register == RegResult || byte_enables_i != '1 ||
                                 (busy_o && register != RegStatus)));
  assign writes   = access_i && write_i && !refuses;
  assign busy_o   = bits_left_q != '0;
  assign irq_o    = done_q;

  // Horner's rule, from the top bit of B down.
  assign sum_d = 16'((2 * 32'(sum_q) + (b_q[15] ? 32'(a_q) : 0)) % Modulus);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {a_q, b_q, sum_q, result_q, bits_left_q, done_q} <= '0;
    end else begin
      if (writes && register == RegA) a_q <= data_i[15:0];
      if (writes && register == RegStatus && data_i[1]) done_q <= 1'b0;
      if (writes && register == RegB) begin
        b_q         <= data_i[15:0];
        sum_q       <= '0;
        bits_left_q <= 5'd16;
      end else if (busy_o) begin
        b_q         <= b_q << 1;
        sum_q       <= sum_d;
        bits_left_q <= bits_left_q - 1'b1;
      end
      if (bits_left_q == 5'd1) begin
        result_q <= sum_d;
        done_q   <= 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (access_i) begin
      error_o <= refuses;
      unique case (register)
        RegA:      data_o <= 32'(a_q);
        RegStatus: data_o <= 32'({done_q, busy_o});
        RegResult: data_o <= 32'(result_q);
        default:   data_o <= '0;
      endcase
    end
  end

  logic unused;
  assign unused = ^{offset_i[1:0], data_i[31:16]};

endmodule
