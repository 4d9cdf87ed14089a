#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace pqvp::activity {

// Nets 0 and 1 are the constants.
using Net = std::uint32_t;
using Nets = std::vector<Net>;

// What has happened in a number of cycles.
struct Activity {
  std::uint64_t cycles = 0;
  std::vector<std::uint64_t> toggles;  // Of each net.
  std::vector<std::uint64_t> reads;    // Of each memory, over all its ports.
  std::vector<std::uint64_t> writes;
};

// A synchronous netlist, as studies/src/pqvp_synth/activity/circuit.py writes it. Gates have no
// delay, so a net toggles at most once in a cycle. Only gates whose inputs change are evaluated.
// A cycle is: set() the inputs, settle(), clock_edge(). All registers and memories start as zero.
class Circuit {
 public:
  explicit Circuit(const nlohmann::json& netlist);

  bool value(Net net) const { return values_[net] != 0; }
  // For an input, or the net that holds a flip-flop's state.
  void set(Net net, bool level) {
    if (value(net) != level) toggle(net);
  }
  void settle();
  void clock_edge();

  // While this is false, toggles are not counted.
  bool is_counting = true;
  // Returns the activity since the last call.
  Activity take_activity();

 private:
  // A gate with the output 0 stands for an asynchronous read port, whose index is its `table`.
  struct Gate {
    std::uint64_t table;
    Net output;
    std::uint32_t inputs;  // Their present values, which are the index into the table.
  };
  struct FlipFlop {
    Net data;
    Net state;
  };
  // The root of the clock comes first, and each gated clock after its parent.
  struct Clock {
    Net net;
    std::uint32_t parent;
    Net enable;
    std::vector<FlipFlop> flip_flops;
    bool ticks = false;
  };
  // While `net` is low, it forces `states` to `level`.
  struct Reset {
    Net net;
    bool level;
    Nets states;
  };
  struct Memory {
    std::size_t offset;
    std::size_t words;
    std::size_t width;
    std::vector<std::uint8_t> bits;
    std::vector<std::uint32_t> readers;  // The gates of its asynchronous ports.
  };
  struct Port {
    std::uint32_t memory;
    std::uint32_t clock;
    Nets address;
    Nets data;
    Nets enables;      // Any of these starts an access.
    Nets bit_enables;  // Of a write port.
    // The rest is for a clocked read port.
    bool is_transparent;
    Net reset;
    std::vector<std::uint8_t> reset_value;
    bool reset_needs_enable;
  };

  void add_gates(const nlohmann::json& gates);
  void toggle(Net net);
  void wake(std::uint32_t gate) { awake_[gate / 64] |= std::uint64_t{1} << gate % 64; }
  void propagate();
  bool apply_resets();
  bool is_accessed(const Port& port) const;
  std::uint8_t* word_at(const Port& port);
  void note_changes(const Port& port, const std::uint8_t* word);
  void read_at_edge(const Port& port);
  void write(const Port& port);

  std::vector<std::uint8_t> values_;
  std::vector<Gate> gates_;  // Each comes after those that drive it.
  std::vector<std::uint64_t> awake_;
  // The loads of net n are those from first_load_[n] up to first_load_[n + 1]. Each is a gate's
  // index, shifted left past the bit that the net has in that gate's `inputs`.
  std::vector<std::uint32_t> first_load_;
  std::vector<std::uint32_t> loads_;
  std::vector<Clock> clocks_;
  std::vector<Reset> resets_;
  std::vector<Memory> memories_;
  std::vector<Port> asynchronous_reads_;
  std::vector<Port> reads_;
  std::vector<Port> writes_;
  Nets changed_;
  Activity activity_;
};

}  // namespace pqvp::activity
