// The plug-in's side of abi.hpp, compiled once for all plug-ins.
#include <verilated.h>
#include <verilated_syms.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "rtl-cosim/plugin/design.hpp"

namespace pqvp::plugin {
namespace {

constexpr char kRootScope[] = "rtl";

// What the RTL has printed during the current evaluation, and why it stopped, if it did.
std::string printed;
std::string stop_reason;

void note_stop(const char* file, int line, const char* reason) {
  if (!stop_reason.empty()) return;
  stop_reason = std::string(reason) + " at " + file + ":" + std::to_string(line);
}

class Simulation : public Instance {
 public:
  Simulation() : Instance{} {
    context_.threads(1);
    // Registers start with repeatable noise, so that a missing reset shows.
    context_.randReset(2);
    context_.randSeed(1);
    design_ = make_design(context_, kRootScope);
    for (const std::string& path : design_.state) registers_.push_back(find_register(path));

    block = design_.block;
    ports = design_.ports.data();
    port_count = static_cast<std::uint32_t>(design_.ports.size());
    state = registers_.data();
    state_count = static_cast<std::uint32_t>(registers_.size());
  }

  // The runtime reaches the context through a global, which another instance may have set.
  ~Simulation() { Verilated::threadContextp(&context_); }

  const char* evaluate() {
    if (!failure_.empty()) return failure_.c_str();
    Verilated::threadContextp(&context_);
    try {
      design_.evaluate();
    } catch (const std::exception& error) {
      stop_reason = error.what();
    }
    return printed.empty() && stop_reason.empty() ? nullptr : report();
  }

  void enable_assertions(bool on) { context_.assertOn(on); }

 private:
  StateRegister find_register(const std::string& path) const {
    const std::size_t dot = path.rfind('.');
    const std::string scope_name = std::string(kRootScope) + "." + path.substr(0, dot);
    const VerilatedScope* scope = context_.scopeFind(scope_name.c_str());
    const VerilatedVar* found = scope ? scope->varFind(path.substr(dot + 1).c_str()) : nullptr;
    if (!found) throw std::runtime_error("its STATE names " + path + ", which the RTL lacks");
    if (found->totalSize() % 4 != 0) {
      throw std::runtime_error("its STATE names " + path + ", which is not whole 32-bit words");
    }
    return {found->datap(), static_cast<std::uint32_t>(found->totalSize() / 4)};
  }

  const char* report() {
    std::string text = std::exchange(printed, {});
    if (stop_reason.empty()) {
      std::fputs(text.c_str(), stderr);
      return nullptr;
    }
    // A failed assertion prints its message and then calls $stop.
    text.erase(text.find_last_not_of('\n') + 1);
    failure_ = std::exchange(stop_reason, {});
    if (!text.empty()) failure_ = text + " (" + failure_ + ")";
    return failure_.c_str();
  }

  VerilatedContext context_;
  Design design_;
  std::vector<StateRegister> registers_;
  std::string failure_;
};

Instance* create(const char** error) {
  static std::string message;
  try {
    return new Simulation;
  } catch (const std::exception& failure) {
    message = failure.what();
    *error = message.c_str();
    return nullptr;
  }
}

void destroy(Instance* instance) { delete static_cast<Simulation*>(instance); }

const char* evaluate(Instance* instance) { return static_cast<Simulation*>(instance)->evaluate(); }

void enable_assertions(Instance* instance, bool on) {
  static_cast<Simulation*>(instance)->enable_assertions(on);
}

}  // namespace
}  // namespace pqvp::plugin

extern "C" [[gnu::visibility("default")]] const pqvp::plugin::Api* pqvp_rtl_plugin() {
  using namespace pqvp::plugin;
  static constexpr Api kApi{kAbiVersion, create, destroy, evaluate, enable_assertions};
  return &kApi;
}

int pqvp_capture_printf(const char* format, ...) {
  std::array<char, 4096> text{};
  va_list arguments;
  va_start(arguments, format);
  const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
  va_end(arguments);
  pqvp::plugin::printed += text.data();
  return length;
}

void vl_stop(const char* file, int line, const char* /*scope*/) {
  pqvp::plugin::note_stop(file, line, "$stop");
}

void vl_finish(const char* file, int line, const char* /*scope*/) {
  pqvp::plugin::note_stop(file, line, "$finish");
}

// Its callers, such as a loop that does not settle, count on it not to return.
void vl_fatal(const char* /*file*/, int /*line*/, const char* /*scope*/, const char* message) {
  throw std::runtime_error(message);
}
