#include <fmt/format.h>

#include <cstring>
#include <random>
#include <set>

#include "rtl-cosim/buses/cvxif/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"
#include "rtl-cosim/rtl.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// Our core at its pins, beside a coprocessor that does what pqvp's side of CV-X-IF never does.
namespace pqvp::test::core_pins {
namespace {

using Names = std::vector<std::string>;
using Effects = std::vector<std::string>;

// The coprocessor's instructions, by funct3. Only the first reads operands.
enum Function : u32 { kAdd, kCount, kSkip, kTrap, kUnknown };

constexpr u32 kData = 0x100;  // The one word that the data port answers without an error.
constexpr u32 kDone = 0x104;
constexpr unsigned kFirstRegister = 10;
constexpr unsigned kCauseRegister = 28;
constexpr unsigned kValueRegister = 29;

std::string written(unsigned reg, u32 value) { return fmt::format("x{} = {:#x}", reg, value); }
std::string stored(u32 value) { return fmt::format("stores {:#x}", value); }

// A random program, and the register writes and stores that it must make.
struct Program {
  explicit Program(unsigned seed) {
    std::mt19937 dice(seed);
    for (int i = 0; i < 3000; ++i) {
      const auto any = [&] { return kFirstRegister + static_cast<unsigned>(dice() % 3); };
      add(dice() % 16, dice() % 64, {any(), any(), any()});
    }
    source += fmt::format("sw zero, {}(zero); j .", kDone);
  }

  void add(u32 choice, u32 code, std::array<unsigned, 3> regs) {
    const auto [rd, rs1, rs2] = regs;
    const auto offload = [&](Function function) {
      const u32 word =
          code << 25 | regs[2] << 20 | regs[1] << 15 | function << 12 | regs[0] << 7 | 0x0b;
      source += fmt::format(".word {}\n", word);
      return word;
    };
    if (choice < 3) {
      offload(kAdd);
      write(rd, x[rs1] + x[rs2] + 1);
    } else if (choice < 7) {
      offload(kCount);
      write(rd, ++count);
    } else if (choice < 9) {
      offload(kSkip);
      count += 100;
    } else if (choice == 9) {
      offload(kTrap);
      trap(code, ~count);
    } else if (choice == 10) {
      trap(2, offload(kUnknown));
    } else if (choice == 11) {
      source += fmt::format("lw x{}, {}(zero)\n", rd, kData);
      write(rd, memory);
    } else if (choice == 12) {
      source += fmt::format("sw x{}, {}(zero)\n", rs1, kData);
      stores.push_back(stored(memory = x[rs1]));
    } else if (choice == 13) {
      source += fmt::format("amoadd.w x{}, x{}, (s0)\n", rd, rs1);
      const u32 old = memory;
      stores.push_back(stored(memory += x[rs1]));
      write(rd, old);
    } else if (choice == 14) {
      source += fmt::format("sw x{}, 8(zero)\n", rs1);
      trap(7, 8);
    } else {
      source += fmt::format("xor x{}, x{}, x{}\n", rd, rs1, rs2);
      write(rd, x[rs1] ^ x[rs2]);
    }
  }
  void write(unsigned reg, u32 value) { writes.push_back(written(reg, x[reg] = value)); }
  void trap(u32 cause, u32 value) {
    write(kCauseRegister, cause);
    write(kValueRegister, value);
  }

  std::string source = fmt::format(R"(
      j 1f
      csrr x{}, mcause; csrr x{}, mtval; csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret
    1: csrwi mtvec, 4; li s0, {}
  )",
                                   kCauseRegister, kValueRegister, kData);
  Effects writes;
  Effects stores;
  std::array<u32, 32> x{};
  u32 memory = 0;
  u32 count = 0;
};

class Bench {
 public:
  Bench(const std::filesystem::path& plugin, const Program& program)
      : rtl_("core", plugin),
        code_(assemble(program.source, "rv32ima") + std::string(16, '\0')) {
    rtl_.assert_reset();
    rtl_.release_reset();
  }

  void run() {
    while (!is_done_) {
      if (rtl_.cycle > 100'000) FAIL("the program does not end");
      cycle();
    }
    checker_.check_drained();
  }

  Effects writes;
  Effects stores;
  std::set<std::string> seen;
  std::set<std::string> paths;  // Combinational ones, which the protocols forbid.

 private:
  Signal pin(const std::string& name) {
    auto found = pins_.find(name);
    if (found == pins_.end()) found = pins_.emplace(name, find_pin(name)).first;
    return found->second;
  }
  Signal find_pin(const std::string& name) {
    const auto direction =
        name.ends_with("_i") ? plugin::Direction::Input : plugin::Direction::Output;
    return rtl_.group("").ports.require(name, direction, {1, 32});
  }
  u32 get(const std::string& name) { return static_cast<u32>(pin(name).get()); }
  bool chance(u32 in_four) { return dice_() % 4 < in_four; }

  void cycle() {
    drive_responses();
    if (!result_ && !results_.empty() && chance(2)) give_result(dice_() % results_.size());
    drive_result();
    rtl_.settle();
    const cvxif::CoprocessorPins coprocessor = answer_offer();
    rtl_.settle();
    look_for_paths();
    checker_.check_cycle(offer(), coprocessor);
    result_.reset();
    take_requests();
    if (get("rvfi_valid") != 0 && get("rvfi_rd_addr") >= kFirstRegister) {
      writes.push_back(written(get("rvfi_rd_addr"), get("rvfi_rd_wdata")));
    }
    rtl_.clock_edge();
  }

  void drive_responses() {
    pin("instr_gnt_i").set(1);
    pin("instr_rvalid_i").set(fetched_.has_value());
    pin("instr_rdata_i").set(fetched_.value_or(0));
    const bool responds = response_ && chance(3);
    pin("data_gnt_i").set(chance(3));
    pin("data_rvalid_i").set(responds);
    pin("data_err_i").set(responds ? response_->failed : chance(2));
    pin("data_rdata_i").set(responds ? response_->data : dice_());
    if (responds) response_.reset();
  }

  void take_requests() {
    fetched_.reset();
    if (get("instr_req_o") != 0) {
      std::memcpy(&fetched_.emplace(), &code_.at(get("instr_addr_o")), 4);
    }
    if (get("data_req_o") == 0 || get("data_gnt_i") == 0) return;
    const u32 address = get("data_addr_o");
    is_done_ = address == kDone;
    response_ = {memory_, address != kData};
    if (address == kData && get("data_we_o") != 0) {
      stores.push_back(stored(memory_ = get("data_wdata_o")));
    }
  }

  void give_result(std::size_t index) {
    if (index != 0) seen.insert("a result that overtakes");
    result_ = results_[index];
    results_.erase(results_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  void drive_result() {
    const auto noise = static_cast<u32>(dice_());
    const auto byte = static_cast<u8>(noise);
    const cvxif::Result result =
        result_.value_or(cvxif::Result{{0, byte}, noise, 0, false, chance(2), byte, noise});
    pin("x_result_valid_i").set(result_.has_value());
    pin("x_result_id_i").set(result.tag.id);
    pin("x_result_data_i").set(result.data);
    pin("x_result_exc_i").set(result.exc);
    pin("x_result_exccode_i").set(result.exccode);
    pin("x_result_tval_i").set(result.tval);
  }

  cvxif::CpuPins offer() {
    const auto tag = [this](const std::string& channel) {
      return cvxif::Tag{0, static_cast<u8>(get(channel + "_id_o"))};
    };
    return {.issue_valid = get("x_issue_valid_o") != 0,
            .instr = get("x_issue_instr_o"),
            .issue_tag = tag("x_issue"),
            .register_valid = get("x_register_valid_o") != 0,
            .register_tag = tag("x_register"),
            .rs = {get("x_register_rs1_o"), get("x_register_rs2_o"), get("x_register_rs3_o")},
            .rs_valid = static_cast<u8>(get("x_register_rs_valid_o")),
            .commit_valid = get("x_commit_valid_o") != 0,
            .commit_tag = tag("x_commit"),
            .commit_kill = get("x_commit_kill_o") != 0,
            .result_ready = get("x_result_ready_o") != 0};
  }

  // It takes an instruction as early as it may, which is not before one that traps has ended.
  cvxif::CoprocessorPins answer_offer() {
    const cvxif::CpuPins cpu = offer();
    const u32 function = bits(cpu.instr, 14, 12);
    const bool will_trap =
        (result_ && result_->exc) || std::ranges::any_of(results_, &cvxif::Result::exc);
    cvxif::CoprocessorPins pins{.accept = chance(2), .writeback = chance(2)};
    pins.register_read = function == kAdd ? 3 : 0;
    pins.issue_ready = pins.register_ready = cpu.issue_valid && chance(3) &&
                                             (pins.register_read & ~cpu.rs_valid) == 0 &&
                                             (function == kUnknown || !will_trap);
    if (cpu.issue_valid && will_trap) seen.insert("an offer behind a trap");
    if (pins.issue_ready) {
      pins.accept = function != kUnknown;
      pins.writeback = function != kSkip;
      if (!results_.empty()) seen.insert(pins.accept ? "an early issue" : "an early rejection");
      if (pins.accept) execute(cpu, function);
    }
    pin("x_issue_ready_i").set(pins.issue_ready);
    pin("x_register_ready_i").set(pins.issue_ready);
    pin("x_issue_accept_i").set(pins.accept);
    pin("x_issue_writeback_i").set(pins.writeback);
    pins.result_valid = result_.has_value();
    pins.result = result_.value_or(cvxif::Result());
    return pins;
  }

  void execute(const cvxif::CpuPins& cpu, u32 function) {
    count_ += function == kCount ? 1 : function == kSkip ? 100 : 0;
    results_.push_back({cpu.issue_tag, function == kAdd ? cpu.rs[0] + cpu.rs[1] + 1 : count_,
                        static_cast<u8>(bits(cpu.instr, 11, 7)), function != kSkip,
                        function == kTrap, static_cast<u8>(bits(cpu.instr, 30, 25)), ~count_});
    if (result_ || function == kAdd || !chance(1)) return;
    seen.insert("a result with its issue");
    give_result(results_.size() - 1);
    drive_result();
  }

  void look_for_paths() {
    static const Names kFetch = {"instr_req_o", "instr_addr_o"};
    static const Names kRequest = {"data_req_o", "data_addr_o", "data_we_o", "data_be_o",
                                   "data_wdata_o"};
    static const Names kOffer = {"x_issue_valid_o", "x_issue_instr_o", "x_issue_id_o",
                                 "x_issue_mode_o",  "x_register_id_o", "x_commit_valid_o",
                                 "x_commit_id_o",   "x_commit_kill_o", "x_result_ready_o"};
    static const Names kOperands = {"x_register_valid_o", "x_register_rs1_o", "x_register_rs2_o",
                                    "x_register_rs3_o", "x_register_rs_valid_o"};
    static const Names kIssue = {"x_issue_ready_i", "x_register_ready_i", "x_issue_accept_i",
                                 "x_issue_writeback_i", "x_issue_register_read_i"};
    static const Names kResult = {"x_result_valid_i",   "x_result_id_i",  "x_result_data_i",
                                  "x_result_rd_i",      "x_result_we_i",  "x_result_exc_i",
                                  "x_result_exccode_i", "x_result_tval_i"};
    disturb("fetch", {"instr_gnt_i", "instr_rvalid_i", "instr_rdata_i", "instr_err_i"}, kFetch);
    disturb("grant", {"data_gnt_i"}, kRequest);
    disturb("response", {"data_rvalid_i", "data_rdata_i", "data_err_i"}, kRequest);
    disturb("issue", kIssue, kOffer);
    disturb("issue", kIssue, kOperands);
    disturb("result", kResult, kOffer);
    rtl_.settle();
  }

  // Gives the inputs other values within the cycle, and notes each output that follows.
  void disturb(const std::string& group, const Names& inputs, const Names& outputs) {
    rtl_.settle();
    const auto values_of = [this](const Names& names) {
      std::vector<u32> values;
      for (const std::string& name : names) values.push_back(get(name));
      return values;
    };
    const std::vector<u32> driven = values_of(inputs);
    const std::vector<u32> before = values_of(outputs);
    for (const std::string& name : inputs) pin(name).set(dice_());
    rtl_.settle();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (get(outputs[i]) != before[i]) paths.insert(group + " to " + outputs[i]);
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) pin(inputs[i]).set(driven[i]);
  }

  struct Response {
    u32 data;
    bool failed;
  };

  RtlInstance rtl_;
  std::map<std::string, Signal> pins_;
  std::string code_;
  std::mt19937 dice_{1};
  cvxif::Checker checker_{"core"};
  std::optional<u32> fetched_;
  std::optional<Response> response_;
  u32 memory_ = 0;
  bool is_done_ = false;
  u32 count_ = 0;
  std::vector<cvxif::Result> results_;
  std::optional<cvxif::Result> result_;  // The one on the pins.
};

}  // namespace

TEST_CASE("the RTL core is precise with any coprocessor, and has only its documented paths",
          "[core]") {
  const bool is_strict = GENERATE(false, true);
  const Program program(1);
  Bench bench(is_strict ? PQVP_PLUGIN_DIR "/variants/core-strict-obi.so" : bundled_plugin("core"),
              program);
  bench.run();
  CAPTURE(is_strict);
  const std::set<std::string> documented = {"response to data_req_o", "response to data_addr_o",
                                            "response to data_we_o", "response to data_be_o",
                                            "response to data_wdata_o"};
  CHECK(bench.paths == (is_strict ? std::set<std::string>() : documented));
  CHECK(bench.seen == std::set<std::string>{"a result that overtakes", "a result with its issue",
                                            "an early issue", "an early rejection",
                                            "an offer behind a trap"});
  for (const auto& [actual, expected] :
       {std::pair(&bench.writes, &program.writes), std::pair(&bench.stores, &program.stores)}) {
    const auto [ours, theirs] = std::ranges::mismatch(*actual, *expected);
    CAPTURE(ours - actual->begin());
    CHECK((ours == actual->end() ? "no more" : *ours) ==
          (theirs == expected->end() ? "no more" : *theirs));
  }
}

TEST_CASE("with StrictObi, a transfer that directly follows another takes a cycle more") {
  // Three transfers follow another: the second store, the AMO's read, and its write.
  const GuestProgram program = GuestProgram::assembly(R"(
    csrr s0, mcycle
    sw sp, 0(sp); sw sp, 4(sp); amoadd.w t0, sp, (sp); nop; lw t1, 4(sp); nop
    csrr a0, mcycle; sub a0, a0, s0)");
  const std::string strict = "core=" PQVP_PLUGIN_DIR "/variants/core-strict-obi.so";
  CHECK(program.run({"--platform", "bare"}).status == 4 + 7);
  CHECK(program.run({"--platform", "bare", "--lockstep", strict, "--ignore-cycles"}).status ==
        4 + 7 + 3);
}

}  // namespace pqvp::test::core_pins
