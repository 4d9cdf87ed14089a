// Values and cycles worked out by hand from docs/reference/blocks/vector.md and the specification.
#include "tests/rtl-cosim/vector/bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::vector {
namespace {

constexpr u32 kRam = Bench::kRam;
constexpr u32 kOld = 0xeeee'eeee;
constexpr u32 kIllegal = 0x8000'0000;
constexpr bool kMasked = true;

Implementation each_implementation() {
  return GENERATE(Implementation::Model, Implementation::Rtl, Implementation::Lockstep);
}

// The destination is v8, and the mask is 0101 0101 0000 1101.
void fill_operands(Bench& bench) {
  bench.set(0, {0x550d, 0, 0, 0});
  bench.set(8, Words(32, kOld));
  bench.set(16, {0x80ff'7f01, 0xffff'ffff, 0x0000'0005, 0x8000'0000, 1, 2, 3, 4});
  bench.set(24, {0x0201'ff03, 0x0000'0001, 0x0000'0005, 0x7fff'ffff});
}

TEST_CASE("Vector: configurations and CSRs") {
  Bench bench(each_implementation());
  CHECK(bench.get(0, kFileWords) == Words(kFileWords, 0));
  CHECK(bench.get(32) == Words{kIllegal, 0, 0, 0});
  CHECK(bench.csr(kVlenb) == 16);

  CHECK(bench.run(vsetvli(1, 2, kE32 | kM8), 100) == OffloadResponse{true, true, 32, 1});
  CHECK(bench.run(vsetivli(9, 0xc0 | kE8 | kMf4)).result == 4);
  CHECK(bench.csr(kVtype) == 0xc6);
  CHECK(bench.run(vsetvli(0, 0, kE8 | kM8)).accepted);
  CHECK(bench.csr(kVl) == 4);
  CHECK(bench.run(vsetvli(1, 0, kE16 | kM4)).result == 32);
  for (const u32 vtype : Words{kE64, kE32 | kMf2, kE8 | kMf8, 4, 0x100, kIllegal}) {
    bench.configure(kE8, 5);
    CHECK(bench.configure(vtype, 5) == 0);
    CHECK(bench.csr(kVtype) == kIllegal);
  }

  bench.run(csr_access(kCsrrw, kVxrm, 1), 0xfe);
  CHECK(bench.run(csr_access(kCsrrsi, kVxsat, 3)).result == 0);
  CHECK(bench.run(csr_access(kCsrrci, kVcsr, 4)).result == 5);
  bench.run(csr_access(kCsrrw, kVstart, 1), 0x1ff);
  CHECK(bench.get(32) == Words{kIllegal, 0, 127, 1});
  bench.configure(kE16, 3);
  CHECK(bench.get(32) == Words{kE16, 3, 0, 1});
  CHECK_FALSE(bench.run(csr_access(kCsrrw, kVl, 0)).accepted);
  CHECK_FALSE(bench.run(csr_access(kCsrrs, kVlenb, 1)).accepted);
}

struct Computation {
  std::string_view name;
  u32 vtype;
  u32 vl;
  Words result;  // The word after these must be unchanged.
  u64 cycles = 1;
  u32 scalar = 0;  // Or the immediate.
  bool masked = false;
};

TEST_CASE("Vector: computations") {
  const std::vector<Computation> cases = {
      {"vadd.vv", kE8, 4, {0x8200'7e04}},
      {"vadd.vv", kE8, 0, {}},
      {"vadd.vi", kE32 | kM2, 5, {0x80ff'7f00, 0xffff'fffe, 4, 0x7fff'ffff, 0}, 2, ~0U},
      {"vsub.vv", kE16, 3, {0x7efe'7ffe, 0xeeee'fffe}},
      {"vrsub.vx", kE8, 4, {0x9011'ee0f}, 1, 0x110, kMasked},
      {"vmin.vv", kE8, 4, {0x80ff'ff01}},
      {"vmaxu.vv", kE8, 4, {0x80ff'ff03}},
      {"vxor.vv", kE32, 2, {0x82fe'8002, 0xffff'fffe}},
      {"vsra.vi", kE8, 4, {0xc0ff'3f00}, 1, 9},
      {"vsll.vv", kE16, 2, {0x01fe'f808}},
      {"vadc.vvm", kE8, 4, {0x8301'7e05}},
      {"vmerge.vxm", kE8, 4, {0x4242'7f42}, 1, 0x42},
      {"vmulh.vv", kE8, 4, {0xffff'ff00}},
      {"vmulhsu.vv", kE8, 4, {0xffff'7e00}},
      {"vmulhu.vx", kE32, 2, {0x80ff'7f00, 0xffff'fffe}, 1, ~0U},
      {"vnmsac.vv", kE8, 4, {0xeeef'6deb}},
      {"vmadd.vx", kE8, 4, {0x5cdb'5bdd}, 1, 2},
      {"vwadd.vv", kE8, 9, {0x007e'0004, 0xff82'0000, 0xffff'0000, ~0U, 0xeeee'000a}, 2},
      {"vwmulu.vv", kE8 | kMf2, 2, {0x7e81'0003}},
      {"vwmaccus.vx", kE8, 4, {0x6d6f'efed, 0x6f6e'edef}, 1, 0xff},
      {"vnsra.wi", kE16, 5, {0xffff'f80f, 0xf800'0000, 0xeeee'0000}, 2, 20},
      {"vsext.vf4", kE32 | kM2, 5, {1, 0x7f, ~0U, 0xffff'ff80, ~0U}, 2},
      {"vmslt.vv", kE32, 4, {0xeeee'eeeb}},
      {"vmseq.vi", kE32 | kM2, 8, {0xeeee'ee10}, 2, 1},
      {"vmadc.vv", kE8, 4, {0xeeee'eee6}},
      {"vmandn.mm", kE8 | kM8, 36, {0x80fe'0000, 0xeeee'eeee}},
      {"vmsof.m", kE8, 8, {0xeeee'ee01}},
      {"viota.m", kE8, 12, {0x0101'0100, 0x0101'0101, 0x0403'0201}},
      {"vid.v", kE32 | kM2, 5, {0, kOld, 2, 3, kOld}, 2, 0, kMasked},
      {"vslideup.vi", kE32 | kM2, 5, {kOld, kOld, kOld, 0x80ff'7f01, ~0U}, 2, 3},
      {"vslidedown.vx", kE32 | kM2, 6, {0x8000'0000, 1, 2, 3, 4, 0}, 2, 3},
      {"vslidedown.vx", kE8, 4, {0}, 1, ~0U},
      {"vslide1up.vx", kE16, 3, {0x7f01'1234, 0xeeee'80ff}, 1, 0x1234},
      {"vslide1down.vx", kE8, 3, {0xee34'ff7f}, 1, 0x1234},
      {"vredsum.vs", kE32 | kM2, 8, {0x0301'7e12}, 3},
      {"vredmin.vs", kE8, 3, {0xeeee'eeff}, 2},
      {"vredmax.vs", kE8, 0, {}, 2},
      {"vwredsumu.vs", kE8, 9, {0xeeee'0503}, 3},
      {"vmv.s.x", kE16 | kM8, 64, {0xeeee'5678}, 1, 0x1234'5678},
      {"vmv2r.v", kE64, 0, {0x80ff'7f01, ~0U, 5, 0x8000'0000, 1, 2, 3, 4}, 2},
  };
  Bench bench(each_implementation());
  for (Computation each : cases) {
    CAPTURE(each.name, each.vl);
    fill_operands(bench);
    bench.configure(each.vtype, each.vl);
    const u32 vs1 = each.name.ends_with('i') ? each.scalar : 24;
    CHECK(bench.run(encode(each.name, 8, 16, vs1, each.masked), each.scalar) ==
          OffloadResponse{.accepted = true, .cycles = each.cycles});
    each.result.push_back(kOld);
    CHECK(bench.get(8, each.result.size()) == each.result);
  }
}

TEST_CASE("Vector: results for the core") {
  Bench bench(each_implementation());
  fill_operands(bench);
  bench.configure(kE8 | kM8, 128);
  CHECK(bench.run(encode("vcpop.m", 1, 16, 0)) == OffloadResponse{true, true, 52, 1});
  CHECK(bench.run(encode("vcpop.m", 1, 16, 0, kMasked)).result == 5);
  CHECK(bench.run(encode("vfirst.m", 1, 8, 0, kMasked)).result == 2);
  CHECK(bench.run(encode("vfirst.m", 1, 1, 0)).result == ~0U);
  bench.configure(kE16, 0);
  CHECK(bench.run(encode("vmv.x.s", 1, 24, 0)) == OffloadResponse{true, true, 0xffff'ff03, 1});
}

TEST_CASE("Vector: loads and stores") {
  Bench bench(each_implementation());
  const auto access = [&](std::string_view name, u32 offset, int stride = 0, bool masked = false) {
    fill_operands(bench);
    bench.transfers = 0;
    const u32 word = encode(name, name[1] == 'l' ? 8 : 16, 2, 1, masked);
    return bench.run(word, kRam + offset, static_cast<u32>(stride)).cycles;
  };
  CHECK(access("vl2re16.v", 1) == 1 + 9);
  CHECK(bench.get(9, 5) == Words{0x1413'1211, 0x1817'1615, 0x1c1b'1a19, 0x201f'1e1d, kOld});

  bench.configure(kE8, 3);
  CHECK(access("vle16.v", 3) == 1 + 3);
  CHECK(bench.get(8, 2) == Words{0x0605'0403, 0xeeee'0807});
  // The first element touches two words, the second is inactive, and the third touches two.
  CHECK(access("vle16.v", 3, 0, kMasked) == 1 + 5);
  CHECK(bench.transfers == 4);
  CHECK(bench.get(8, 2) == Words{0xeeee'0403, 0xeeee'0807});
  CHECK(access("vlse32.v", 0x20, -7) == 1 + 5);
  CHECK(bench.get(8) == Words{0x2322'2120, 0x1c1b'1a19, 0x1514'1312, kOld});
  CHECK(access("vsse8.v", 0x41, 0) == 1 + 3);
  CHECK(access("vse8.v", 0x43) == 1 + 2);
  CHECK(std::vector(&bench.ram[0x40], &bench.ram[0x47]) ==
        std::vector<u8>{0x40, 0xff, 0x42, 0x01, 0x7f, 0xff, 0x46});

  bench.configure(kE8, 9);
  CHECK(access("vlm.v", 0x10) == 1 + 1);
  CHECK(bench.get(8, 1) == Words{0xeeee'1110});
  bench.configure(kE32, 0);
  CHECK(access("vse32.v", Bench::kRamBytes) == 1);

  // The second wait is longer than the watchdog's timeout.
  bench.ram_wait = [&] { return bench.transfers == 2 ? 110'000 : 3; };
  CHECK(access("vs1r.v", 0) == 1 + 4 + 110'009);
  bench.block().finish();
}

TEST_CASE("Vector: each rule rejects beside the nearest legal instruction") {
  struct Pair {
    u32 vtype;
    u32 legal;
    u32 illegal;
  };
  const std::vector<Pair> pairs = {
      {kE64, encode("vmv1r.v", 1, 2, 0), encode("vmv.v.v", 1, 0, 2)},
      {kE64, encode("vs2r.v", 2, 0, 1), encode("vs2r.v", 3, 0, 1)},
      {kE8, encode("vmv.v.v", 1, 0, 2), encode("vmv.v.v", 1, 0, 2) | 1U << 20},
      {kE8, encode("vle32.v", 8, 0, 1), encode("vle32.v", 8, 0, 1) | 1U << 12},
      {kE8 | kM4, encode("vle16.v", 8, 0, 1), encode("vle32.v", 0, 0, 1)},
      {kE8 | kM2, encode("vadd.vx", 2, 4, 7), encode("vadd.vv", 2, 4, 7)},
      {kE32, encode("vredsum.vs", 1, 2, 3), encode("vwredsum.vs", 1, 2, 3)},
      {kE16, encode("vzext.vf2", 1, 2, 0), encode("vzext.vf4", 1, 2, 0)},
      {kE8, encode("vwadd.vv", 2, 3, 4), encode("vwadd.vv", 2, 2, 4)},
      {kE8 | kMf2, encode("vwadd.wv", 2, 2, 4), encode("vwadd.vv", 2, 2, 4)},
      {kE8, encode("vnsrl.wi", 2, 2, 0), encode("vnsrl.wi", 3, 2, 0)},
      {kE8 | kM2, encode("vmseq.vv", 2, 2, 4), encode("vmseq.vv", 3, 2, 4)},
      {kE8, encode("vmseq.vv", 0, 1, 2, kMasked), encode("vadd.vv", 0, 1, 2, kMasked)},
      {kE8, encode("vmadc.vvm", 0, 1, 2), encode("vadc.vvm", 0, 1, 2)},
      {kE8, encode("vse8.v", 0, 0, 1, kMasked), encode("vle8.v", 0, 0, 1, kMasked)},
      {kE8, encode("vslidedown.vi", 1, 1, 1), encode("vslideup.vi", 1, 1, 1)},
      {kE8, encode("vmsbf.m", 0, 1, 0), encode("vmsbf.m", 0, 1, 0, kMasked)},
      {kE8 | kM2, encode("viota.m", 2, 4, 0), encode("viota.m", 2, 3, 0)},
  };
  Bench bench(each_implementation());
  for (const Pair& pair : pairs) {
    CAPTURE(pair.illegal);
    bench.configure(pair.vtype, 4);
    CHECK(bench.run(pair.legal, kRam).accepted);
    CHECK(bench.run(pair.illegal, kRam) == OffloadResponse{});
  }
  bench.run(csr_access(kCsrrwi, kVstart, 1));
  for (const char* name : {"vredor.vs", "vcpop.m", "vfirst.m", "vmsif.m", "viota.m"}) {
    CHECK(bench.run(encode(name, 2, 4, 6)) == OffloadResponse{});
  }
}

TEST_CASE("Vector: the counters") {
  Bench bench(each_implementation());
  bench.run(encode("vadd.vv", 1, 2, 3));
  bench.run(0x0000'000b);
  bench.configure(kE32 | kM2, 8);
  bench.run(encode("vle32.v", 2, 0, 1), kRam);
  bench.run(encode("vadd.vv", 2, 2, 2));
  Words values;
  for (const Counter& counter : bench.block().counters()) {
    values.push_back(static_cast<u32>(counter.value));
  }
  CHECK(values == Words{1, 1, 1, 0, 1, 1 + 9 + 2});
}

TEST_CASE("Vector: an access outside RAM is a bus fault at its first byte there") {
  const bool stores = GENERATE(false, true);
  Bench bench(each_implementation());
  bench.configure(kE8, 4);
  try {
    bench.run(encode(stores ? "vsse8.v" : "vlse8.v", 1, 2, 1), kRam + 3, static_cast<u32>(-3));
    FAIL("no fault");
  } catch (const BusFault& fault) {
    CHECK(fault.address == kRam - 3);
    CHECK(fault.access == (stores ? Access::Write : Access::Read));
    CHECK(bench.transfers == 2);
  }
}

TEST_CASE("Vector: what the RTL leaves out stops it by name, and runs in the model") {
  Bench rtl(GENERATE(Implementation::Rtl, Implementation::Lockstep));
  Bench model(Implementation::Model);
  for (Bench* bench : {&rtl, &model}) bench->configure(kE8, 4);
  for (const Mnemonic& mnemonic : kLeftOut) {
    const u32 word = mnemonic.with(8, 16, 24);
    CHECK(model.run(word, kRam).accepted);
    CHECK(mismatch_from([&] { rtl.run(word, kRam); }) ==
          "vector: the RTL lacks " + std::string(mnemonic.name) +
              "; run vector without --rtl and --lockstep, or only in another region with "
              "--rtl-from");
  }
  rtl.run(csr_access(kCsrrwi, kVstart, 1));
  CHECK_THAT(mismatch_from([&] { rtl.run(encode("vadd.vv", 1, 2, 3)); }),
             contains("the RTL lacks vadd.vv while vstart is not 0; run"));
}

TEST_CASE("Vector: the RTL refuses other settings") {
  const BlockType& type = *find_block_type("vector");
  for (const std::string key : {"vlen", "lanes", "port_width"}) {
    Settings settings = default_settings(type.settings);
    settings.at(key) *= 2;
    CHECK_THAT(refusal_from(
                   [&] { make_block(type, settings, Implementation::Rtl, plugin_path("vector")); }),
               contains("vector." + key) && contains("needs a plug-in that was built with"));
  }
}

}  // namespace
}  // namespace pqvp::test::vector
