#include "vp/tools/leaks/call_stack.hpp"

#include <algorithm>
#include <utility>

namespace pqvp::leaks {
namespace {

constexpr std::size_t kMaxSites = 1 << 19;
constexpr std::size_t kMaxParkedFrames = 1 << 20;

}  // namespace

CallStack::CallStack(const Firmware& image) : image_(image) {
  for (const u32 start : image.function_starts()) function_starts_.insert(start);
}

bool CallStack::is_tail_call(u32 pc, u32 target) const {
  if (!function_starts_.contains(target)) return false;
  const std::optional<Function> own = image_.symbol_at(pc);
  return !own || own->address != target;
}

void CallStack::tail_call(u32 pc) {
  // Tail calls can go round for ever, so only the last round is kept.
  for (std::size_t depth = frames_.size() - 1; frames_[depth].link == Link::TailCall; --depth) {
    if (frames_[depth].pc == pc) return frames_.resize(depth + 1);
  }
  call(pc, frames_.back().return_address, frames_.back().sp, Link::TailCall);
}

void CallStack::return_elsewhere(u32 target, u32 sp) {
  std::size_t same_sp = 0;
  for (std::size_t depth = frames_.size() - 1; depth > 0; --depth) {
    const Frame& frame = frames_[depth];
    if (frame.sp != sp || frame.link == Link::TailCall) continue;
    if (frame.return_address == target) return unwind_to(depth);
    same_sp = depth;
  }
  if (frames_.back().return_address == target && !parked_.contains(sp)) return pop();
  // longjmp comes back with the sp of a call that is still open, but to another address.
  same_sp != 0 ? unwind_to(same_sp) : switch_to(sp);
}

void CallStack::leave_handler(u32 target, u32 sp) {
  std::size_t depth = frames_.size() - 1;
  while (depth > 0 && frames_[depth].link < Link::Exception) --depth;
  if (depth == 0) return return_elsewhere(target, sp);
  frames_.resize(depth + 1);
  frames_.back().sp == sp ? pop() : switch_to(sp);
}

// The calls that are dropped may be those of a task that was started from this one.
void CallStack::unwind_to(std::size_t depth) {
  if (frames_.back().sp != frames_[depth].sp) {
    Frames inner(frames_.begin() + static_cast<std::ptrdiff_t>(depth), frames_.end());
    inner.front() = {};
    for (Frame& frame : inner) frame.site = kNoCaller;
    std::erase_if(inner, [&](const Frame& frame) {
      return frame.link == Link::TailCall && frame.sp == frames_[depth].sp;
    });
    park(std::move(inner));
  }
  frames_.resize(depth);
}

void CallStack::switch_to(u32 sp) {
  auto other = parked_.extract(sp);
  if (other) parked_frames_ -= other.mapped().size();
  park(std::exchange(frames_, other ? std::move(other.mapped()) : Frames(1)));
  if (other) pop();
}

void CallStack::park(Frames frames) {
  const auto is_open_call = [](const Frame& frame) {
    return frame.link != Link::None && frame.link != Link::TailCall;
  };
  if (std::ranges::none_of(frames, is_open_call)) return;
  if (parked_frames_ > kMaxParkedFrames) {
    parked_.clear();
    parked_frames_ = 0;
  }
  Frames& place = parked_[frames.back().sp];
  parked_frames_ += frames.size() - place.size();
  place = std::move(frames);
}

void CallStack::forget_outer_calls() {
  auto first_kept = frames_.begin() + kMaxDepth / 2;
  while (first_kept != frames_.end() && first_kept->link == Link::TailCall) ++first_kept;
  frames_.erase(frames_.begin() + 1, first_kept);
  frames_.front().site = kLostCallers;
}

void CallStack::reset() {
  frames_ = Frames(1);
  parked_.clear();
  parked_frames_ = 0;
}

Site CallStack::look_up(Step step) {
  const auto key = [&step] {
    return u64{step.caller} << 35 | u64{static_cast<u8>(step.link)} << 32 | step.pc;
  };
  if (steps_.size() >= kMaxSites && !sites_.contains(key())) step.caller = kLostCallers;
  const auto [known, is_new] = sites_.try_emplace(key(), static_cast<Site>(steps_.size()));
  if (is_new) steps_.push_back(step);
  return known->second;
}

Site CallStack::number_calls() {
  std::size_t depth = frames_.size() - 1;
  while (depth > 0 && frames_[depth].site == kNoCaller) --depth;
  while (++depth < frames_.size()) {
    Frame& frame = frames_[depth];
    frame.site = number({frames_[depth - 1].site, frame.pc, frame.link});
  }
  return frames_.back().site;
}

}  // namespace pqvp::leaks
