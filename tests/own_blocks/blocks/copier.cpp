// The model of the copier. It reads a whole job at its start and writes it at its end, which is not
// the order of any of the RTLs.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

class Copier final : public Peripheral {
 public:
  explicit Copier(const Settings& settings)
      : Peripheral(settings),
        piece_words_(settings.at("beats") * settings.at("width") / 32),
        piece_cycles_(static_cast<DmaBus>(settings.at("dma")) == DmaBus::Obi
                          ? 6
                          : 2 * settings.at("beats") + 2) {}

  bool interrupt() const override { return is_done_; }

 private:
  std::optional<u32> read(u32 offset) const override {
    return offset != 12 ? 0 : (busy() ? 1 : 0) | (is_done_ ? 2 : 0) | (has_failed_ ? 4 : 0);
  }

  bool write(u32 offset, u32 value, u32 /*mask*/) override {
    if (offset == 0) source_ = value;
    if (offset == 4) destination_ = value;
    if (offset == 8) start(value);
    if (offset == 12) is_done_ = has_failed_ = false;
    return true;
  }

  void start(u32 count) {
    const u64 end = now() + count / piece_words_ * piece_cycles_;
    std::vector<u32> words(count);
    const bool has_read = read_memory(source_, std::span(words));
    for (u32& word : words) ++word;
    after(end - std::min(end, now()), [this, words, has_read] {
      has_failed_ = !write_memory(destination_, std::span(words)) || !has_read;
      is_done_ = true;
    });
  }

  u64 piece_words_;
  u64 piece_cycles_;
  u32 source_ = 0;
  u32 destination_ = 0;
  bool is_done_ = false;
  bool has_failed_ = false;
};

// The default stimulus would let the buffers overlap, and then the order of the transfers matters.
void write_stimulus(Sequence& sequence) {
  const auto piece =
      static_cast<u32>(sequence.settings.at("beats") * sequence.settings.at("width") / 32);
  for (int job = 0; job < 10; ++job) {
    sequence.store(0, sequence.ram.base + 4 * piece * sequence.dice.below(16));
    sequence.store(4, sequence.ram.base + 0x8000 + 4 * piece * sequence.dice.below(16));
    sequence.store(8, piece * sequence.dice.between(1, 8));
    sequence.await(10'000);
    sequence.load(12);
    sequence.store(12, 0);
  }
}

void declare_coverage(Covergroup& group, const Settings& /*settings*/) {
  group.point("a job that fails", [](const Transaction& access) {
    return access.kind == Transaction::Kind::Load && access.offset == 12 && (access.value & 4) != 0;
  });
}

}  // namespace

BlockType pqvp_block_type() {
  return {.settings = {{.key = "width", .initial = 32, .min = 32, .max = 512, .parameter = "Width"},
                       {.key = "beats", .initial = 1, .min = 1, .max = 256, .parameter = "Beats"}},
          .make_model = make<Copier>,
          .job_tolerance = {.percent = 10, .cycles = 8},
          .stimulus = write_stimulus,
          .stimulus_steps = 2000,
          .coverage = declare_coverage};
}
