// Turns the instruction that leaves ID into a trap, if the PMP does not let it be fetched or the
// privilege level is too low for it.
module core_permissions
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic       enabled_i,
  input  logic       user_i,
  input  logic       wfi_traps_i,
  input  word_t      mcounteren_i,
  input  logic       lower_denied_i,
  input  logic       upper_denied_i,

  input  word_t      pc_i,
  input  csr_t       csr_i,
  input  decoded_t   decoded_i,
  input  word_t      immediate_i,
  output decoded_t   decoded_o,
  output word_t      immediate_o  // For a failed fetch, the address that failed.
);

  function automatic logic needs_machine_mode();
    case (decoded_i.unit)
      UnitFastCsr, UnitSlowCsr:
        return !(csr_i[11:5] inside {BankUserLow, BankUserHigh} && mcounteren_i[csr_i[4:0]]);
      UnitMret: return 1'b1;
      UnitWfi:  return wfi_traps_i;
      default:  return 1'b0;
    endcase
  endfunction

  always_comb begin
    decoded_o   = decoded_i;
    immediate_o = immediate_i;
    if (enabled_i) begin
      if (lower_denied_i || upper_denied_i) begin
        decoded_o               = '0;
        decoded_o.unit          = UnitTrap;
        decoded_o.cause         = CauseFetchFault;
        decoded_o.use_immediate = 1'b1;
        immediate_o             = lower_denied_i ? pc_i : pc_i + 32'd2;
      end else if (user_i && needs_machine_mode()) begin
        decoded_o.unit  = UnitTrap;
        decoded_o.cause = CauseIllegal;
      end else if (user_i && decoded_i.cause == CauseEcall) begin
        decoded_o.cause = CauseUserEcall;
      end
    end
  end

endmodule
