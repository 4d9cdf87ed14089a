// The user's -march wins over the SDK's, however it is given.
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

// It uses a CSR, which no -march here names, and the C library.
constexpr char kReportsExtensions[] = R"(
  #include <pqvp/csr.h>
  #include <stdio.h>
  int main(void) {
  #ifdef __riscv_mul
    printf("m");
  #endif
  #ifdef __riscv_compressed
    printf("c");
  #endif
  #ifdef __riscv_zbb
    printf(" zbb");
  #endif
    printf(" %d", 1000 / (int)(PQVP_CSR_READ(mhartid) + 8));
  })";

TEST_CASE_METHOD(Workspace, "The SDK leaves the choice of -march to the user") {
  struct Way {
    std::string before;
    std::string after;
    Words environment;
    Words options;
    std::string output;
    std::string libraries;
  };
  const std::string flag = "-march=rv32imac_zbb";
  const Way ways[] = {
      {.output = "m 125", .libraries = "rv32im"},
      {.after = "target_compile_options(t PRIVATE " + flag + ")"},
      {.before = "add_compile_options(" + flag + ")"},
      {.before = "string(APPEND CMAKE_C_FLAGS \" " + flag + "\")"},
      {.environment = {"CFLAGS=" + flag}},
      {.options = {define("CMAKE_C_FLAGS", flag)}},
      {.environment = {"CFLAGS=-march=rv32i"}, .output = " 125", .libraries = "rv32i"}};

  install();
  write_file(scratch / "main.c", kReportsExtensions);
  for (const Way& way : ways) {
    CAPTURE(way.before, way.after, way.environment, way.options);
    write_file(scratch / "CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.25)\nproject(t C)\nfind_package(pqvp REQUIRED)\n" +
                   way.before + "\npqvp_add_firmware(t SOURCES main.c)\n" + way.after +
                   "\ntarget_link_options(t PRIVATE LINKER:-Map=t.map)\n");
    Words command = {"env"};
    command.insert(command.end(), way.environment.begin(), way.environment.end());
    command.insert(command.end(), {PQVP_CMAKE, "--fresh", "-B", "build", "-G", PQVP_CMAKE_GENERATOR,
                                   "--toolchain", prefix / "lib/pqvp/toolchain.cmake"});
    command.insert(command.end(), way.options.begin(), way.options.end());
    succeed(command, {.directory = scratch.path()});
    succeed({PQVP_CMAKE, "--build", scratch / "build"});

    CHECK(
        succeed({program, "run", scratch / "build/t.elf", "--set", "core.isa=rv32imac_zbb"}).out ==
        (way.output.empty() ? "mc zbb 125" : way.output));
    CHECK_THAT(read_file(scratch / "build/t.map"),
               contains((way.libraries.empty() ? "rv32imac" : way.libraries) + "/ilp32/libc.a"));
  }
}

}  // namespace
}  // namespace pqvp::test
