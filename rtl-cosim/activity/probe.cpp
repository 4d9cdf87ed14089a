// A plug-in that stands in front of a block's real one, and gives its netlist the same inputs. It
// stops the run if their outputs differ, and at the end writes how often each net has toggled.
// Three plusargs name its files: +probe_rtl=PLUGIN, +probe_circuit=JSON and +probe_activity=JSON.
// With +probe_state=1, the netlist also gets what pqvp writes to the RTL's STATE.
#include <dlfcn.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <string>

#include "rtl-cosim/activity/circuit.hpp"
#include "rtl-cosim/plugin/abi.hpp"

namespace pqvp::activity {
namespace {

using nlohmann::json;

// Until the first reset is over, registers may differ where synthesis has encoded them anew.
constexpr std::uint64_t kUncheckedCycles = 8;
// At the end, the netlist gets this long to come to rest, and then as long to show an idle cycle.
constexpr int kIdleCycles = 64;

std::vector<std::string> plusargs;

// Empty if there is no such plusarg.
std::string plusarg(const std::string& name) {
  const std::string start = "+" + name + "=";
  const auto found =
      std::ranges::find_if(plusargs, [&](const auto& word) { return word.starts_with(start); });
  return found == plusargs.end() ? "" : found->substr(start.size());
}

// Null if the real plug-in does not load, or lacks that function.
template <typename Function>
Function* from_rtl(const char* name) {
  void* const library = dlopen(plusarg("probe_rtl").c_str(), RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library, name));
}

json to_json(const Activity& activity) {
  return {{"cycles", activity.cycles},
          {"toggles", activity.toggles},
          {"reads", activity.reads},
          {"writes", activity.writes}};
}

// A port or a register of the RTL, with the netlist's net for each bit. Net 0 stands for none.
struct Wire {
  bool bit(std::size_t i) const { return (storage[i / 8] >> i % 8 & 1) != 0; }

  std::string name;
  std::uint8_t* storage;
  Nets nets;
};

class Probe : public plugin::Instance {
 public:
  Probe(const plugin::Api& rtl_api, plugin::Instance& real, const json& netlist)
      : plugin::Instance(real), api(rtl_api), rtl(&real), circuit_(netlist) {
    for (const plugin::Port& port : std::span(ports, port_count)) {
      auto* const storage = static_cast<std::uint8_t*>(port.value);
      if (netlist.at("clock") == port.name) clock_ = storage;
      if (!netlist.at("ports").contains(port.name)) continue;
      const Wire wire{port.name, storage, netlist.at("ports").at(port.name)};
      if (wire.nets.size() != port.width) {
        throw std::runtime_error("its port " + wire.name + " has another width in the netlist");
      }
      (port.direction == plugin::Direction::Input ? inputs_ : outputs_).push_back(wire);
    }
    if (clock_ == nullptr) throw std::runtime_error("it lacks the netlist's clock");
    resting_ = netlist.at("resting_inputs").get<Nets>();

    // Without STATE, pqvp goes through the ports, where the netlist sees all that it does.
    const json& registers = netlist.at("state");
    if (plusarg("probe_state") != "1") state_count = 0;
    if (state_count > registers.size()) throw std::runtime_error("the netlist lacks its STATE");
    for (std::uint32_t i = 0; i < state_count; ++i) {
      Wire wire{"", static_cast<std::uint8_t*>(state[i].value), registers[i]};
      wire.nets.resize(std::min<std::size_t>(wire.nets.size(), 32 * state[i].words));
      registers_.push_back(wire);
    }
  }

  const char* evaluate(bool has_new_state) {
    if (has_new_state && !registers_.empty()) load_state();
    plugin::PinsHook* const evaluate_rtl = has_new_state || !pins_hook_ ? api.evaluate : pins_hook_;
    const bool rises = *clock_ != 0 && !was_high_;
    was_high_ = *clock_ != 0;
    if (rises) {
      // A transactor may have driven an input since the RTL last settled.
      *clock_ = 0;
      if (const char* failure = evaluate_rtl(rtl)) return failure;
      *clock_ = 1;
      follow_cycle();
    }
    return failure_.empty() ? evaluate_rtl(rtl) : failure_.c_str();
  }

  void write_activity() {
    const Activity run = circuit_.take_activity();
    // A block that has never been clocked has yet to see the end of its reset.
    drive(inputs_);
    for (const Net net : resting_) circuit_.set(net, false);
    idle();
    std::ofstream(plusarg("probe_activity"))
        << json{{"run", to_json(run)}, {"idle", to_json(idle())}};
  }

  const plugin::Api& api;
  plugin::Instance* rtl;

 private:
  void drive(const std::vector<Wire>& wires) {
    for (const Wire& wire : wires) {
      for (std::size_t i = 0; i < wire.nets.size(); ++i) {
        if (wire.nets[i] != 0) circuit_.set(wire.nets[i], wire.bit(i));
      }
    }
    circuit_.settle();
  }

  // What pqvp writes straight into the registers costs no energy.
  void load_state() {
    drive(inputs_);
    circuit_.is_counting = false;
    drive(registers_);
    circuit_.is_counting = true;
  }

  void follow_cycle() {
    drive(inputs_);
    if (++cycles_ > kUncheckedCycles) compare_outputs();
    circuit_.clock_edge();
  }

  void compare_outputs() {
    for (const Wire& wire : outputs_) {
      for (std::size_t i = 0; i < wire.nets.size(); ++i) {
        if (circuit_.value(wire.nets[i]) == wire.bit(i)) continue;
        failure_ = "the netlist differs in bit " + std::to_string(i) + " of " + wire.name +
                   ", before clock edge " + std::to_string(cycles_);
        return;
      }
    }
  }

  Activity idle() {
    for (int i = 0; i < kIdleCycles; ++i) {
      circuit_.settle();
      circuit_.clock_edge();
    }
    return circuit_.take_activity();
  }

  Circuit circuit_;
  plugin::PinsHook* pins_hook_ = from_rtl<plugin::PinsHook>(plugin::kPinsHook);
  std::uint8_t* clock_ = nullptr;
  bool was_high_ = false;
  std::uint64_t cycles_ = 0;
  std::vector<Wire> inputs_;
  std::vector<Wire> outputs_;
  std::vector<Wire> registers_;
  Nets resting_;
  std::string failure_;
};

Probe& probe_of(plugin::Instance* instance) { return *static_cast<Probe*>(instance); }

plugin::Instance* create(const char** error) {
  static std::string message;
  try {
    auto* const entry = from_rtl<plugin::EntryPoint>(plugin::kEntryPoint);
    if (entry == nullptr) throw std::runtime_error("+probe_rtl does not name a plug-in");
    const json netlist = json::parse(std::ifstream(plusarg("probe_circuit")));
    plugin::Instance* const rtl = entry()->create(error);
    return rtl == nullptr ? nullptr : new Probe(*entry(), *rtl, netlist);
  } catch (const std::exception& failure) {
    message = failure.what();
    *error = message.c_str();
    return nullptr;
  }
}

void destroy(plugin::Instance* instance) {
  Probe& probe = probe_of(instance);
  probe.write_activity();
  probe.api.destroy(probe.rtl);
  delete &probe;
}

const char* evaluate(plugin::Instance* instance) { return probe_of(instance).evaluate(true); }

void enable_assertions(plugin::Instance* instance, bool on) {
  probe_of(instance).api.enable_assertions(probe_of(instance).rtl, on);
}

template <typename... Arguments>
const char* refuse_waves(plugin::Instance* /*instance*/, Arguments... /*unused*/) {
  return "the activity probe records no waves";
}

}  // namespace
}  // namespace pqvp::activity

extern "C" [[gnu::visibility("default")]] const pqvp::plugin::Api* pqvp_rtl_plugin() {
  using namespace pqvp::activity;
  static constexpr pqvp::plugin::Api kApi{pqvp::plugin::kAbiVersion,
                                          create,
                                          destroy,
                                          evaluate,
                                          enable_assertions,
                                          refuse_waves<const char*>,
                                          refuse_waves<std::uint64_t>,
                                          refuse_waves<>};
  return &kApi;
}

extern "C" [[gnu::visibility("default")]] void pqvp_rtl_plusargs(const char* const* words,
                                                                 std::uint32_t count) {
  using namespace pqvp;
  activity::plusargs.assign(words, words + count);
  auto* const pass = activity::from_rtl<plugin::PlusargsHook>(plugin::kPlusargsHook);
  if (pass != nullptr) pass(words, count);
}

extern "C" [[gnu::visibility("default")]] const char* pqvp_rtl_parameters() {
  using namespace pqvp;
  auto* const list = activity::from_rtl<plugin::ParametersHook>(plugin::kParametersHook);
  return list == nullptr ? "" : list();
}

extern "C" [[gnu::visibility("default")]] const char* pqvp_rtl_evaluate_pins(
    pqvp::plugin::Instance* instance) {
  return pqvp::activity::probe_of(instance).evaluate(false);
}
