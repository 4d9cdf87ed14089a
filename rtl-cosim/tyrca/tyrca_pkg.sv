// TYRCA's decoded operations.
package tyrca_pkg;

  parameter int unsigned KeccakWords = 50;

  typedef enum logic [1:0] {
    SelectRing,
    SelectGf,
    SelectKeccak
  } unit_e;

  // funct7, which each unit compares with its own encodings.
  typedef logic [6:0] operation_t;

endpackage
