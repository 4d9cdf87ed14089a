#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {
namespace {

struct Path {
  std::string name;
  std::string kind;
};

Run probe(const std::string& path, Options options = {}, bool is_public = false) {
  options.insert(options.end(), {"--check-leaks", "--", path});
  if (is_public) options.emplace_back("public");
  return run_with_stats(PQVP_LEAK_PROBE, options);
}

void check_paths(const std::vector<Path>& paths, const Options& options = {}) {
  for (const auto& [name, kind] : paths) {
    const Run run = probe(name, options);
    INFO(name << "\n" << run.err);
    CHECK(run.status == 121);
    CHECK(run.stats.at("stop") == "leak");
    const nlohmann::json& findings = run.stats.at("leaks").at("findings");
    REQUIRE(!findings.empty());
    CHECK(findings[0].at("kind") == kind);
    CHECK(probe(name, options, true).status == 0);
    // A trace makes the core take single steps, and so leaves all to the full rules.
    if (options.empty()) CHECK(probe(name, {"--trace", "/dev/null"}).results() == run.results());
  }
}

// Checks every path on the model, and the first one on the RTL and in lockstep too.
void check_block(const std::string& block, const std::vector<Path>& paths) {
  check_paths(paths);
  check_paths({paths.front()}, {"--rtl", block});
  check_paths({paths.front()}, {"--lockstep", block});

  const Run flows = run_with_stats(PQVP_LEAK_FLOWS, {"--check-leaks", "--", block});
  INFO(flows.err);
  const nlohmann::json& findings = flows.stats.at("leaks").at("findings");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].at("count") == std::stoi(flows.out));
}

}  // namespace

TEST_CASE("a secret that steers the core is a leak") {
  check_paths({{"branch", "branch"},
               {"load", "load address"},
               {"store", "store address"},
               {"jump", "jump target"},
               {"dividend", "dividend"},
               {"divisor", "divisor"},
               {"memory", "branch"},
               {"scratch_csr", "branch"},
               {"control_csr", "control register"},
               {"timer", "device register"}});
}

TEST_CASE("secrets are followed through TYRCA") {
  check_block("tyrca", {{"tyrca_ring", "branch"},
                        {"tyrca_field", "branch"},
                        {"tyrca_keccak", "branch"},
                        {"tyrca_index", "Keccak index"}});
}

TEST_CASE("secrets are followed through the cache") {
  check_block("cache", {{"cache_logic", "branch"},
                        {"cache_copied", "branch"},
                        {"cache_mask", "branch"},
                        {"cache_compare", "branch"},
                        {"cache_product", "branch"},
                        {"cache_planes", "branch"},
                        {"cache_address", "cache operand"},
                        {"cache_count", "cache line count"},
                        {"cache_setting", "cache setting"}});
}

TEST_CASE("secrets are followed through the C-SRAM") {
  check_block("csram", {{"csram_lanes", "branch"},
                        {"csram_memory", "branch"},
                        {"csram_value", "branch"},
                        {"csram_flags", "branch"},
                        {"csram_source", "C-SRAM line number"},
                        {"csram_destination", "store address"}});
}

TEST_CASE("secrets are followed through the vector unit") {
  check_block("vector", {{"vector_lanes", "branch"},
                         {"vector_scalar", "branch"},
                         {"vector_merge", "branch"},
                         {"vector_gather", "branch"},
                         {"vector_reduction", "branch"},
                         {"vector_to_core", "branch"},
                         {"vector_length", "vector length"},
                         {"vector_base", "vector base"},
                         {"vector_stride", "vector stride"},
                         {"vector_index", "vector index"},
                         {"vector_mask", "vector mask"},
                         {"vector_division", "dividend"}});
}

TEST_CASE("secrets are followed through Mckeycutter") {
  check_block("mckeycutter", {{"mckeycutter_sort", "branch"},
                              {"mckeycutter_key", "branch"},
                              {"mckeycutter_count", "Mckeycutter register"}});
}

TEST_CASE("what no longer depends on a secret is no leak") {
  for (const char* path : {"masked_off", "overwritten", "released", "cache_masked_off",
                           "csram_other_lane", "vector_other_lane", "mckeycutter_other_run"}) {
    const Run run = probe(path);
    INFO(path << "\n" << run.err);
    CHECK(run.status == 0);
  }
}

TEST_CASE("a leak is reported once, with its function and line, and costs no cycle") {
  const GuestProgram program = GuestProgram::c(R"(
    volatile int key = 1, sink;
    __attribute__((noinline)) void use(void) {
      if (key) sink = 1;
    }
    int main(void) {
      __asm__ volatile("slt x0, %0, %1" : : "r"(&key), "r"(4) : "memory");
      for (int i = 0; i < 5; i++) use();
      return 3;
    })");
  const Run run = program.run({"--check-leaks"});
  CHECK(run.status == 121);
  CHECK_THAT(run.err, contains("secret branch") && contains("in use") && contains("program.c:4") &&
                          contains("leak in 1 place, and the firmware exited with 3"));
  CHECK(run.err.find("secret branch") == run.err.rfind("secret branch"));
  const nlohmann::json& finding = run.stats.at("leaks").at("findings").at(0);
  CHECK(finding.at("function") == "use");
  CHECK(finding.at("line") == 4);
  CHECK(finding.at("count") == 5);
  CHECK(run.stats.at("cycles") == program.run().stats.at("cycles"));
}

TEST_CASE("a leak check that has no secret to follow says so") {
  const Run run = GuestProgram::assembly("li a0, 0").run({"--check-leaks"});
  CHECK(run.status == 0);
  CHECK_THAT(run.err, contains("marked nothing as secret"));
}

TEST_CASE("code that has run is a leak once it is secret") {
  const std::string makes_it_secret =
      GENERATE("slt x0, s0, t1", "slt x0, sp, t1; lw t0, 0(sp); sw t0, 0(s0); fence.i");
  const Run run = GuestProgram::assembly(R"(
    la s0, callee; li t1, 4; lw t0, 0(s0); sw t0, 0(sp)
    jalr s0
    )" + makes_it_secret + R"(
    jalr s0
    li a0, 0; finish a0
  callee:
    addi a1, a1, 1
    ret)")
                      .run({"--check-leaks"});
  INFO(run.err);
  CHECK(run.status == 121);
  CHECK(run.stats.at("leaks").at("findings").at(0).at("kind") == "instruction");
}

TEST_CASE("a flood of leaks is cut short") {
  const Run run = GuestProgram::assembly(R"(
    li t0, 4; slt x0, sp, t0; lw t0, 0(sp)
    .rept 150
    beqz t0, 1f
  1:
    .endr
    li a0, 0)",
                                         "rv32ima", {"-s"})
                      .run({"--check-leaks"});
  CHECK(run.status == 121);
  CHECK(run.stats.at("leaks").at("findings").size() == 100);
  CHECK(run.stats.at("leaks").at("truncated") == true);
}

}  // namespace pqvp::test
