#include "rtl-cosim/buses/axi/dma_responder.hpp"

#include <algorithm>

namespace pqvp::axi {
namespace {

constexpr std::size_t kMaxOutstanding = 4;

}  // namespace

DmaResponder::DmaResponder(RtlInstance& rtl, const std::string& prefix, Port::Role role)
    : pqvp::DmaResponder(rtl, port_name(prefix, "DMA"), Blame::Nobody), port_(rtl, prefix, role) {}

void DmaResponder::drive(u64 cycle) {
  if (!reads_.bursts.empty() || port_.r.valid != 0) drive_reads(cycle);
  if (!writes_.bursts.empty() || port_.b.valid != 0) drive_writes(cycle);
  port_.ar.ready = reads_.bursts.size() < kMaxOutstanding && !stalls_();
  port_.aw.ready = writes_.bursts.size() < kMaxOutstanding && !stalls_();
  port_.w.ready = written_.empty() && !stalls_();
}

void DmaResponder::drive_reads(u64 cycle) {
  if (!reads_.has_response) {
    // Zeros between beats expose RTL that samples the data without rvalid.
    port_.r.valid = 0;
    std::ranges::fill(port_.r.data.bytes(), 0);
    if (reads_.bursts.empty()) return;
    read_ = {.strobes = ~u64{0}};
    signals_errors_ = port_.r.code.exists();
    move(reads_, Access::Read, read_, cycle);
    reads_.has_response = true;
  }
  if (!respond(reads_, port_.r)) return;
  std::copy_n(read_.bytes.begin(), port_.data_bytes(), port_.r.data.bytes().begin());
  port_.r.last.set(reads_.beats_moved == reads_.bursts.front().beats ? 1 : 0);
}

void DmaResponder::drive_writes(u64 cycle) {
  if (!writes_.has_response) {
    port_.b.valid = 0;
    if (writes_.wait != 0) {
      --writes_.wait;
      return;
    }
    if (writes_.bursts.empty() || written_.empty()) return;
    signals_errors_ = port_.b.code.exists();
    move(writes_, Access::Write, written_.front(), cycle);
    written_.pop_front();
    writes_.has_response = writes_.beats_moved == writes_.bursts.front().beats;
    if (!writes_.has_response) return;
  }
  respond(writes_, port_.b);
}

void DmaResponder::move(Queue& queue, Access access, Beat& beat, u64 cycle) {
  const Address& burst = queue.bursts.front();
  const Outcome outcome =
      move_beat(access, burst.address_of(queue.beats_moved),
                beat.strobes & burst.lanes_of(queue.beats_moved, port_.data_bytes()),
                std::span(beat.bytes).first(port_.data_bytes()), cycle);
  ++queue.beats_moved;
  queue.wait = outcome.wait;
  queue.failed |= outcome.failed;
}

bool DmaResponder::respond(Queue& queue, const Port::ResponseWires& wires) {
  if (wires.valid != 0) return false;
  if (queue.wait != 0) {
    --queue.wait;
    return false;
  }
  if (stalls_()) return false;
  wires.valid = 1;
  wires.code.set(queue.failed ? kSubordinateError : kOkay);
  wires.id.set(queue.bursts.front().id);
  return true;
}

void DmaResponder::retire_response(Queue& queue) {
  queue.has_response = queue.failed = false;
  if (queue.beats_moved != queue.bursts.front().beats) return;
  queue.beats_moved = 0;
  queue.bursts.pop_front();
}

bool DmaResponder::check_cycle() {
  const Pins* const pins = port_.check_cycle();
  if (pins == nullptr) return false;
  if (pins->r.transfers()) retire_response(reads_);
  if (pins->b.transfers()) retire_response(writes_);
  if (pins->ar.transfers()) reads_.bursts.push_back(pins->ar.payload);
  if (pins->aw.transfers()) writes_.bursts.push_back(pins->aw.payload);
  if (pins->w.transfers()) {
    Beat& beat = written_.emplace_back(Beat{.strobes = pins->w.payload.strobes});
    std::ranges::copy(port_.w.data.bytes(), beat.bytes.begin());
  }
  return pins->r.transfers() || pins->w.transfers();
}

void DmaResponder::reset() {
  port_.reset();
  reads_ = writes_ = {};
  written_.clear();
}

}  // namespace pqvp::axi
