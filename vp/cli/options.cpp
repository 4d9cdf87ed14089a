#include "vp/cli/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "models/common/errors.hpp"
#include "models/core/engine/engine.hpp"
#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

u64 parse_option_value(const SettingSpec& spec, const std::string& text) {
  try {
    return parse_value(spec, text).value;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", spec.key, error.what()));
  }
}

bool parse_engine(const std::string& text) {
  const SettingSpec spec{
      .key = "--engine", .unit = Unit::Choice, .choices = {"interpret", "translate"}};
  const bool translate = parse_option_value(spec, text) == 1;
  if (translate && !core::can_translate()) {
    throw InputError(
        "--engine translate needs x86-64 and executable memory; use --engine interpret");
  }
  return translate;
}

std::pair<u64, u64> parse_cycle_range(const char* option, const std::string& text) {
  const SettingSpec spec{option, Unit::Cycles, 1000, 0, ~u64{0}};
  const std::size_t dash = text.find('-');
  if (dash != std::string::npos) {
    const u64 first = parse_option_value(spec, text.substr(0, dash));
    const u64 last = parse_option_value(spec, text.substr(dash + 1));
    if (first <= last) return {first, last};
  }
  throw InputError(
      fmt::format("{}: '{}' is not a range such as 1000-2000", option, printable(text)));
}

template <class Take>
CLI::Option* add_text_option(CLI::App& command, const char* name, const char* type,
                             const char* help, Take take) {
  const auto take_value = [name, type, take](const std::string& text) {
    if (text.starts_with("--"))
      throw InputError(fmt::format("{} needs {} before {}", name, type, printable(text)));
    take(text);
  };
  return command.add_option_function<std::string>(name, take_value, help)->type_name(type);
}

void add_implementation_options(CLI::App& run, Options& options) {
  for (CLI::Option* option :
       {run.add_option("--rtl", options.rtl, "Use the Verilated RTL of these blocks"),
        run.add_option("--lockstep", options.lockstep, "Run RTL and model, and compare them")}) {
    option->type_name("BLOCK[=RTL],...|all")->delimiter(',')->allow_extra_args(false);
  }
}

void add_cosimulation_options(CLI::App& run, Options& options) {
  add_implementation_options(run, options);
  add_text_option(run, "--rtl-from", "REGION", "Use the RTL only inside this region",
                  [&options](const std::string& text) { options.rtl_from = text; });
  add_text_option(run, "--stalls", "SEED", "Stall the RTL's ports at random",
                  [&options](const std::string& text) {
                    options.stall_seed = static_cast<u32>(
                        parse_option_value({"--stalls", Unit::Count, 1, 0, ~0U}, text));
                  });
  run.add_flag("--ignore-cycles", options.ignore_cycles, "In lockstep, do not compare cycles");
  CLI::Option* waves =
      add_text_option(run, "--waves", "FILE.fst", "Write the RTL's waveforms",
                      [&options](const std::string& text) { options.waves = text; });
  add_text_option(run, "--waves-region", "REGION", "Record waveforms only inside this region",
                  [&options](const std::string& text) { options.wave_region = text; })
      ->needs(waves);
  add_text_option(run, "--waves-cycles", "FIRST-LAST", "Record waveforms only in these cycles",
                  [&options](const std::string& text) {
                    options.wave_cycles = parse_cycle_range("--waves-cycles", text);
                  })
      ->needs(waves);
}

void add_tool_options(CLI::App& run, Options& options) {
  const auto into = [](std::optional<std::string>& place) {
    return [&place](const std::string& text) { place = text; };
  };
  CLI::Option* gdb = add_text_option(
      run, "--gdb", "PORT", "Wait for gdb on this loopback port; 0 picks one",
      [&options](const std::string& text) {
        options.gdb_port =
            static_cast<u16>(parse_option_value({"--gdb", Unit::Count, 1234, 0, 65535}, text));
      });
  run.add_flag("!--gdb-no-wait", options.waits_for_gdb, "Start at once, and let gdb attach later")
      ->needs(gdb)
      ->disable_flag_override();
  // It has no group, which keeps it out of the help.
  run.add_option("--control", options.control)->group("")->excludes(gdb);
  add_text_option(run, "--tasks", "SYMBOL",
                  "The variable that points to the running task, or none; default: FreeRTOS's",
                  into(options.tasks));
  CLI::Option* trace = add_text_option(
      run, "--trace", "FILE", "Write a trace of retired instructions", into(options.trace));
  add_text_option(run, "--trace-format", "text|spike", "The trace's format; default: text",
                  [&options](const std::string& text) {
                    const SettingSpec spec{.key = "--trace-format",
                                           .unit = Unit::Choice,
                                           .choices = {"text", "spike"}};
                    options.traces_as_spike = parse_option_value(spec, text) == 1;
                  })
      ->needs(trace);
  add_text_option(run, "--trace-region", "REGION", "Trace only inside this region",
                  into(options.trace_region))
      ->needs(trace);
  add_text_option(run, "--trace-cycles", "FIRST-LAST", "Trace only in these cycles",
                  [&options](const std::string& text) {
                    options.trace_cycles = parse_cycle_range("--trace-cycles", text);
                  })
      ->needs(trace);
  add_text_option(run, "--timeline", "FILE.json", "Write a timeline of regions for Perfetto",
                  into(options.timeline));
  add_text_option(run, "--profile", "FILE", "Write a profile in callgrind's format",
                  into(options.profile));
  add_text_option(run, "--flame-graph", "FILE.svg", "Draw the profile as a flame graph",
                  into(options.flame_graph));
  add_text_option(run, "--coverage", "FILE.info",
                  "Write the firmware's line, function and branch coverage for genhtml",
                  into(options.coverage));
  run.add_flag("--check-leaks", options.check_leaks,
               "Report where time or addresses depend on secrets");
  run.add_flag("--check-uninitialised", options.check_uninitialised,
               "Report where branches or addresses depend on uninitialised memory");
  add_text_option(run, "--suppressions", "FILE.toml",
                  "Accept the findings that this file lists; repeatable",
                  [&options](const std::string& text) { options.suppressions.push_back(text); })
      ->trigger_on_parse();
  add_text_option(run, "--check-wiping", "REGION",
                  "Report secrets left below sp or in a block when this region ends; repeatable",
                  [&options](const std::string& text) {
                    if (text.empty()) throw InputError("--check-wiping needs a region's name");
                    std::vector<std::string>& regions = options.wiped_regions;
                    if (std::ranges::count(regions, text) == 0) regions.push_back(text);
                  })
      ->trigger_on_parse();
}

void add_platform_options(CLI::App& command, Options& options) {
  command.add_option("--platform", options.platform, "A bundled platform or a file; default: pqc")
      ->type_name("NAME|FILE.toml");
  command.add_option("--set", options.assignments, "Override one setting; repeatable")
      ->type_name("BLOCK.KEY=VALUE")
      ->allow_extra_args(false);
}

void add_run_options(CLI::App& run, Options& options) {
  run.add_option("FIRMWARE", options.firmware,
                 "An ELF or Intel HEX file, FILE@ADDRESS for a raw binary, or a bundled image");
  add_text_option(run, "--load", "FILE[@ADDRESS]",
                  "Load a further image, with its symbols; repeatable",
                  [&options](const std::string& text) { options.loads.push_back(text); })
      ->trigger_on_parse();
  add_platform_options(run, options);
  add_cosimulation_options(run, options);
  add_tool_options(run, options);
  add_text_option(run, "--engine", "translate|interpret",
                  "How to run the core's model; default: translate if the host can",
                  [&options](const std::string& text) { options.translate = parse_engine(text); });
  add_text_option(run, "--stats", "FILE.json", "Write cycles, regions and counters",
                  [&options](const std::string& text) { options.stats = text; });
  add_text_option(run, "--signature", "FILE",
                  "Write memory from begin_signature to end_signature, for RISCOF",
                  [&options](const std::string& text) { options.signature = text; });
  add_text_option(
      run, "--max-cycles", "N", "Stop after this many cycles", [&options](const std::string& text) {
        options.max_cycles =
            parse_option_value({"--max-cycles", Unit::Cycles, 1'000'000, 1, ~u64{0}}, text);
      });
  add_text_option(run, "--uart", "[NAME=]LINE",
                  "Join a UART to stdio, pty, tcp:PORT, connect:PORT or file:PATH; repeatable",
                  [&options](const std::string& text) { options.uarts.push_back(text); })
      ->trigger_on_parse();
  add_text_option(run, "--uart-input", "FILE", "Bytes for the UART to receive",
                  [&options](const std::string& text) { options.uart_input = text; });
  run.add_option("--host-dir", options.host_dir, "The folder that firmware may read and write")
      ->type_name("DIR");
  run.add_flag("--quiet", options.quiet, "Print neither progress nor the summary");
  run.footer(
      "Words such as +NAME=VALUE after FIRMWARE go to the RTL, and those after -- to the "
      "firmware.");
}

void add_verify_options(CLI::App& verify, Options& options) {
  const auto into = [](std::optional<std::string>& place) {
    return [&place](const std::string& text) { place = text; };
  };
  verify.add_option("BLOCK", options.verified, "The block, or BLOCK=RTL for other RTL")->required();
  add_platform_options(verify, options);
  add_text_option(verify, "--seed", "N", "The seed of all random choices; default: 1",
                  [&options](const std::string& text) {
                    options.seed = static_cast<u32>(
                        parse_option_value({"--seed", Unit::Count, 1, 0, ~0U}, text));
                  });
  CLI::Option* steps = add_text_option(
      verify, "--steps", "N", "How long to run; default: the block's own number",
      [&options](const std::string& text) {
        options.steps = parse_option_value({"--steps", Unit::Count, 1000, 1, 10'000'000'000}, text);
      });
  CLI::Option* drive = verify
                           .add_option("--drive", options.drives,
                                       "Of calm, stalls, back-to-back and batches, use only these")
                           ->type_name("WAY,...")
                           ->delimiter(',')
                           ->allow_extra_args(false);
  verify.add_flag("--ignore-cycles", options.ignore_cycles, "Do not compare cycles");
  add_text_option(verify, "--shrink", "SECONDS", "How long to shorten a failure; default: 20",
                  [&options](const std::string& text) {
                    options.shrink_seconds =
                        parse_option_value({"--shrink", Unit::Count, 20, 0, 1'000'000}, text);
                  });
  CLI::Option* replay =
      add_text_option(verify, "--replay", "STEPS",
                      "Run only the steps that a failed run has printed", into(options.replay))
          ->excludes(steps, drive);
  add_text_option(verify, "--waves", "FILE.fst", "Write the waveforms of a replay",
                  into(options.waves))
      ->needs(replay);
  add_text_option(verify, "--stats", "FILE.json", "Write the outcome and the coverage",
                  into(options.stats));
  add_text_option(verify, "--junit", "FILE.xml", "Write the same as a JUnit report",
                  into(options.junit));
  verify.add_flag("--quiet", options.quiet, "Print only a failure");
  verify.footer("Words such as +NAME=VALUE after BLOCK go to the RTL.");
}

[[noreturn]] void refuse_extra(const CLI::App& command, const std::string& word) {
  if (!word.starts_with('-') && command.get_name() == "verify") {
    throw InputError(fmt::format("unexpected '{}'; verify takes one block", printable(word)));
  }
  if (!word.starts_with('-')) {
    throw InputError(
        fmt::format("unexpected '{}'; arguments for firmware go after --, as in "
                    "`pqvp run IMAGE -- kat`",
                    printable(word)));
  }
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    if (!option->get_lnames().empty()) names.push_back("--" + option->get_lnames().front());
  }
  const std::string name = word.substr(0, word.find('='));
  throw InputError(
      fmt::format("unknown option '{}'; {}", printable(name), suggest(name, names, "see --help")));
}

}  // namespace

Options parse_options(std::vector<std::string> words) {
  Options options;
  options.translate = core::can_translate();
  options.command_line = words;
  words.erase(words.begin());
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    options.arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  CLI::App app("A virtual platform for post-quantum cryptography on RISC-V", "pqvp");
  app.set_version_flag("--version", "pqvp " PQVP_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  CLI::App* run = app.add_subcommand("run", "Run firmware");
  CLI::App* verify =
      app.add_subcommand("verify", "Check a block's RTL against its model, with random stimulus");
  CLI::App* list = app.add_subcommand("list", "List the bundled images and platforms");
  CLI::App* describe = app.add_subcommand("describe", "Show a platform's memory map and settings");
  CLI::App* sdk = app.add_subcommand("sdk", "Write link.ld, board.h and pqvp.mk for a platform");
  CLI::App* build = app.add_subcommand("build", "Build a platform's RTL and models ahead of a run");
  CLI::App* new_block =
      app.add_subcommand("new-block", "Write a folder with a block to start from");
  add_run_options(*run, options);
  add_verify_options(*verify, options);
  add_platform_options(*build, options);
  add_implementation_options(*build, options);
  build->add_flag("--quiet", options.quiet, "Do not say what is being built");
  new_block->add_option("NAME", options.block_name, "The name of the block and of its folder")
      ->required();
  add_text_option(*new_block, "--kind", "coprocessor|obi|apb|axi4-lite", "How the core reaches it",
                  [&options](const std::string& text) {
                    const SettingSpec spec{.key = "--kind",
                                           .unit = Unit::Choice,
                                           .choices = {"coprocessor", "obi", "apb", "axi4-lite"}};
                    options.block_kind = spec.choices[parse_option_value(spec, text)];
                  })
      ->required();
  list->add_option("IMAGE", options.firmware,
                   "Print only the file that `run` takes for this image");
  add_platform_options(*list, options);
  add_platform_options(*describe, options);
  add_platform_options(*sdk, options);
  add_text_option(*sdk, "--out", "DIR", "The folder for the three files",
                  [&options](const std::string& text) { options.sdk_folder = text; })
      ->required();
  describe->add_flag("--toml", options.describes_as_toml,
                     "Print it as one platform file, with your own bases and --set merged in");

  const std::string first = words.empty() ? "" : words.front();
  try {
    std::ranges::reverse(words);  // CLI11 takes the arguments in reverse order.
    app.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    return {.command = Options::Command::Help, .help = help.str()};
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see --help");
  }

  if (app.get_subcommands().empty()) {
    if (first.empty())
      throw InputError(
          "give a command: run, verify, list, describe, sdk, build or new-block; see --help");
    throw InputError(fmt::format("unknown command '{}'; {}", printable(first),
                                 suggest(first, {"run", "verify", "list", "describe", "sdk",
                                                 "build", "new-block", "--help"})));
  }
  const CLI::App& command = *app.get_subcommands().front();
  for (const std::string& extra : app.remaining(true)) {
    if ((&command != run && &command != verify) || !extra.starts_with('+'))
      refuse_extra(command, extra);
    options.plusargs.push_back(extra);
  }
  if (&command == verify) options.command = Options::Command::Verify;
  if (&command == list) options.command = Options::Command::List;
  if (&command == describe) options.command = Options::Command::Describe;
  if (&command == sdk) options.command = Options::Command::Sdk;
  if (&command == build) options.command = Options::Command::Build;
  if (&command == new_block) options.command = Options::Command::NewBlock;
  if (&command == run && options.firmware.empty()) {
    throw InputError("run needs an ELF file or a bundled image; `pqvp list` shows those");
  }
  return options;
}

}  // namespace pqvp
