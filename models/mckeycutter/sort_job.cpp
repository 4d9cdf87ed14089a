#include <algorithm>
#include <vector>

#include "models/mckeycutter/job.hpp"

namespace pqvp::mckeycutter {
namespace {

class SortJob final : public Job {
 public:
  SortJob(const Request& request, MemoryTarget& ram, u64 start)
      : Job(request, ram, start), words_(request.count) {}

  void step() override {
    const std::span bytes(reinterpret_cast<u8*>(words_.data()), 4 * words_.size());
    if (is_sorted_) {
      has_steps_ = !move_burst(Access::Write, request_.destination, bytes, done_);
    } else if (move_burst(Access::Read, request_.source, bytes, done_)) {
      sort();
    }
  }

 private:
  void sort() {
    const u32 run = 1U << request_.run_bits;
    for (u32 first = 0; first < request_.count; first += run) {
      std::ranges::sort(std::span(words_).subspan(first, std::min(run, request_.count - first)));
    }
    due_ += kSortMoveCycles + sort_cycles(request_.count, request_.run_bits);
    is_sorted_ = true;
  }

  std::vector<u32> words_;
  u32 done_ = 0;
  bool is_sorted_ = false;
};

}  // namespace

std::unique_ptr<Job> start_sort(const Request& request, MemoryTarget& ram, u64 start) {
  return std::make_unique<SortJob>(request, ram, start);
}

}  // namespace pqvp::mckeycutter
