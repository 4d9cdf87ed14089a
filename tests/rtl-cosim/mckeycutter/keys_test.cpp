#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "rtl-cosim/buses/obi/transactor.hpp"
#include "tests/rtl-cosim/mckeycutter/extension_oracle.hpp"
#include "tests/rtl-cosim/mckeycutter/link_bench.hpp"
#include "tests/rtl-cosim/mckeycutter/shake_oracle.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

// Lockstep also checks that the model's writes match the RTL's, and its cycles to within 1%.
namespace pqvp::test::mckeycutter {
namespace {

using enum Implementation;

// A case of NIST's known answers. The seed is the first 32 bytes that the test generator gives, and
// the attempts are those of the round-4 reference implementation.
struct Answer {
  u32 set;
  u32 count;
  std::string_view first_seed;
  u32 attempts;

  const Set& sizes() const { return kSets[set]; }
  u32 row_bytes() const { return (sizes().n - sizes().m * sizes().t + 7) / 8; }
  u32 key_bytes() const { return sizes().m * sizes().t * row_bytes(); }
  u32 record_bytes() const { return 288 + (2U << sizes().m); }

  std::string seed(u32 attempt) const {
    std::string seed = from_hex(first_seed);
    while (--attempt != 0) seed = Expansion(sizes(), seed).next_seed;
    return seed;
  }

  std::string key_digest() const {
    static const auto vectors =
        nlohmann::json::parse(read_file(PQVP_SOURCE_DIR "/tests/firmware/vectors/mceliece.json"));
    for (const auto& known :
         vectors["sets"][fmt::format("mceliece{}{}", sizes().n, sizes().t)]["cases"]) {
      if (known["count"] == count) return known["pk_sha256"];
    }
    return "no such case";
  }
};

constexpr std::string_view kSeed0 =
    "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d";
constexpr std::array<Answer, 5> kCount0{{{0, 0, kSeed0, 3},
                                         {1, 0, kSeed0, 5},
                                         {2, 0, kSeed0, 4},
                                         {3, 0, kSeed0, 2},
                                         {4, 0, kSeed0, 5}}};
constexpr Answer kSmall = kCount0[0];
constexpr Answer kEqualKeys{0, 903,
                            "0958785e03212d91c0fc2d5f134f30233629f40e040db3056a87c5311f78a691", 2};

bool has_root(const Set& set, const std::vector<u16>& g, const std::vector<u16>& beta) {
  return evaluate(set, Polynomial(g.begin(), g.end()), Polynomial(beta.begin(), beta.end())) ==
         Polynomial(set.t);
}

void check_record(const LinkBench& bench, u32 address, const Answer& answer, u32 attempt) {
  const std::string seed = answer.seed(attempt);
  const Expansion expansion(answer.sizes(), seed);
  const std::string record = bench.load(address, answer.record_bytes());
  const u32 polynomial_bytes = 2 * answer.sizes().t;
  CHECK(to_hex(record.substr(0, 32)) == to_hex(seed));
  CHECK(has_root(answer.sizes(), numbers_in<u16>(record.substr(32, polynomial_bytes)),
                 expansion.beta));
  CHECK(record.find_first_not_of('\0', 32 + polynomial_bytes) >= 288);
  CHECK(sha256(record.substr(288)) == sha256(bytes_of(expansion.permutation())));
}

void check_outcome(LinkBench& bench, u32 keys, u32 attempts) {
  CHECK(bench.read(MCKEYCUTTER_REG_STATUS) == MCKEYCUTTER_STATUS_DONE);
  CHECK(bench.read(MCKEYCUTTER_REG_KEYS) == keys);
  CHECK(bench.read(MCKEYCUTTER_REG_ATTEMPTS) == attempts);
}

// Starts at the given attempt of the known answer.
void check_key(LinkBench& bench, const Answer& answer, u32 attempt = 1, u32 misalignment = 0) {
  Job job = key_job(MCKEYCUTTER_COMMAND_KEY, answer.set);
  job.public_key += misalignment;
  bench.store(job.source, answer.seed(attempt));
  bench.bytes_written = 0;
  bench.run(job);
  check_outcome(bench, 1, answer.attempts + 1 - attempt);
  CHECK(sha256(bench.load(job.public_key, answer.key_bytes())) == answer.key_digest());
  check_record(bench, job.destination, answer, answer.attempts);
  CHECK(bench.bytes_written == answer.key_bytes() + answer.record_bytes());
}

Job batch_of(LinkBench& bench, u32 keys, const std::vector<std::string>& seeds) {
  Job job = key_job(MCKEYCUTTER_COMMAND_BATCH);
  job.count = keys;
  job.seeds = static_cast<u32>(seeds.size());
  for (u32 i = 0; i < seeds.size(); ++i) bench.store(job.source + 32 * i, seeds[i]);
  return job;
}

// Runs one good attempt under MEASURE on the RTL's pins, and collects the rows that they show.
class RowProbe final : ClockListener {
 public:
  explicit RowProbe(const Answer& answer)
      : transactor_(std::make_unique<RtlInstance>("mckeycutter", plugin_path("mckeycutter")),
                    "core", {}),
        rtl_(transactor_.rtl()),
        seed_(numbers_in<u32>(answer.seed(answer.attempts))) {
    key.resize(answer.key_bytes());
    rtl_.input<u32>("ram_size_i") = 32;
    rtl_.input<u8, 1>("dma_gnt_i") = 1;
    rtl_.listen(*this);
    transactor_.start();
    write(MCKEYCUTTER_REG_SET, answer.set);
    write(MCKEYCUTTER_REG_COMMAND, MCKEYCUTTER_COMMAND_KEY | MCKEYCUTTER_COMMAND_MEASURE);
    const u64 first = transactor_.now();
    transactor_.run_until(2'000'000);
    cycles = transactor_.now() - first;
  }

  std::string key;
  u64 cycles = 0;

 private:
  void write(u32 offset, u32 value) {
    transactor_.transfer(Access::Write, offset, {reinterpret_cast<u8*>(&value), sizeof value},
                         transactor_.now());
  }

  void before_edge() override {
    answer_.reset();
    if (request_ != 0) answer_ = seed_.at(address_ / 4);
    if (row_taken_ != 0) key.replace(row_offset_, row_bytes_, row_.data(), row_bytes_);
  }

  void after_edge() override {
    read_valid_ = answer_ ? 1 : 0;
    read_data_ = answer_.value_or(0);
  }

  obi::Transactor transactor_;
  RtlInstance& rtl_;
  std::vector<u32> seed_;
  std::optional<u32> answer_;
  const u8& request_ = rtl_.output<u8, 1>("dma_req_o");
  const u32& address_ = rtl_.output<u32>("dma_addr_o");
  u8& read_valid_ = rtl_.input<u8, 1>("dma_rvalid_i");
  u32& read_data_ = rtl_.input<u32>("dma_rdata_i");
  const u8& row_taken_ = rtl_.output<u8, 1>("row_taken_o");
  const std::array<char, 20>& row_ = rtl_.output<std::array<char, 20>>("row_data_o");
  const u8& row_bytes_ = rtl_.output<u8, 6>("row_bytes_o");
  const u32& row_offset_ = rtl_.output<u32, 21>("row_offset_o");
};

void check_table_6(u32 set, double published) {
  const RowProbe probe(kCount0[set]);
  fmt::print("A successful try of n = {}: {} cycles; published {:.0f}\n", kSets[set].n,
             probe.cycles, published);
  CHECK(sha256(probe.key) == kCount0[set].key_digest());
  CHECK(static_cast<double>(probe.cycles) == Approx(published).epsilon(0.1));
}

}  // namespace

TEST_CASE("Mckeycutter makes the key of count 0, with the same counters in model and RTL") {
  LinkBench model(Model);
  LinkBench rtl(Rtl);
  for (LinkBench* bench : {&model, &rtl}) {
    check_key(*bench, kSmall);
    CHECK(bench->counter("jobs") == 1);
    CHECK(bench->counter("keys") == 1);
    CHECK(bench->counter("attempts") == 3);
    CHECK(bench->counter("dma_reads") == 8);
    CHECK(bench->counter("dma_writes") == (kSmall.key_bytes() + kSmall.record_bytes()) / 4);
  }
  CHECK(model.counter("busy_cycles") == Approx(rtl.counter("busy_cycles")).epsilon(0.01));
}

TEST_CASE("Mckeycutter retries after equal sort keys, and writes an unaligned key to a slow RAM") {
  LinkBench bench(Lockstep);
  bench.ram_wait = cache_like_wait;
  check_key(bench, kEqualKeys, 1, 3);
}

TEST_CASE("Mckeycutter keeps a key of 460896 that has zero in its support") {
  LinkBench bench(Lockstep);
  check_key(bench, kCount0[1], kCount0[1].attempts);
}

TEST_CASE("Mckeycutter makes the key of count 0 of each set from its first seed", "[full]") {
  const u32 set = GENERATE(range(0U, 5U));
  CAPTURE(set);
  LinkBench bench(Lockstep);
  check_key(bench, kCount0[set], 1, set % 4);
}

TEST_CASE("a batch of Mckeycutter's ends with its last key") {
  const bool stalls = GENERATE(false, true);
  LinkBench bench(Lockstep, {.stall_seed = stalls ? std::optional(1U) : std::nullopt,
                             .compares_cycles = !stalls});
  // Part A fails, and so fetches seeds, while the first key is exported.
  const std::string bad = kEqualKeys.seed(1);
  const Job job = batch_of(bench, 2, {kSmall.seed(3), bad, bad, bad, bad, kEqualKeys.seed(2), bad});
  bench.run(job);
  check_outcome(bench, 2, 6);
  CHECK(sha256(bench.load(job.public_key, kSmall.key_bytes())) == kSmall.key_digest());
  CHECK(sha256(bench.load(job.public_key + kSmall.key_bytes(), kSmall.key_bytes())) ==
        kEqualKeys.key_digest());
  check_record(bench, job.destination, kSmall, 3);
  check_record(bench, job.destination + kSmall.record_bytes(), kEqualKeys, 2);
  CHECK(bench.bytes_written == 2 * (kSmall.key_bytes() + kSmall.record_bytes()));
  CHECK(bench.counter("dma_reads") == 6 * 8);
}

TEST_CASE("a batch of Mckeycutter's ends when its seeds run out") {
  LinkBench bench(Lockstep);
  bench.run(batch_of(bench, 1, {kEqualKeys.seed(1)}));
  check_outcome(bench, 0, 1);

  Job job = batch_of(bench, 2, {kSmall.seed(3), kSmall.seed(1), kEqualKeys.seed(1)});
  job.command |= MCKEYCUTTER_COMMAND_MEASURE;
  job.destination = job.public_key = 1;
  bench.run(job);
  check_outcome(bench, 1, 3);
  CHECK(bench.bytes_written == 0);

  bench.run(sort_job(1, 2));
  check_outcome(bench, 0, 0);
}

TEST_CASE("Mckeycutter's SECRET stops at the first attempt with distinct sort keys") {
  LinkBench bench(Lockstep);
  // The first attempts of count 0 have a singular matrix.
  for (const auto& [answer, attempts] : {std::pair{kEqualKeys, 2U}, {kCount0[3], 1U}}) {
    Job job = key_job(MCKEYCUTTER_COMMAND_SECRET, answer.set);
    job.public_key = 1;
    bench.store(job.source, answer.seed(1));
    bench.bytes_written = 0;
    bench.run(job);
    check_outcome(bench, 1, attempts);
    check_record(bench, job.destination, answer, attempts);
    CHECK(bench.bytes_written == answer.record_bytes());
  }
}

TEST_CASE("Mckeycutter's RTL makes its smallest key in the cycles of Table 6", "[paper]") {
  check_table_6(MCKEYCUTTER_SET_348864, 117.7e3);
}

TEST_CASE("Mckeycutter's RTL makes its larger keys in the cycles of Table 6", "[full][paper]") {
  check_table_6(MCKEYCUTTER_SET_460896, 339.4e3);
  check_table_6(MCKEYCUTTER_SET_6688128, 805.9e3);
  check_table_6(MCKEYCUTTER_SET_6960119, 714.9e3);
  check_table_6(MCKEYCUTTER_SET_8192128, 991.4e3);
}

}  // namespace pqvp::test::mckeycutter
