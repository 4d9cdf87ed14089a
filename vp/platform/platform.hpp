#pragma once

#include <deque>
#include <optional>
#include <systemc>

#include "models/core/block_port.hpp"
#include "models/tlm/block_module.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/platform/block_set.hpp"
#include "vp/platform/devices.hpp"
#include "vp/platform/memories.hpp"
#include "vp/platform/ram_meter.hpp"
#include "vp/platform/tasks.hpp"

namespace pqvp {

class SwitchWatch;
class Tasks;

// The assembled system with its firmware, ready for sc_start. It pauses the kernel when it is done.
class Platform final : public sc_core::sc_module {
 public:
  // Throws InputError.
  Platform(const sc_core::sc_module_name& name, const PlatformConfig& config,
           const Options& options, const Firmware& image, Console& console, RunFiles& files);
  ~Platform() override;

  core::Core& core() { return core_; }
  const core::Hart& hart() const { return core_.hart(); }
  core::BlockPort& coprocessor_port() { return coprocessor_port_; }
  Host& host() { return host_; }
  const Host& host() const { return host_; }
  Devices& devices() { return devices_; }
  const std::vector<Uart*>& uarts() const { return devices_.uarts(); }
  GuestMemory& memory() { return host_.memory(); }
  const Regions& regions() const { return regions_; }
  // Null without a cache.
  const MemoryMeter* memory_meter() const { return meter_ ? &*meter_ : nullptr; }
  RamUse measure_ram() const;
  Progress progress() const;
  BlockSet& blocks() { return blocks_; }
  const BlockSet& blocks() const { return blocks_; }
  // In the order of blocks().all().
  std::deque<BlockModule>& modules() { return modules_; }
  // Null unless tasks are followed.
  Tasks* tasks() { return tasks_.get(); }
  const Tasks* tasks() const { return tasks_.get(); }
  // The tasks that exist now. Empty unless tasks are followed and one has run.
  std::vector<TaskView> task_views() const;
  // All that has counters.
  std::vector<BlockReport> reports() const;

  // Called once the firmware is loaded, and after each begin and end of a region.
  std::vector<std::function<void()>> on_start;
  std::vector<std::function<void()>> on_regions;
  // Called when another task has become the running one.
  std::vector<std::function<void()>> on_task_switch;
  // Called after each reset, before the firmware is loaded again.
  std::vector<std::function<void()>> on_reset;
  // Called after each DMA read and write by a block.
  std::vector<std::function<void(const Block&, Access, u32 address, u32 size)>> on_dma;

  void close_regions() { regions_.end_all(progress()); }
  // Calls `look` with all regions closed, and then opens them again as they were.
  void as_if_ended(const std::function<void()>& look);

 private:
  void add_module(const BlockInstance& instance, const sc_core::sc_time& clock_period);
  void start_of_simulation() override;
  void attach_fast_paths();
  void load_firmware();
  void reset();

  void begin_region(std::string_view name);
  void end_region();
  void follow_regions();
  void follow_blocks();
  void set_up_tasks(const Options& options, const PlatformConfig& config);
  void switch_task(std::size_t task);
  void end_task(std::size_t task);

  const Firmware& image_;
  SourceLines lines_{image_};
  Console& console_;
  AddressRange ram_addresses_;
  core::Core core_;
  core::BlockPort coprocessor_port_{core_.hart()};
  BlockSet blocks_;
  Bus bus_{"system-bus"};  // No instance can have a name with a hyphen.
  Memories memories_;
  Host host_;
  RamMeter ram_meter_;
  Devices devices_;
  std::deque<BlockModule> modules_;
  std::deque<sc_core::sc_signal<bool>> interrupts_;
  std::optional<MemoryMeter> meter_;
  Regions regions_;
  std::unique_ptr<Tasks> tasks_;
  std::unique_ptr<SwitchWatch> switch_watch_;
  std::string warning_for_regions_;  // It is given once a region begins.
};

}  // namespace pqvp
