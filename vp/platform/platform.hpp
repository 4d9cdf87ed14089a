#pragma once

#include <deque>
#include <optional>
#include <systemc>

#include "models/core/core.hpp"
#include "models/core/window_port.hpp"
#include "models/devices/bus.hpp"
#include "models/devices/cache_front.hpp"
#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/mapped_front.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/ram.hpp"
#include "models/devices/uart.hpp"
#include "models/devices/worker_front.hpp"
#include "vp/host/htif.hpp"
#include "vp/host/mailbox.hpp"
#include "vp/host/semihosting.hpp"
#include "vp/loader/elf_image.hpp"
#include "vp/platform/regions.hpp"
#include "vp/platform/slots.hpp"

namespace pqvp {

// The assembled system with its firmware, ready for sc_start. It pauses the kernel when it is done.
class Platform final : public sc_core::sc_module, private core::HostServices {
 public:
  // Throws InputError.
  Platform(const sc_core::sc_module_name& name, const PlatformConfig& config,
           const Options& options, const ElfImage& image, Console& console, RunFiles& files);

  core::Core& core() { return core_; }
  const core::Hart& hart() const { return core_.hart(); }
  core::WindowPort& window_port() { return window_port_; }
  GuestMemory& memory() { return memory_; }
  const Regions& regions() const { return regions_; }
  // Null without a cache.
  const MemoryMeter* memory_meter() const { return meter_ ? &*meter_ : nullptr; }
  Slots& slots() { return slots_; }
  const Slots& slots() const { return slots_; }
  // Set if the firmware has asked to exit.
  std::optional<u32> exit_code() const { return exit_code_; }
  // Set if a host call has found that the firmware will never end.
  const std::optional<std::string>& host_fault() const { return host_fault_; }

  // Called once the firmware is loaded, and after each begin and end of a region.
  std::vector<std::function<void()>> on_start;
  std::vector<std::function<void()>> on_regions;
  // Called after each read and write of a block that works by itself.
  std::vector<AccessListener> on_dma;

  void close_regions() { regions_.end_all(snapshot()); }

 private:
  void start_of_simulation() override;
  void connect_ram(const PlatformConfig& config);
  void connect_mapped_block(const Slot& slot, const PlatformConfig& config);
  void attach_short_cuts();
  void follow_regions();
  void exit(u32 code);
  void give_up(const std::string& why);
  Snapshot snapshot() const;

  std::optional<u32> host_call(u32 operation, u32 argument) override;
  void begin_region(u32 name_address) override;
  void end_region() override;
  void watched_store(u32 address, u32 size) override;
  void stuck() override;

  const ElfImage& image_;
  Console& console_;
  std::string uart_input_;
  core::Core core_;
  core::WindowPort window_port_;
  Slots slots_;
  Bus bus_{"bus"};
  Ram ram_;
  std::optional<CacheFront> cache_front_;
  std::deque<MappedFront> mapped_fronts_;
  std::deque<WorkerFront> worker_fronts_;
  std::optional<MemoryMeter> meter_;
  Clint clint_{"clint"};
  Plic plic_{"plic"};
  Uart uart_;
  Finisher finisher_;
  GuestMemory memory_{"host_port"};
  HostFiles host_files_;
  Semihosting semihosting_;
  Mailbox mailbox_{"mailbox", semihosting_};
  std::optional<Htif> htif_;
  Regions regions_;
  std::optional<u32> exit_code_;
  std::optional<std::string> host_fault_;
};

}  // namespace pqvp
