#pragma once

#include <functional>
#include <optional>

#include "models/tlm/bus.hpp"
#include "vp/cli/options.hpp"
#include "vp/host/htif.hpp"
#include "vp/host/semihosting.hpp"

namespace pqvp {

// All that firmware can ask of the simulator: semihosting, HTIF, regions, and the end of the run.
class Host final : private core::HostServices {
 public:
  // It attaches itself to the core and the bus.
  Host(core::Core& core, Bus& bus, const Options& options, const Firmware& image, Console& console,
       RunFiles& files);

  GuestMemory& memory() { return memory_; }
  Semihosting& semihosting() { return semihosting_; }
  // For the firmware's next start. Throws InputError.
  void set_arguments(const std::vector<std::string>& arguments);
  void exit(u32 code);
  // Ends the run with a fault.
  void give_up(const std::string& why);
  // Forgets an exit or a fault, for a run that goes on after all.
  void resume();
  // Set if the firmware has asked to exit.
  std::optional<u32> exit_code() const { return exit_code_; }
  // Set if the host has found that the firmware will never end.
  const std::optional<std::string>& fault() const { return fault_; }

  std::function<void(std::string_view name)> on_begin_region;
  std::function<void()> on_end_region;

 private:
  void add_htif(const Options& options, const Firmware& image);

  std::optional<std::string_view> name_in_place(u32 address);

  std::optional<u32> host_call(u32 operation, u32 argument) override;
  void begin_region(u32 name_address) override;
  void end_region() override { on_end_region(); }
  void watched_store(u32 address, u32 size) override { htif_->stored(address, size); }
  void stuck() override;

  core::Core& core_;
  Console& console_;
  GuestMemory memory_{"host-port"};
  HostFiles files_;
  Semihosting semihosting_;
  std::optional<Htif> htif_;
  std::optional<u32> exit_code_;
  std::optional<std::string> fault_;
};

}  // namespace pqvp
