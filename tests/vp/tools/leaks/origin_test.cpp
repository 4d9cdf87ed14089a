#include "tests/vp/tools/leaks/findings.hpp"

namespace pqvp::test {

TEST_CASE("a finding names the marks that reach it, and no other") {
  const std::string source = R"(#include <probe.h>
    struct { uint8_t odd[3], rest[13]; } keys;
    uint32_t other, copy[4];
    APART void mark(void* key, size_t bytes) { MARK(key, bytes); }
    int main(void) {
      MARK(keys.odd, 3);
      MARK(keys.rest, 13);
      MARK(&other, 4);
      BRANCH_ON(*(volatile uint8_t*)&keys.odd[2]);
      BRANCH_ON(*(volatile uint8_t*)&keys.rest[0]);
      BRANCH_ON(WORD(&keys.rest[1]) ^ WORD(&other));
      BRANCH_ON(WORD(&keys) + 1);
      WORD(copy) = WORD(&other) << 3; WORD(copy) = WORD(&keys.rest[5]) * 5; BRANCH_ON(WORD(copy));
      uint32_t word = WORD(&other);
      __asm__ volatile("csrw mscratch, %1\ncsrw mscratch, %0\ncsrr %0, mscratch"
                       : "+r"(word) : "r"(WORD(&keys)));
      BRANCH_ON(word);
      WORD(copy) = WORD(&keys.rest[5]); BRANCH_ON(__atomic_exchange_n(copy, word, 0));
      BRANCH_ON(WORD(copy));
      mark(copy, 4);
      mark(&other, 4);
      BRANCH_ON(WORD(&other));
      return 0;
    })";
  const int odd = line_with(source, "MARK(keys.odd");
  const int rest = odd + 1;
  const int other = odd + 2;
  const int in_mark = line_with(source, "void mark");
  const Run run = run_both_ways(with_sdk(source, {"-misa-spec=2.2"}),
                                {"--check-leaks", "--check-uninitialised"});
  INFO(run.err);
  for (const char* check : {"leaks", "uninitialised"}) {
    const Json& findings = run.stats.at(check).at("findings");
    std::vector<std::vector<int>> marks;
    std::ranges::transform(findings, std::back_inserter(marks), marks_of);
    CHECK(marks == decltype(marks){{odd},
                                   {rest},
                                   {rest, other},
                                   {odd, rest},
                                   {rest},
                                   {other},
                                   {rest},
                                   {other},
                                   {in_mark}});
    CHECK(findings.back().at("origins").at(0).at("stack").at(1).at("line") ==
          line_with(source, "mark(&other"));
  }
}

TEST_CASE("among hundreds of marks the right one is named, and a long list is cut short") {
  std::string source = "\nli t0, 4; li s1, 0\n";
  for (int mark = 0; mark < 300; ++mark) {
    source += "addi sp, sp, -4; slt x0, sp, t0; lw t1, 0(sp); xor s1, s1, t1\n";
  }
  const Run run = GuestProgram::assembly(source + R"(lw t1, 40(sp); beqz t1, 1f
    1: beqz s1, 1f
    1: li a0, 0)")
                      .run({"--check-leaks"});
  const Json& findings = run.stats.at("leaks").at("findings");
  CHECK(marks_of(findings.at(0)) == std::vector{findings.at(0).at("line").get<int>() - 11});
  CHECK(findings.at(1).at("origins").size() == 9);
  CHECK(findings.at(1).at("origins").back().at("kind") == "unknown");
}

TEST_CASE("origins and uninitialised bits are followed through each block") {
  const std::string source = read_file(kProgramFolder + "/blocks.c");
  const GuestProgram program = with_sdk(source, {"-misa-spec=2.2"});
  const std::vector key = {line_with(source, "MARK(key")};
  for (const char* path : {"ring", "keccak", "cache", "csram", "vector", "mckeycutter"}) {
    const Run run = program.run({"--check-leaks", "--check-uninitialised", "--", path});
    INFO(path << "\n" << run.err);
    for (const char* check : {"leaks", "uninitialised"}) {
      REQUIRE(run.stats.at(check).at("findings").size() == 1);
      CHECK(marks_of(run.stats.at(check).at("findings")[0]) == key);
    }
  }

  const Json merged = program.run({"--check-leaks", "--check-uninitialised", "--", "merge"}).stats;
  CHECK(merged.at("leaks").at("findings").at(0).at("line") == line_with(source, "The merged word"));
  REQUIRE(merged.at("uninitialised").at("findings").size() == 1);
  CHECK(merged.at("uninitialised").at("findings")[0].at("function") == "main");
}

TEST_CASE("an unwiped secret has the calls of its writer, and its mark") {
  const std::string source = R"(#include <probe.h>
    #include <pqvp/tyrca.h>
    uint32_t keys[3];
    APART void spill(uint32_t* key) { volatile uint32_t copy = WORD(key); }
    APART void shallow(void) { spill(&keys[0]); HIDE(0); }
    APART void deep(void) { char room[64]; spill(&keys[1]); HIDE(room); }
    APART void load(void) { tyrca_keccak_write(0, WORD(&keys[2])); tyrca_keccak_write(1, 0); }
    int main(void) {
      PQVP_SECRET(&keys[0], 4);
      PQVP_SECRET(&keys[1], 4);
      PQVP_SECRET(&keys[2], 4);
      PQVP_REGION_BEGIN("work"); deep(); shallow(); load(); PQVP_REGION_END();
      return 0;
    })";
  const Run run = run_both_ways(with_sdk(source), {"--check-wiping", "work"});
  INFO(run.err);
  const Json& findings = run.stats.at("wiping").at("findings");
  const int first = line_with(source, "SECRET(&keys[0]");
  CHECK(chains_of(findings) == Names{"tyrca_keccak_write <inlining< load <call< main",
                                     "spill <call< deep <call< main",
                                     "spill <call< shallow <call< main"});
  CHECK(marks_of(findings.at(0)) == std::vector{first + 2});
  CHECK(marks_of(findings.at(1).at("paths").at(0)) == std::vector{first + 1});
  CHECK(marks_of(findings.at(1).at("paths").at(1)) == std::vector{first});
}

}  // namespace pqvp::test
