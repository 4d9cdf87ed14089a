#pragma once

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "vp/loader/firmware.hpp"

namespace pqvp::leaks {

// Numbers an instruction together with the calls that led to it.
using Site = u32;

// Follows the firmware's calls and returns, so it needs neither debug information nor frame
// pointers. Tasks are told apart by sp: a return that fits no call of the running task resumes the
// task that stopped with that sp, or else starts a new one.
class CallStack {
 public:
  enum class Link : u8 { None, Call, TailCall, Exception, Interrupt };

  struct Step {
    Site caller = kNoCaller;
    u32 pc = 0;
    Link link = Link::None;  // How it led on to the step inside it.

    bool operator==(const Step&) const = default;
  };
  static constexpr Site kNoCaller = 0;
  static constexpr Site kLostCallers = 1;  // A limit has left them out.

  explicit CallStack(const Firmware& image);

  bool is_tail_call(u32 pc, u32 target) const;

  void call(u32 pc, u32 return_address, u32 sp, Link link = Link::Call) {
    if (frames_.size() == kMaxDepth) forget_outer_calls();
    frames_.push_back({pc, return_address, sp, kNoCaller, link});
  }
  void tail_call(u32 pc);
  // A jalr that writes no register. It takes `target` from the register `base`.
  void jump(u32 pc, u8 base, u32 target, u32 sp) {
    // The routines that save registers are called through t0, and return with another sp.
    const Frame& top = frames_.back();
    if (top.return_address == target && (top.sp == sp || base == kT0)) return pop();
    if (base == kRa) return return_elsewhere(target, sp);
    if (function_starts_.contains(target)) tail_call(pc);
  }
  void enter_handler(u32 pc, u32 sp, bool is_interrupt) {
    call(pc, pc, sp, is_interrupt ? Link::Interrupt : Link::Exception);
  }
  void leave_handler(u32 target, u32 sp);
  void reset();

  // Of the instruction at `pc`, which is running now.
  Site site(u32 pc) {
    const Site caller = frames_.back().site;
    return number({caller != kNoCaller ? caller : number_calls(), pc});
  }
  // The same, without its callers.
  Site bare_site(u32 pc) { return number({kNoCaller, pc}); }
  bool has_site(Site site) const { return site > kLostCallers && site < steps_.size(); }
  const Step& step(Site site) const { return steps_[site]; }

 private:
  // A tail call has the return address and the sp of the call before it.
  struct Frame {
    u32 pc = 0;
    u32 return_address = 1;  // No jump has an odd target.
    u32 sp = 0;
    Site site = kNoCaller;  // It is numbered only when a finding needs it.
    Link link = Link::None;
  };
  using Frames = std::vector<Frame>;  // The first stands for no call.

  static constexpr u8 kRa = 1;
  static constexpr u8 kT0 = 5;
  static constexpr std::size_t kMaxDepth = 1 << 16;

  void pop() {
    while (frames_.back().link == Link::TailCall) frames_.pop_back();
    frames_.pop_back();
  }
  void return_elsewhere(u32 target, u32 sp);
  void unwind_to(std::size_t depth);
  void switch_to(u32 sp);
  void park(Frames frames);
  void forget_outer_calls();

  Site number(const Step& step) {
    Site& recent = recent_[(step.caller * 0x9e3779b1 + step.pc / 2) % recent_.size()];
    return steps_[recent] == step && recent != kNoCaller ? recent : recent = look_up(step);
  }
  Site look_up(Step step);
  Site number_calls();

  const Firmware& image_;
  std::unordered_set<u32> function_starts_;
  Frames frames_{1};
  std::unordered_map<u32, Frames> parked_;  // Those of the other tasks, by their last sp.
  std::size_t parked_frames_ = 0;

  std::vector<Step> steps_{2};
  std::unordered_map<u64, Site> sites_;
  std::array<Site, 1 << 14> recent_{};
};

}  // namespace pqvp::leaks
