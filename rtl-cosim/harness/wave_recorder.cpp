#include "rtl-cosim/harness/wave_recorder.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>

namespace pqvp {
namespace {

constexpr char kCutShort[] = "the waves were cut short; is the disk, or that of /tmp, full?";

// GTKWave's writer maps its temporary files into memory, and touching a page that a full disk has
// refused raises SIGBUS. A blank page in its place lets the writer finish, and us report it.
volatile std::sig_atomic_t is_in_writer = 0;
volatile std::sig_atomic_t has_lost_page = 0;

void supply_page(int signal, siginfo_t* fault, void* /*context*/) {
  const auto page_bytes = static_cast<std::size_t>(getpagesize());
  char* const place = static_cast<char*>(fault->si_addr);
  char* const page = place - reinterpret_cast<std::uintptr_t>(place) % page_bytes;
  has_lost_page = 1;
  if (is_in_writer == 0 || mmap(page, page_bytes, PROT_READ | PROT_WRITE,
                                MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) {
    std::signal(signal, SIG_DFL);
  }
}

// Returns null, or why the call failed. The writer ignores its own errors, so only errno shows
// them. EINVAL comes from mapping a file that stayed empty.
template <class Call>
const char* call_writer(Call call) {
  has_lost_page = 0;
  is_in_writer = 1;
  errno = 0;
  const char* const failure = call();
  is_in_writer = 0;
  if (failure != nullptr) return failure;
  const bool was_refused = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EINVAL;
  return has_lost_page != 0 || was_refused ? kCutShort : nullptr;
}

// The FST writers do not report a full disk. A file is a chain of blocks, each a type and a
// big-endian length that counts itself, and a complete one has a hierarchy among them.
bool is_complete_fst(const std::filesystem::path& path) {
  constexpr std::string_view kHierarchyTypes = "\4\6\7";
  std::error_code error;
  const u64 size = std::filesystem::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  bool has_hierarchy = false;
  for (u64 at = 0; at < size;) {
    std::array<char, 9> head{};
    if (!file.seekg(static_cast<std::streamoff>(at)).read(head.data(), head.size())) return false;
    u64 length = 0;
    for (std::size_t i = 1; i < head.size(); ++i) length = length << 8 | static_cast<u8>(head[i]);
    if (length < 8 || length >= size - at) return false;
    has_hierarchy |= kHierarchyTypes.find(head[0]) != std::string_view::npos;
    at += 1 + length;
  }
  return has_hierarchy;
}

}  // namespace

WaveRecorder::WaveRecorder(const plugin::Api& api, plugin::Instance& instance,
                           const WaveWindow& window, const WaveFile& file)
    : api_(api), instance_(instance), window_(window), file_(file) {
  struct sigaction action{};
  action.sa_sigaction = supply_page;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
}

void WaveRecorder::before_edge() {
  const u64 cycle = std::max(*window_.cycle, next_cycle_);
  next_cycle_ = cycle + 1;
  in_cycle_ = true;
  edge_time_.reset();
  if (!window_.in_region || cycle < window_.first_cycle || cycle > window_.last_cycle) return;
  record(cycle * plugin::kTicksPerCycle);
  edge_time_ = cycle * plugin::kTicksPerCycle + plugin::kTicksPerCycle / 2;
}

void WaveRecorder::after_edge() {
  in_cycle_ = false;
  if (edge_time_) record(*edge_time_);
}

void WaveRecorder::cut_short() {
  if (!in_cycle_) before_edge();
}

void WaveRecorder::record(u64 time) {
  if (failure_ != nullptr) return;
  if (!is_open_) {
    path_ = file_.path();
    failure_ = call_writer([&] {
      const char* const refusal = api_.open_waves(&instance_, path_.c_str());
      is_open_ = refusal == nullptr;
      return refusal;
    });
  }
  if (failure_ == nullptr)
    failure_ = call_writer([&] { return api_.record_waves(&instance_, time); });
}

std::optional<std::string> WaveRecorder::close() {
  // Close even after a failure, or the plug-in would do it later, without the SIGBUS handler.
  const char* const closing =
      is_open_ ? call_writer([&] { return api_.close_waves(&instance_); }) : nullptr;
  if (failure_ != nullptr) return failure_;
  if (closing != nullptr) return closing;
  if (is_open_ && !is_complete_fst(path_)) return kCutShort;
  return std::nullopt;
}

}  // namespace pqvp
