// The plug-in's side of abi.hpp, compiled once for all plug-ins.
#include <unistd.h>
#include <verilated.h>
#include <verilated_cov.h>
#include <verilated_fst_c.h>
#include <verilated_syms.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <forward_list>
#include <optional>
#include <stdexcept>
#include <utility>

#include "rtl-cosim/plugin/design.hpp"

namespace pqvp::plugin {
namespace {

constexpr char kRootScope[] = "rtl";
constexpr int kRandomReset = 2;

// What the RTL has printed during the current evaluation, and why it stopped, if it did.
std::string printed;
std::string stop_reason;

std::vector<std::string> plusargs;

// The state of a xorshift generator, or 0 if a plusarg has asked for registers without noise.
std::uint64_t noise = 0;

std::string placed(const char* reason, const char* file, int line) {
  return std::string(reason) + " at " + file + ":" + std::to_string(line);
}

void note_stop(const char* file, int line, const char* reason) {
  if (stop_reason.empty()) stop_reason = placed(reason, file, line);
}

// Verilator keeps a register of up to 16 bits in less than a word, so pqvp is shown this copy.
struct NarrowRegister {
  void push() {
    if (word != pulled) std::memcpy(place, &word, bytes);
  }
  void pull() {
    word = 0;
    std::memcpy(&word, place, bytes);
    pulled = word;
  }

  void* place;
  std::size_t bytes;
  std::uint32_t word = 0;
  std::uint32_t pulled = 0;
};

class Simulation : public Instance {
 public:
  Simulation() : Instance{} {
    current = nullptr;  // A new context makes itself the runtime's.
    context_.threads(1);
    // Registers start with repeatable noise, so that a missing reset shows.
    context_.randReset(kRandomReset);
    context_.randSeed(1);
    context_.traceEverOn(true);
    // Verilator ends the run at the first $value$plusargs unless it has a command line.
    std::vector<const char*> command_line = {"pqvp"};
    for (const std::string& word : plusargs) command_line.push_back(word.c_str());
    context_.commandArgs(static_cast<int>(command_line.size()), command_line.data());
    noise = context_.randReset() == kRandomReset ? vl_rand64() | 1 : 0;
    design_ = make_design(context_, kRootScope);
    for (const std::string& path : design_.state) registers_.push_back(find_register(path));

    block = design_.block;
    ports = design_.ports.data();
    port_count = static_cast<std::uint32_t>(design_.ports.size());
    state = registers_.data();
    state_count = static_cast<std::uint32_t>(registers_.size());
  }

  ~Simulation() {
    make_current();
    current = nullptr;
#ifdef PQVP_COVERAGE_DIR
    static unsigned instances = 0;
    const std::string name = std::to_string(getpid()) + "-" + std::to_string(++instances);
    context_.coveragep()->write((PQVP_COVERAGE_DIR "/" + name).c_str());
#endif
  }

  [[gnu::always_inline]] const char* evaluate(bool has_new_state) {
    if (!failure_.empty()) return failure_.c_str();
    make_current();
    try {
      if (has_new_state) {
        for (NarrowRegister& narrow : narrow_) narrow.push();
        if (std::exchange(has_begun_, true)) design_.follow_state();
      }
      design_.evaluate();
      for (NarrowRegister& narrow : narrow_) narrow.pull();
    } catch (const std::exception& error) {
      stop_reason = error.what();
    }
    return printed.empty() && stop_reason.empty() ? nullptr : report();
  }

  void enable_assertions(bool on) { context_.assertOn(on); }

  const char* open_waves(const char* path) {
    return on_waves([&] {
      // Try the path first, because Verilator's writer crashes if it cannot create the file.
      std::FILE* probe = std::fopen(path, "w");
      if (probe == nullptr) throw std::runtime_error(std::strerror(errno));
      std::fclose(probe);
      design_.trace(waves_.emplace());
      waves_->set_time_resolution("100ps");
      waves_->open(path);
    });
  }
  const char* record_waves(std::uint64_t time) {
    return on_waves([&] { waves_->dump(time); });
  }
  const char* close_waves() {
    return on_waves([&] { waves_->close(); });
  }

 private:
  // The runtime reaches the context through a thread-local pointer, which is slow to set.
  void make_current() {
    if (std::exchange(current, this) != this) Verilated::threadContextp(&context_);
  }

  template <typename Action>
  const char* on_waves(Action action) {
    make_current();
    try {
      action();
      return nullptr;
    } catch (const std::exception& error) {
      wave_failure_ = error.what();
      return wave_failure_.c_str();
    }
  }

  StateRegister find_register(const std::string& path) {
    const std::size_t dot = path.rfind('.');
    const std::string scope_name = std::string(kRootScope) + "." + path.substr(0, dot);
    const VerilatedScope* scope = context_.scopeFind(scope_name.c_str());
    const VerilatedVar* found = scope ? scope->varFind(path.substr(dot + 1).c_str()) : nullptr;
    if (!found) throw std::runtime_error("its STATE names " + path + ", which the RTL lacks");
    if (found->udims() == 0 && found->totalSize() < 4) {
      NarrowRegister& narrow =
          narrow_.emplace_front(NarrowRegister{found->datap(), found->totalSize()});
      narrow.pull();
      return {&narrow.word, 1};
    }
    if (found->totalSize() % 4 != 0) {
      throw std::runtime_error("its STATE names " + path + ", which is not whole 32-bit words");
    }
    return {found->datap(), static_cast<std::uint32_t>(found->totalSize() / 4)};
  }

  [[gnu::noinline]] const char* report() {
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

  static inline const Simulation* current = nullptr;

  VerilatedContext context_;
  Design design_;
  bool has_begun_ = false;
  std::vector<StateRegister> registers_;
  std::forward_list<NarrowRegister> narrow_;
  std::string failure_;
  std::optional<VerilatedFstC> waves_;
  std::string wave_failure_;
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

const char* evaluate(Instance* instance) {
  return static_cast<Simulation*>(instance)->evaluate(true);
}

void enable_assertions(Instance* instance, bool on) {
  static_cast<Simulation*>(instance)->enable_assertions(on);
}

const char* open_waves(Instance* instance, const char* path) {
  return static_cast<Simulation*>(instance)->open_waves(path);
}

const char* record_waves(Instance* instance, std::uint64_t time) {
  return static_cast<Simulation*>(instance)->record_waves(time);
}

const char* close_waves(Instance* instance) {
  return static_cast<Simulation*>(instance)->close_waves();
}

}  // namespace

IData reset_word(int bits) {
  if (noise == 0) return VL_RAND_RESET_I(bits);
  noise ^= noise << 13;
  noise ^= noise >> 7;
  noise ^= noise << 17;
  return static_cast<IData>(noise >> (64 - bits));
}

WDataOutP reset_wide(int bits, WDataOutP words) {
  for (int i = 0; 32 * i < bits; ++i) words[i] = reset_word(std::min(32, bits - 32 * i));
  return words;
}

}  // namespace pqvp::plugin

extern "C" [[gnu::visibility("default")]] const pqvp::plugin::Api* pqvp_rtl_plugin() {
  using namespace pqvp::plugin;
  static constexpr Api kApi{kAbiVersion,       create,     destroy,      evaluate,
                            enable_assertions, open_waves, record_waves, close_waves};
  return &kApi;
}

extern "C" [[gnu::visibility("default")]] void pqvp_rtl_plusargs(const char* const* words,
                                                                 std::uint32_t count) {
  pqvp::plugin::plusargs.assign(words, words + count);
}

extern "C" [[gnu::visibility("default")]] const char* pqvp_rtl_evaluate_pins(
    pqvp::plugin::Instance* instance) {
  return static_cast<pqvp::plugin::Simulation*>(instance)->evaluate(false);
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

// Verilator's callers, such as its check for a loop that does not settle, assume it never returns.
void vl_fatal(const char* file, int line, const char* /*scope*/, const char* message) {
  const bool has_place = file != nullptr && *file != '\0';
  throw std::runtime_error(has_place ? pqvp::plugin::placed(message, file, line) : message);
}
