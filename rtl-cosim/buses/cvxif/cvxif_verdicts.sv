// Reads the commit channel for a coprocessor that holds one accepted instruction at a time.
//
// A commit also covers everything older and a kill everything newer, and either may name a rejected
// instruction. Ids wrap and may leave gaps, so telling older from newer takes the set of all ids in
// flight.
module cvxif_verdicts
  import cvxif_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,

  input  logic     issue_valid_i,
  input  logic     issue_ready_i,
  input  hartid_t  issue_hartid_i,
  input  id_t      issue_id_i,

  input  logic     commit_valid_i,
  input  id_t      commit_id_i,
  input  logic     commit_kill_i,

  input  logic     held_valid_i,
  input  id_t      held_id_i,

  // The first verdict on the current offer, from this cycle or an earlier one.
  output verdict_e offer_verdict_o,
  // The first verdict on the held instruction, in the cycle that it arrives.
  output verdict_e held_verdict_o
);

  typedef logic [NumIds-1:0] id_set_t;

  // Renumbers a set so that `origin` becomes id 0.
  function automatic id_set_t relative_to(id_set_t ids, id_t origin);
    return (ids >> origin) | (ids << id_t'(-origin));
  endfunction

  function automatic id_t lowest(id_set_t ids);
    id_set_t first;
    first = ids & -ids;
    return {|(first & 16'hff00), |(first & 16'hf0f0), |(first & 16'hcccc), |(first & 16'haaaa)};
  endfunction

  // These ids have been issued, whether accepted or not, and have no verdict yet.
  id_set_t undecided_d, undecided_q;
  id_t     last_issued_q;

  logic     waiting_q;  // The last cycle's offer did not transfer.
  hartid_t  waiting_hartid_q;
  id_t      waiting_id_q;
  verdict_e waiting_verdict_q;

  id_set_t offered, in_flight, covered;
  id_t     after_newest, oldest, distance;
  logic    precedes_all;

  assign offered   = id_set_t'(issue_valid_i) << issue_id_i;
  assign in_flight = undecided_q | offered | (id_set_t'(held_valid_i) << held_id_i);

  always_comb begin
    {after_newest, oldest, distance, precedes_all, covered} = '0;
    if (commit_valid_i) begin
      // Ids never wrap past one that is in flight, so counting up from the newest finds the oldest
      // first.
      after_newest = (issue_valid_i ? issue_id_i : last_issued_q) + 1'b1;
      oldest       = after_newest + lowest(relative_to(in_flight, after_newest));
      distance     = commit_id_i - oldest;

      // An id outside the span in flight is older if at most half the range behind the oldest.
      precedes_all = distance[IdWidth-1] && (relative_to(in_flight, oldest) >> distance) == '0;

      if (precedes_all) covered = {NumIds{commit_kill_i}};
      else if (commit_kill_i) covered = relative_to({NumIds{1'b1}} << distance, -oldest);
      else covered = relative_to({NumIds{1'b1}} >> ~distance, -oldest);
    end
  end

  verdict_e verdict;
  logic     same_offer, issued;

  assign verdict    = commit_kill_i ? VerdictKill : VerdictCommit;
  assign same_offer = waiting_q && waiting_id_q == issue_id_i && waiting_hartid_q == issue_hartid_i;
  assign issued     = issue_valid_i && issue_ready_i;

  always_comb begin
    offer_verdict_o = covered[issue_id_i] ? verdict : VerdictNone;
    if (same_offer && waiting_verdict_q != VerdictNone) offer_verdict_o = waiting_verdict_q;
  end

  assign held_verdict_o = undecided_q[held_id_i] && covered[held_id_i] ? verdict : VerdictNone;

  always_comb begin
    undecided_d = undecided_q & ~covered;
    if (issued && offer_verdict_o == VerdictNone) undecided_d |= offered;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      undecided_q       <= '0;
      last_issued_q     <= '0;
      waiting_q         <= 1'b0;
      waiting_hartid_q  <= '0;
      waiting_id_q      <= '0;
      waiting_verdict_q <= VerdictNone;
    end else begin
      undecided_q       <= undecided_d;
      waiting_q         <= issue_valid_i && !issue_ready_i;
      waiting_hartid_q  <= issue_hartid_i;
      waiting_id_q      <= issue_id_i;
      waiting_verdict_q <= offer_verdict_o;
      if (issued) last_issued_q <= issue_id_i;
    end
  end

endmodule
