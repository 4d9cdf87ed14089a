// The counters, with mcountinhibit and mhpmevent.
//
// Events count as they leave WB, so the counters run one cycle behind EX. A CSR instruction
// therefore reads in its second cycle in EX and writes from WB, over its own events. The half
// that it does not write goes back to what it was at the read.
module core_counters
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        running_i,
  input  events_t     events_i,

  input  logic        read_i,
  input  csr_t        read_csr_i,
  output word_t       read_data_o,

  input  logic        write_i,
  input  csr_t        write_csr_i,
  input  word_t       write_data_i
);

  localparam int FirstEventCounter = 3;
  localparam word_t InhibitMask = ~(32'd1 << CounterTime);
  localparam word_t EventMask = (32'd1 << $bits(events_t)) - 32'd1;

  word_t       mcountinhibit_q;
  logic [63:0] counters_q[32];
  word_t       mhpmevents_q[32];

  logic [4:0]  read_index;
  logic [63:0] read_counter;

  always_comb begin
    read_index   = read_csr_i[4:0];
    read_counter = '0;
    read_data_o  = '0;
    if (read_i) begin
      read_counter = counters_q[read_index];
      case (read_csr_i[11:5])
        BankEvents: begin
          read_data_o = read_index == '0 ? mcountinhibit_q & InhibitMask :
                                           mhpmevents_q[read_index] & EventMask;
        end
        BankMachineHigh, BankUserHigh: read_data_o = read_counter[63:32];
        default:                       read_data_o = read_counter[31:0];
      endcase
    end
  end

  logic [4:0] write_index;
  word_t      other_half_q;

  assign write_index = write_csr_i[4:0];

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      other_half_q <= read_csr_i[11:5] == BankMachineHigh ? read_counter[31:0] :
                                                            read_counter[63:32];
    end
  end

  // The event counters stand still until some event has been selected, which spares a simulator 29
  // adders. Restored state arrives while the core is not running.
  logic selected_q;

  function automatic logic any_selected();
    word_t selected = '0;
    for (int i = FirstEventCounter; i < 32; i++) selected |= mhpmevents_q[i];
    return selected != '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!running_i) selected_q <= any_selected();
    else if (write_i && write_csr_i[11:5] == BankEvents && write_index != '0) selected_q <= 1'b1;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      mcountinhibit_q <= '0;
      for (int i = 0; i < 32; i++) counters_q[i] <= '0;
      for (int i = 0; i < 32; i++) mhpmevents_q[i] <= '0;
    end else if (running_i) begin
      counters_q[CounterCycle] <= counters_q[CounterCycle] + 64'(!mcountinhibit_q[CounterCycle]);
      counters_q[CounterInstret] <= counters_q[CounterInstret] +
                                    64'(events_i.instruction && !mcountinhibit_q[CounterInstret]);
      if (selected_q) begin
        for (int i = FirstEventCounter; i < 32; i++) begin
          counters_q[i] <= counters_q[i] +
              64'($countones(mhpmevents_q[i] & word_t'(events_i) & {32{!mcountinhibit_q[i]}}));
        end
      end
      if (write_i) begin
        case (write_csr_i[11:5])
          BankMachineLow:  counters_q[write_index] <= {other_half_q, write_data_i};
          BankMachineHigh: counters_q[write_index] <= {write_data_i, other_half_q};
          default: begin
            if (write_index == '0) mcountinhibit_q <= write_data_i & InhibitMask;
            else mhpmevents_q[write_index] <= write_data_i & EventMask;
          end
        endcase
      end
    end
  end

endmodule
