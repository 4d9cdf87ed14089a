#include "rtl-cosim/activity/circuit.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <utility>

namespace pqvp::activity {
namespace {

constexpr unsigned kMaxInputs = 6;

}  // namespace

Circuit::Circuit(const nlohmann::json& netlist) : values_(netlist.at("nets").get<std::size_t>()) {
  for (const auto& clock : netlist.at("clocks")) {
    Clock& added =
        clocks_.emplace_back(Clock{clock.at("net"), clock.at("parent"), clock.at("enable")});
    for (const auto& pair : clock.at("flip_flops")) added.flip_flops.push_back({pair[0], pair[1]});
  }
  for (const auto& reset : netlist.at("resets")) {
    resets_.push_back({reset.at("net"), reset.at("level"), reset.at("states")});
  }
  for (const auto& memory : netlist.at("memories")) {
    Memory& added =
        memories_.emplace_back(Memory{memory.at("offset"), memory.at("words"), memory.at("width")});
    added.bits.resize(added.words * added.width);
  }
  for (const auto& [name, ports] : {std::pair{"asynchronous_reads", &asynchronous_reads_},
                                    {"reads", &reads_},
                                    {"writes", &writes_}}) {
    for (const auto& port : netlist.at(name)) {
      ports->push_back({port.at("memory"), port.at("clock"), port.at("address"), port.at("data"),
                        port.at("enables"), port.at("bit_enables"),
                        port.value("is_transparent", false), port.value("reset", Net{0}),
                        port.value("reset_value", std::vector<std::uint8_t>()),
                        port.value("reset_needs_enable", false)});
    }
  }
  add_gates(netlist.at("gates"));
  take_activity();
  toggle(1);
  propagate();
  take_activity();
}

// Each is a list of its table, its output and its inputs.
void Circuit::add_gates(const nlohmann::json& gates) {
  std::vector<std::vector<std::uint32_t>> loads_of(values_.size());
  awake_.resize(gates.size() / 64 + 1);
  for (const auto& gate : gates) {
    const auto index = static_cast<std::uint32_t>(gates_.size());
    const Gate& added = gates_.emplace_back(Gate{gate[0], gate[1], 0});
    const bool is_port = added.output == 0;
    if (is_port) memories_[asynchronous_reads_[added.table].memory].readers.push_back(index);
    for (std::size_t i = 2; i < gate.size(); ++i) {
      loads_of[gate[i]].push_back(index << kMaxInputs | (is_port ? 0 : 1U << (i - 2)));
    }
    wake(index);
  }
  for (const auto& loads : loads_of) {
    first_load_.push_back(static_cast<std::uint32_t>(loads_.size()));
    loads_.insert(loads_.end(), loads.begin(), loads.end());
  }
  first_load_.push_back(static_cast<std::uint32_t>(loads_.size()));
}

Activity Circuit::take_activity() {
  const std::vector<std::uint64_t> for_memories(memories_.size());
  return std::exchange(activity_,
                       {0, std::vector<std::uint64_t>(values_.size()), for_memories, for_memories});
}

void Circuit::toggle(Net net) {
  activity_.toggles[net] += is_counting ? 1 : 0;
  const std::uint32_t* const end = loads_.data() + first_load_[net + 1];
  for (const std::uint32_t* load = loads_.data() + first_load_[net]; load != end; ++load) {
    const std::uint32_t gate = *load >> kMaxInputs;
    gates_[gate].inputs ^= *load % (1U << kMaxInputs);
    wake(gate);
  }
  values_[net] ^= 1;
}

[[gnu::flatten]] void Circuit::propagate() {
  for (std::size_t word = 0; word < awake_.size(); ++word) {
    while (const std::uint64_t waiting = awake_[word]) {
      awake_[word] = waiting & (waiting - 1);
      const Gate& gate = gates_[64 * word + std::countr_zero(waiting)];
      if (gate.output == 0) [[unlikely]] {
        changed_.clear();
        const Port& port = asynchronous_reads_[gate.table];
        note_changes(port, word_at(port));
        for (const Net net : changed_) toggle(net);
      } else if ((gate.table >> gate.inputs & 1) != values_[gate.output]) {
        toggle(gate.output);
      }
    }
  }
}

// Returns whether any reset is active.
bool Circuit::apply_resets() {
  bool is_any_active = false;
  for (const Reset& reset : resets_) {
    if (value(reset.net)) continue;
    is_any_active = true;
    for (const Net state : reset.states) set(state, reset.level);
  }
  return is_any_active;
}

void Circuit::settle() {
  propagate();
  if (apply_resets()) propagate();
}

void Circuit::clock_edge() {
  ++activity_.cycles;
  changed_.clear();
  for (Clock& clock : clocks_) {
    clock.ticks = &clock == clocks_.data() || (clocks_[clock.parent].ticks && value(clock.enable));
    if (!clock.ticks) continue;
    activity_.toggles[clock.net] += 2;
    for (const FlipFlop& flip_flop : clock.flip_flops) {
      if (value(flip_flop.data) != value(flip_flop.state)) changed_.push_back(flip_flop.state);
    }
  }
  for (const Port& port : reads_) {
    if (!port.is_transparent) read_at_edge(port);
  }
  for (const Port& port : writes_) {
    if (is_accessed(port)) write(port);
  }
  // These see what has been written at the same edge.
  for (const Port& port : reads_) {
    if (port.is_transparent) read_at_edge(port);
  }
  for (const Net net : changed_) toggle(net);
  apply_resets();
}

bool Circuit::is_accessed(const Port& port) const {
  return clocks_[port.clock].ticks &&
         std::ranges::any_of(port.enables, [this](Net net) { return value(net); });
}

// Null if the address is out of range.
std::uint8_t* Circuit::word_at(const Port& port) {
  Memory& memory = memories_[port.memory];
  std::size_t address = 0;
  for (std::size_t i = 0; i < port.address.size(); ++i) {
    address |= std::size_t{values_[port.address[i]]} << i;
  }
  address -= memory.offset;
  return address < memory.words ? &memory.bits[address * memory.width] : nullptr;
}

// Adds to changed_ the data nets that differ from `word`, for which null stands for zero.
void Circuit::note_changes(const Port& port, const std::uint8_t* word) {
  for (std::size_t i = 0; i < port.data.size(); ++i) {
    if (values_[port.data[i]] != (word != nullptr ? word[i] : 0)) changed_.push_back(port.data[i]);
  }
}

void Circuit::read_at_edge(const Port& port) {
  const bool is_enabled = is_accessed(port);
  if (value(port.reset) && (port.reset_needs_enable ? is_enabled : clocks_[port.clock].ticks)) {
    note_changes(port, port.reset_value.data());
  } else if (is_enabled) {
    ++activity_.reads[port.memory];
    note_changes(port, word_at(port));
  }
}

void Circuit::write(const Port& port) {
  std::uint8_t* const word = word_at(port);
  if (word == nullptr) return;
  ++activity_.writes[port.memory];
  for (std::size_t i = 0; i < port.data.size(); ++i) {
    if (value(port.bit_enables[i])) word[i] = values_[port.data[i]];
  }
  for (const std::uint32_t reader : memories_[port.memory].readers) wake(reader);
}

}  // namespace pqvp::activity
