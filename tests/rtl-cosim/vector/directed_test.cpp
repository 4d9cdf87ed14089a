// Values and cycles worked out from docs/reference/blocks/vector.md and the specification.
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

void check_computation(Bench& bench, Computation each, u32 vstart = 0) {
  CAPTURE(each.name, each.vl);
  fill_operands(bench);
  bench.configure(each.vtype, each.vl);
  bench.run(csr_access(kCsrrwi, kVstart, vstart));
  const u32 vs1 = each.name.ends_with('i') ? each.scalar : 24;
  CHECK(bench.run(encode(each.name, 8, 16, vs1, each.masked), each.scalar) ==
        OffloadResponse{.accepted = true, .cycles = each.cycles});
  each.result.push_back(kOld);
  CHECK(bench.get(8, each.result.size()) == each.result);
  CHECK(bench.csr(kVstart) == 0);
}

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
      {"vdivu.vv", kE8, 5, {0x40ff'0000, 0xeeee'eeff}, 8},
      {"vdiv.vv", kE8, 6, {0xc0ff'8100, 0xeeee'ffff}, 8},
      {"vdiv.vx", kE32 | kM2, 5, {0x7f00'80ff, 1, 0xffff'fffb, 0x8000'0000, ~0U}, 64, ~0U},
      {"vrem.vx", kE16, 3, {0xfffd'0003, 0xeeee'ffff}, 16, 10},
      {"vremu.vx", kE32, 2, {0x80ff'7f01, ~0U}, 32, 0},
      {"vrgather.vv", kE8, 5, {0xff7f'0080, 0xeeee'ee7f}, 5},
      {"vrgather.vi", kE8 | kM2, 2, {0xeeee'0202}, 2, 20},
      {"vrgather.vx", kE8, 2, {0xeeee'0000}, 2, 0x1'0000},
      {"vrgatherei16.vv", kE32, 4, {0, 0, ~0U, 0x80ff'7f01}, 4},
      {"vcompress.vm", kE8, 13, {0x0005'7f01, 0xee00'0000}, 13},
      {"vcompress.vm", kE8, 0, {}},
      {"vmv2r.v", kE64, 0, {0x80ff'7f01, ~0U, 5, 0x8000'0000, 1, 2, 3, 4}, 2},
  };
  Bench bench(each_implementation());
  for (const Computation& each : cases) check_computation(bench, each);
}

TEST_CASE("Vector: fixed point rounds by vxrm") {
  struct Rounding {
    std::string_view name;
    u32 source;  // Four results of 8 bits come from these bytes, or two from these halves.
    u32 scalar;
    Words by_mode;  // To nearest and up, to nearest and even, down, and to odd.
  };
  const std::vector<Rounding> cases = {
      // 0.5, 1.5, 2.25 and 2.75.
      {"vssrl.vx", 0x0b09'0602, 2, {0x0302'0201, 0x0302'0200, 0x0202'0100, 0x0303'0101}},
      // -0.5, -1.5, -2 and -31.75.
      {"vssra.vx", 0x81f8'fafe, 2, {0xe0fe'ff00, 0xe0fe'fe00, 0xe0fe'feff, 0xe1fe'ffff}},
      // 127.5, 128, 128.5 and 255.
      {"vaaddu.vx", 0xff02'0100, 255, {0xff81'8080, 0xff80'8080, 0xff80'807f, 0xff81'807f}},
      // -0.5, 0.5, 63 and -64.5.
      {"vasub.vx", 0x807f'0200, 1, {0xc03f'0100, 0xc03f'0000, 0xbf3f'00ff, 0xbf3f'01ff}},
      // 0.25, 0.5, 1.5 and -0.75.
      {"vsmul.vx", 0xfd06'0201, 32, {0xff02'0100, 0xff02'0000, 0xff01'0000, 0xff01'0101}},
      // 2.5 and -127.5, and then zeros.
      {"vnclip.wx", 0x8080'0280, 8, {0x8103, 0x8002, 0x8002, 0x8103}},
  };
  Bench bench(each_implementation());
  bench.configure(kE8, 4);
  for (const Rounding& each : cases) {
    for (u32 mode = 0; mode < 4; ++mode) {
      CAPTURE(each.name, mode);
      bench.set(16, {each.source});
      bench.run(csr_access(kCsrrwi, kVxrm, mode));
      bench.run(encode(each.name, 8, 16, 1), each.scalar);
      CHECK(bench.get(8, 1) == Words{each.by_mode[mode]});
      CHECK(bench.csr(kVxsat) == 0);
    }
  }
}

TEST_CASE("Vector: fixed point saturates, and an active element that does so sets vxsat") {
  struct Saturation {
    std::string_view name;
    u32 vtype;
    u32 source;
    u32 scalar;
    u32 result;
  };
  const std::vector<Saturation> cases = {
      {"vsaddu.vx", kE32, 0xffff'fffe, 2, ~0U},
      {"vsadd.vx", kE8, 0x7f, 1, 0x7f},
      {"vsadd.vx", kE32, 0x8000'0000, ~0U, 0x8000'0000},
      {"vssubu.vx", kE16, 1, 2, 0},
      {"vssub.vx", kE16, 0, 0x8000, 0x7fff},
      {"vsmul.vx", kE32, 0x8000'0000, 0x8000'0000, 0x7fff'ffff},
      {"vnclipu.wx", kE8, 0x1ff, 1, 0xff},  // Only the rounding makes it too large.
      {"vnclip.wx", kE16, 0xffff'7fff, 0, 0x8000},
  };
  Bench bench(each_implementation());
  for (const Saturation& each : cases) {
    CAPTURE(each.name, each.source);
    bench.set(8, {0});
    bench.set(16, {each.source});
    bench.configure(each.vtype, 1);
    bench.run(csr_access(kCsrrwi, kVxsat, 0));
    bench.run(encode(each.name, 8, 16, 1, kMasked), each.scalar);
    CHECK(bench.csr(kVxsat) == 0);
    bench.run(encode(each.name, 8, 16, 1), each.scalar);
    CHECK(bench.get(8, 1) == Words{each.result});
    bench.run(encode("vsadd.vv", 8, 0, 0));
    CHECK(bench.csr(kVxsat) == 1);
  }
}

TEST_CASE("Vector: a computation keeps the elements before vstart, and takes as long") {
  const std::vector<Computation> cases = {
      {"vadd.vi", kE32 | kM2, 6, {kOld, kOld, kOld, kOld, kOld, 3}, 2, 1},
      {"vadd.vi", kE8, 5, {}},
      {"vmseq.vi", kE32 | kM2, 8, {0xeeee'ee2e}, 2, 2},
      {"vmnor.mm", kE8, 12, {0xeeee'e0ee}},
      {"vid.v", kE8, 8, {kOld, 0x0706'05ee}},
      {"vslide1up.vx", kE8, 6, {kOld, 0xeeee'ffee}},
      {"vrgather.vi", kE8, 7, {kOld, 0xee80'80ee}, 7, 3},
      {"vmv1r.v", kE16, 0, {kOld, kOld, 0x0000'eeee, 0x8000'0000}},
      {"vmv.s.x", kE8, 6, {0xeeee'ee07}, 1, 7},
      {"vmv.s.x", kE8, 5, {}, 1, 7},
  };
  Bench bench(each_implementation());
  for (const Computation& each : cases) check_computation(bench, each, 5);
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

TEST_CASE("Vector: segments, indices and vstart in loads and stores") {
  Bench bench(each_implementation());
  fill_operands(bench);
  bench.configure(kE8, 3);
  // The inactive segment has a beat for each field.
  CHECK(bench.run(encode("vlseg2e8.v", 8, 0, 1, kMasked), kRam + 0x10).cycles == 1 + 6);
  CHECK(bench.get(8, 5) == Words{0xee14'ee10, kOld, kOld, kOld, 0xee15'ee11});
  // The offsets are 3, 255 and 1, and have no sign.
  CHECK(bench.run(encode("vluxseg2ei8.v", 8, 24, 1), kRam + 0x20).cycles == 1 + 6);
  CHECK(bench.get(8, 5) == Words{0xee21'1f23, kOld, kOld, kOld, 0xee22'2024});

  bench.configure(kE16 | kM2, 2);
  CHECK(bench.run(encode("vsoxei8.v", 16, 24, 1), kRam).cycles == 1 + 4);
  CHECK(Words{bench.ram[3], bench.ram[4], bench.ram[255], bench.ram[256]} ==
        Words{0x01, 0x7f, 0xff, 0x80});
  // A field is a group of two registers.
  bench.set(18, {0xbbbb'aaaa});
  bench.set(20, {0xdddd'cccc});
  CHECK(bench.run(encode("vsseg3e16.v", 16, 0, 1), kRam + 0x40).cycles == 1 + 6);
  CHECK(std::vector(&bench.ram[0x40], &bench.ram[0x4d]) ==
        std::vector<u8>{1, 0x7f, 0xaa, 0xaa, 0xcc, 0xcc, 0xff, 0x80, 0xbb, 0xbb, 0xdd, 0xdd, 0x4c});

  const auto resume = [&](std::string_view name, u32 vstart, u32 stride = 0) {
    fill_operands(bench);
    bench.run(csr_access(kCsrrwi, kVstart, vstart));
    return bench.run(encode(name, 8, 2, 1), kRam + 0x80, stride).cycles;
  };
  bench.configure(kE8, 4);
  CHECK(resume("vle16.v", 3) == 1 + 1);
  CHECK(bench.get(8, 3) == Words{kOld, 0x8786'eeee, kOld});
  CHECK(resume("vlse8.v", 2, 16) == 1 + 2);
  CHECK(bench.get(8, 1) == Words{0xb0a0'eeee});
  CHECK(resume("vl1re32.v", 3) == 1 + 1);
  CHECK(bench.get(8) == Words{kOld, kOld, kOld, 0x8f8e'8d8c});
  CHECK(resume("vle8.v", 9) == 1);
  CHECK(bench.get(8) == Words(4, kOld));
  CHECK(bench.csr(kVstart) == 0);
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
      {kE8, encode("vrgather.vx", 1, 2, 1), encode("vrgather.vv", 1, 2, 1)},
      {kE8 | kM4, encode("vrgatherei16.vv", 4, 8, 16), encode("vrgatherei16.vv", 4, 8, 20)},
      {kE8 | kM2, encode("vcompress.vm", 2, 4, 5), encode("vcompress.vm", 2, 4, 3)},
      {kE8, encode("vlsseg4e8.v", 28, 0, 1), encode("vlsseg4e8.v", 29, 0, 1)},
      {kE8 | kM2, encode("vlsseg4e8.v", 8, 0, 1), encode("vsseg3e16.v", 8, 0, 1)},
      {kE8, encode("vluxei8.v", 2, 2, 1), encode("vluxseg2ei8.v", 1, 2, 1)},
      {kE16, encode("vsoxei8.v", 2, 2, 1), encode("vluxei8.v", 2, 2, 1)},
  };
  Bench bench(each_implementation());
  for (const Pair& pair : pairs) {
    CAPTURE(pair.illegal);
    bench.configure(pair.vtype, 4);
    CHECK(bench.run(pair.legal, kRam).accepted);
    CHECK(bench.run(pair.illegal, kRam) == OffloadResponse{});
  }
  bench.run(csr_access(kCsrrwi, kVstart, 1));
  for (const char* name :
       {"vredor.vs", "vcpop.m", "vfirst.m", "vmsif.m", "viota.m", "vcompress.vm"}) {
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
  // Eight elements take two cycles in four lanes, and eight on a port of one word.
  CHECK(values == Words{1, 1, 1, 0, 1, 1 + 9 + 2, 2, 8, 0});
}

OffloadResponse fault(u8 cause, u32 address, u64 cycles) {
  return {.accepted = true, .cycles = cycles, .traps = true, .cause = cause, .trap_value = address};
}

TEST_CASE("Vector: a load traps at its first failed beat, and resumes there") {
  Bench bench(each_implementation());
  fill_operands(bench);
  bench.hole = {kRam + 8, 4};
  bench.configure(kE32, 4);
  CHECK(bench.run(encode("vle32.v", 8, 0, 1), kRam + 1) ==
        fault(kLoadAccessFault, kRam + 8, 1 + 5));
  CHECK(bench.get(8) == Words{0x0403'0201, 0xee07'0605, kOld, kOld});
  CHECK(bench.get(32) == Words{kE32, 4, 1, 0});

  bench.hole = {};
  CHECK(bench.run(encode("vle32.v", 8, 0, 1), kRam + 1) == OffloadResponse{true, false, 0, 1 + 4});
  CHECK(bench.get(8) == Words{0x0403'0201, 0x0807'0605, 0x0c0b'0a09, 0x100f'0e0d});
  CHECK(bench.csr(kVstart) == 0);
}

TEST_CASE("Vector: an indexed load that traps keeps the index that it would have overwritten") {
  Bench bench(each_implementation());
  bench.hole = {kRam + 8, 4};
  bench.set(8, {1, 6, 16});
  bench.configure(kE32, 3);
  CHECK(bench.run(encode("vluxei32.v", 8, 8, 1), kRam) == fault(kLoadAccessFault, kRam + 8, 1 + 5));
  CHECK(bench.get(8, 3) == Words{0x0403'0201, 6, 16});
}

TEST_CASE("Vector: a store traps at its first error, and makes its other beats") {
  Bench bench(each_implementation());
  fill_operands(bench);
  bench.hole = {kRam + 4, 4};
  bench.configure(kE8, 5);
  CHECK(bench.run(encode("vsse8.v", 16, 2, 1), kRam + 10, static_cast<u32>(-3)) ==
        fault(kStoreAccessFault, kRam + 7, 1 + 5));
  CHECK(Words{bench.ram[10], bench.ram[7], bench.ram[4], bench.ram[1]} == Words{1, 7, 4, 0x80});
  CHECK(bench.csr(kVstart) == 1);

  // The only element that would fail is inactive.
  bench.configure(kE8, 3);
  CHECK_FALSE(bench.run(encode("vsse8.v", 16, 2, 1, kMasked), kRam, 4).traps);
}

TEST_CASE("Vector: a fault-only-first load traps for element 0, and shortens vl for another") {
  constexpr u32 kEnd = kRam + Bench::kRamBytes;
  Bench bench(each_implementation());
  fill_operands(bench);
  bench.configure(kE8, 4);
  CHECK(bench.run(encode("vle32ff.v", 8, 0, 1), kEnd - 2) == fault(kLoadAccessFault, kEnd, 1 + 8));
  CHECK(bench.get(32) == Words{kE8, 4, 0, 0});
  fill_operands(bench);
  CHECK(bench.run(encode("vlseg2e8ff.v", 8, 0, 1), kEnd - 5) ==
        OffloadResponse{.accepted = true, .cycles = 1 + 8});
  CHECK(bench.get(8, 5) == Words{0xeeff'fdfb, kOld, kOld, kOld, 0xeeee'fefc});
  CHECK(bench.get(32) == Words{kE8, 2, 0, 0});
}

TEST_CASE("Vector: with one lane, a mask takes several steps, and a wide beat fails as a whole") {
  Bench bench(each_implementation(), {}, "variants/vector-one-lane", {64, 1, 128});
  bench.set(16, {0, 0x0000'0110});
  bench.configure(kE8 | kM8, 64);
  CHECK(bench.run(encode("vfirst.m", 1, 16, 0)) == OffloadResponse{true, true, 36, 2});
  bench.set(16, {0x4000'0000, 0x0000'0110});
  CHECK(bench.run(encode("vcpop.m", 1, 16, 0)) == OffloadResponse{true, true, 3, 2});
  CHECK(bench.run(encode("vmsif.m", 1, 16, 0)).cycles == 2);
  CHECK(bench.get(1, 2) == Words{0x7fff'ffff, 0});

  bench.hole = {kRam + 24, 4};
  bench.configure(kE32 | kM4, 8);
  CHECK(bench.run(encode("vle32.v", 8, 0, 1), kRam + 4) ==
        fault(kLoadAccessFault, kRam + 16, 1 + 3));
  CHECK(bench.get(8, 5) == Words{0x0706'0504, 0x0b0a'0908, 0x0f0e'0d0c, 0, 0});
  CHECK(bench.csr(kVstart) == 3);
}

TEST_CASE("Vector: RTL that lacks an instruction stops the run by name") {
  Bench bench(Implementation::Rtl, {}, "planted/vector-lacking");
  CHECK(mismatch_from([&] { bench.run(encode("vdiv.vv", 1, 2, 3)); }) ==
        "vector: the RTL lacks vdiv.vv; run vector without --rtl and --lockstep, or only in "
        "another region with --rtl-from");
}

TEST_CASE("Vector: the state moves to the other implementation") {
  const bool to_rtl = GENERATE(false, true);
  Bench from(to_rtl ? Implementation::Model : Implementation::Rtl);
  Bench to(to_rtl ? Implementation::Rtl : Implementation::Model);
  from.run(encode("vl8re8.v", 0, 0, 1), Bench::kRam + 5);
  from.configure(kE16 | kM2, 13);
  from.run(csr_access(kCsrrwi, kVcsr, 5));
  from.block().finish();
  to.block().load_state(from.block().save_state());
  CHECK(to.csr(kVcsr) == 5);
  CHECK(to.run(encode("vmacc.vv", 2, 4, 6, true)) == from.run(encode("vmacc.vv", 2, 4, 6, true)));
  CHECK(to.block().save_state() == from.block().save_state());
}

}  // namespace
}  // namespace pqvp::test::vector
