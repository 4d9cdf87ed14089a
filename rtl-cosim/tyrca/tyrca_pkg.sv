// TYRCA's decoded operations.
package tyrca_pkg;

  parameter int unsigned KeccakWords = 50;

  typedef enum logic [1:0] {
    SelectRing,
    SelectGf,
    SelectKeccak,
    SelectState
  } unit_e;

  // funct7, which each unit compares with its own encodings.
  typedef logic [6:0] operation_t;

  // The R-Unit's hidden words.
  typedef struct packed {
    logic [31:0] t;
    logic [31:0] u;
    logic [31:0] a;
    logic [31:0] b;
  } ring_words_t;

endpackage
