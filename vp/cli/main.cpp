#include <cstdlib>
#include <systemc>

#include "models/common/errors.hpp"
#include "vp/cli/commands.hpp"
#include "vp/cli/images.hpp"
#include "vp/cli/signals.hpp"
#include "vp/config/merged_file.hpp"
#include "vp/config/platform_checks.hpp"
#include "vp/config/platform_file.hpp"
#include "vp/config/users_blocks.hpp"
#include "vp/files/streams.hpp"
#include "vp/report/ending.hpp"

namespace pqvp {
namespace {

// Fails if the listing could not be written to standard output.
int status_of_listing(Console& console) {
  return console.report_output_failure() ? kStatusInterrupted : 0;
}

int dispatch(const Options& options, Console& console) {
  if (options.command == Options::Command::Help) {
    console.write_output(options.help);
    return status_of_listing(console);
  }
  if (options.command == Options::Command::List && options.firmware.empty()) {
    list_bundled(console);
    return status_of_listing(console);
  }
  if (options.command == Options::Command::NewBlock) {
    write_new_block(options.block_name, options.block_kind, console);
    return status_of_listing(console);
  }
  PlatformConfig config = load_platform(options.platform);
  config.override_with(options.assignments);
  if (options.describes_as_toml) {  // Unchecked, since a later --set may complete it.
    console.write_output(merged_platform_file(config));
    return status_of_listing(console);
  }
  check_platform(config);
  // The other two commands run none of the user's code.
  const bool needs_models =
      options.command != Options::Command::Sdk && options.command != Options::Command::List;
  const auto models = needs_models ? load_users_blocks(config, options.quiet)
                                   : std::map<std::string, std::filesystem::path>();
  for (const std::string& remark : config.remarks) console.warn(remark);
  if (options.command == Options::Command::Run) return run_firmware(options, config, console);
  if (options.command == Options::Command::Verify) return verify_block(options, config, console);
  if (options.command == Options::Command::Sdk) {
    write_sdk(config, options.sdk_folder);
    return 0;
  }
  if (options.command == Options::Command::List) {
    console.write_output(resolve_image(options.firmware, config).string() + "\n");
  } else if (options.command == Options::Command::Build) {
    build_plugins(options, config, models, console);
  } else {
    describe_platform(config, console);
  }
  return status_of_listing(console);
}

}  // namespace
}  // namespace pqvp

int sc_main(int argc, char* argv[]) {
  pqvp::Console console;
  try {
    return pqvp::dispatch(pqvp::parse_options({argv, argv + argc}), console);
  } catch (const pqvp::Mismatch& mismatch) {
    console.write_error(std::string("pqvp: mismatch during reset: ") + mismatch.what() + "\n");
    return pqvp::kStatusMismatch;
  } catch (const std::bad_alloc&) {
    console.write_error("pqvp: the host is out of memory; lower ram.size\n");
  } catch (const std::exception& error) {
    console.write_error(std::string("pqvp: ") + error.what() + "\n");
  }
  return pqvp::kStatusBadInput;
}

int main(int argc, char* argv[]) {
  pqvp::fill_closed_streams();
  pqvp::ignore_write_signals();
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
