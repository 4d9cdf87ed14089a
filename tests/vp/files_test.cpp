// No file is lost, and no failure to write one goes unreported.
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> kOutputOptions = {"--stats",   "--trace",       "--timeline",
                                                 "--profile", "--flame-graph", "--waves"};

// Each argument is a letter and a name. It reads, writes or deletes that file, or moves a new one
// there, and prints whether that worked. `!` stops with a failure.
const GuestProgram& file_user() {
  static const GuestProgram kProgram = GuestProgram::c(R"(
    #include <semihost.h>
    #include <stdio.h>
    static int put(const char* name) {
      static char bytes[2000];
      int file = sys_semihost_open(name, SH_OPEN_W);
      return file >= 0 && sys_semihost_write(file, bytes, sizeof bytes) == 0;
    }
    int main(int argc, char** argv) {
      __asm__ volatile(".insn r 0x0b, 0, 0, x0, x0, x0");  // So that TYRCA has waves.
      for (int i = 1; i < argc; i++) {
        const char kind = argv[i][0], *name = argv[i] + 1;
        if (kind == '!') return 1;
        putchar((kind == 'r' ? sys_semihost_open(name, SH_OPEN_R) >= 0
               : kind == 'w' ? put(name)
               : kind == 'd' ? sys_semihost_remove(name) == 0
               : put("draft") && sys_semihost_rename("draft", name) == 0) ? 'y' : 'n');
      }
      return 0;
    })");
  return kProgram;
}

class Folder {
 public:
  Folder() {
    fs::copy(file_user().elf(), scratch / "program.elf");
    write_file(scratch / "kept", "older");
  }

  // Runs a shell's command, in which `pqvp` is ours and `run` runs the program quietly.
  Outcome shell(const std::string& command) const {
    return run_program(
        {"bash", "-c",
         R"(pqvp() { "$0" "$@"; }; run() { pqvp run program.elf --quiet "$@"; }; )" + command,
         PQVP_PROGRAM},
        {.directory = scratch.path()});
  }
  std::string read(const std::string& name) const { return read_file(scratch / name); }
  auto count() const { return std::distance(fs::directory_iterator(scratch.path()), {}); }
  unsigned mode_of(const std::string& name) const {
    return static_cast<unsigned>(fs::status(scratch / name).permissions());
  }

  void check_refused(const std::string& command, const std::string& message) const {
    CAPTURE(command);
    const Outcome outcome = shell(command);
    CHECK(outcome.status == 125);
    CHECK_THAT(outcome.err, contains(message));
    CHECK(read("kept") == "older");
  }

  ScratchDir scratch;
};

}  // namespace

TEST_CASE_METHOD(Folder, "every output of one run arrives whole in one folder") {
  std::string all = "run --rtl tyrca";
  for (const std::string& option : kOutputOptions) all += fmt::format(" {0} all{0}", option);
  REQUIRE(shell(all).status == 0);
  CHECK(count() == 8);
  CHECK(nlohmann::json::parse(read("all--stats")).at("exit_code") == 0);
  // Waves hold a date and stats a host time, so those two cannot be compared byte for byte.
  for (const std::string option : {"--trace", "--timeline", "--profile", "--flame-graph"}) {
    REQUIRE(shell("run --rtl tyrca " + option + " alone").status == 0);
    CHECK((read("alone") == read("all" + option)));
  }
  REQUIRE(shell("run --rtl tyrca --waves alone").status == 0);
  CHECK(read("alone").size() == read("all--waves").size());
}

TEST_CASE_METHOD(Folder, "no output replaces an input or another output, however it is named") {
  shell("ln -s kept link; ln kept twin; ln -s . here; ln -s new dangling; ln -s " PQVP_PLUGIN_DIR
        " plugins; cp plugins/tyrca.so .; echo '[tyrca]' >p.toml");
  const std::string clash = "would overwrite an input or another output";
  for (const std::string& option : kOutputOptions) {
    const std::string run = "run --rtl tyrca=tyrca.so --platform p.toml " + option;
    for (const char* name : {"./kept", "link", "twin", "here/kept", "/dev/fd/3 3>>kept"}) {
      check_refused(run + " " + name + " --uart-input kept", clash);
    }
    for (const char* name : {"program.elf", "p.toml", "tyrca.so", "kept <kept", "kept >>kept"}) {
      check_refused(run + " " + name, clash);
    }
    const char* other = option == "--trace" ? " --stats" : " --trace";
    for (const char* name : {" here/new", " dangling"})
      check_refused(run + " new" + other + name, clash);
  }
  check_refused("run --rtl tyrca,cache --waves w.fst --stats w.cache.fst", clash);
  check_refused("run --uart-input kept >>kept", clash);
}

TEST_CASE_METHOD(Folder, "an output of pqvp that is also the firmware's file stops the run") {
  for (const std::string& option : kOutputOptions) {
    for (const char* use : {"r./kept", "wkept", "dkept", "mkept", "! kept"}) {
      // With `!` the firmware fails before it opens the file, so the run keeps that exit status.
      const std::string status = *use == '!' && option != "--stats" ? "; exit $(($? + 124))" : "";
      check_refused(fmt::format("run --rtl tyrca {} kept -- {}{}", option, use, status),
                    "kept: it is also a file of the firmware");
    }
  }
}

TEST_CASE_METHOD(Folder, "firmware changes no input, and no file of its own under a second name") {
  CHECK(shell("run --uart-input kept -- rkept wkept dkept mkept wprogram.elf").out == "ynnnn");
  CHECK(shell("run -- wkept <kept").out == "n");
  CHECK(shell("run -- rkept w./kept d./kept m./kept wnew w./new").out == "ynnnyn");
  CHECK(read("kept") == "older");
  // Firmware may change a file freely as long as it uses one name for it.
  CHECK(shell("run -- rkept wkept mkept dkept wkept r./kept").out == "yyyyyy");
}

TEST_CASE_METHOD(Folder, "a replaced file keeps its permissions, and a link stays a link") {
  shell("ln -s kept link");
  for (const std::string& option : kOutputOptions) {
    CAPTURE(option);
    write_file(scratch / "kept", "older");
    REQUIRE(shell("chmod 640 kept; umask 2; run --rtl tyrca " + option + " link").status == 0);
    CHECK(fs::is_symlink(scratch / "link"));
    CHECK(read("kept") != "older");
    CHECK(mode_of("kept") == 0640);
    REQUIRE(shell("rm -f new; umask 2; run --rtl tyrca " + option + " new").status == 0);
    CHECK(mode_of("new") == 0664);
  }
  CHECK(shell("chmod 600 kept; run -- mkept").out == "y");
  CHECK(mode_of("kept") == 0600);
}

TEST_CASE_METHOD(Folder,
                 "a disk that refuses an output gives status 125 and leaves the older file") {
  for (const std::string& option : kOutputOptions) {
    // The message goes through a pipe, which the file size limit does not affect.
    check_refused(
        "set -o pipefail; (ulimit -f 0; run --rtl tyrca " + option + " kept) 2>&1 | cat >&2",
        "cannot write kept");
    if (option != "--waves") check_refused("run " + option + " /dev/full", "No space left");
    CHECK(count() == 2);
  }
  // The writer of waves fails in another place for each amount of room.
  for (const char* blocks : {"2", "16", "64"}) {
    check_refused(std::string("ulimit -f ") + blocks + "; run --rtl core --waves kept -- wnew dnew",
                  "cut short");
  }
  check_refused("run --profile /dev/full --flame-graph flames --stats stats", "/dev/full");
  CHECK_THAT(read("flames"), contains("</svg>"));
  CHECK(nlohmann::json::parse(read("stats")).at("exit_code") == 125);
  check_refused("run --rtl tyrca --waves absent/w.fst", "cannot write absent/w.fst");
  check_refused("run --rtl tyrca --waves /dev/null", "needs a regular file");

  const Outcome cut = shell("ulimit -f 1; run -- wbig");
  CHECK(cut.out == "n");
  CHECK_THAT(cut.err, contains("the firmware cannot write 'big'"));
}

TEST_CASE_METHOD(Folder, "a closed or full standard output gives status 130") {
  for (const char* command : {"run --timeline t.json -- wfile", "pqvp list", "pqvp describe",
                              "pqvp --help", "pqvp --version"}) {
    for (const char* redirection : {" >&-", " >/dev/full", " <&- >&-"}) {
      CAPTURE(command, redirection);
      const Outcome outcome = shell(std::string(command) + redirection);
      CHECK(outcome.status == 130);
      CHECK_THAT(outcome.err, contains("cannot write to standard output"));
    }
  }
  CHECK(nlohmann::json::accept(read("t.json")));
  CHECK(read("file") == std::string(2000, '\0'));
  check_refused("run --stats /dev/stdout >&-", "cannot write /dev/stdout");

  CHECK(shell("pqvp run program.elf --timeline t.json -- wfile w../outside 2>&-").status == 0);
  CHECK(nlohmann::json::accept(read("t.json")));
  CHECK(read("file") == std::string(2000, '\0'));
}

TEST_CASE_METHOD(Folder, "outputs that share standard output follow each other") {
  REQUIRE(shell("run --timeline /dev/stdout --stats /dev/stdout -- rkept >both").status == 0);
  CHECK(read("both").starts_with("y{\"displayTimeUnit"));
  CHECK_THAT(read("both"), contains("]}\n{\n  \"format\": 1"));
}

TEST_CASE_METHOD(Folder, "waves of a block that had no clock leave the older file") {
  const Outcome outcome = shell("run --rtl tyrca --waves kept --waves-cycles 0-1");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, contains("tyrca had no clock"));
  CHECK(read("kept") == "older");
  CHECK(count() == 2);
}

}  // namespace pqvp::test
