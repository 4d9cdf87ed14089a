#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "rtl-cosim/harness/options.hpp"
#include "rtl-cosim/hart/mirror.hpp"
#include "rtl-cosim/hart/offload_responder.hpp"
#include "rtl-cosim/lockstep/retirement_comparer.hpp"

namespace pqvp::hart {

// Runs the platform's hart on a Verilated core, alone or in lockstep with the model.
class RtlCore final : public core::Executor {
 public:
  // Throws InputError if the plug-in does not fit. In `byte_registers`, each byte is a register.
  RtlCore(core::Hart& hart, const std::filesystem::path& plugin, bool in_lockstep,
          const CosimOptions& options, std::vector<AddressRange> byte_registers);

  // Throws InputError, naming what is missing, unless state can move in and out in mid-run.
  void require_switching() const;
  bool can_switch() const { return rvfi_ && halt_ && rtl_.has_port("boot_addr_i") && has_state(); }
  void require_rvfi(std::string_view feature) const;
  bool sees_instructions() const { return rvfi_.has_value(); }
  // Whether the ports show enough for this counter of the core.
  bool measures(std::string_view counter) const;
  u64 compared() const { return compared_; }

  // Starts the RTL from the hart's state. Without STATE, that must be the state after reset.
  void take_over();
  void run(u64 pause_at) override;
  void skipped(u64 cycles) override;
  // If set, the RTL stops at the next chance, copies its state to the hart and calls `on_left`.
  void set_leaving(bool leaving);
  std::function<void()> on_left;
  // Called for each instruction on RVFI, before it is compared.
  std::function<void(const Rvfi&, const core::Instruction&)> on_retire;
  // Call this once the run has ended normally.
  void finish();

 private:
  void drive_boot_address();
  void cycle();
  void drive_inputs();
  void retire();
  bool fetch(BusTransfer& transfer);
  void read_code(BusTransfer& transfer);
  bool transfer(BusTransfer& transfer);
  bool is_turned_away(core::Requester requester, const core::Demand& demand);
  std::optional<u64> read_each_byte(u32 address, u32& value);
  OffloadResponse offload(const OffloadRequest& request);
  bool serve_fence();
  bool serve_host_call();
  void drain();
  void try_to_leave();
  void watch_progress();
  void sleep();
  void count_in_rtl(u64 cycles);
  bool can_be_interrupted(u32 (*enables)(std::span<const u32>));
  bool is_served() const;
  bool has_state() const;

  core::Hart& hart_;
  u64& cycles_;
  bool in_lockstep_;
  core::MemorySystem* memories_;  // Null unless one is slow or shared.
  std::vector<AddressRange> byte_registers_;
  CosimOptions options_;
  RtlInstance rtl_;
  BusResponder instructions_;
  BusResponder data_;
  std::optional<OffloadResponder> offloads_;
  std::optional<Rvfi> rvfi_ = find_ports<Rvfi>(rtl_);
  std::optional<InterruptPorts> interrupts_ = find_ports<InterruptPorts>(rtl_);
  std::optional<FencePorts> fence_ = find_ports<FencePorts>(rtl_);
  std::optional<HostCallPorts> host_calls_ = find_ports<HostCallPorts>(rtl_);
  std::optional<HaltPorts> halt_ = find_ports<HaltPorts>(rtl_);
  u8* vector_ = nullptr;
  u64* time_ = nullptr;
  const u8* sleeps_ = nullptr;
  const u8* offload_mode_ = nullptr;
  Stalls fence_stalls_;

  Mirror mirror_{hart_, options_.core};
  std::optional<RetirementComparer> comparer_;
  u64 compared_ = 0;
  std::optional<u64> fence_wait_;
  bool has_narrowed_a_load_ = false;
  std::optional<std::pair<u32, u32>> boot_jump_;  // Its address and encoding, until it is fetched.
  bool skips_retirement_ = false;
  bool leaving_ = false;
  bool may_halt_ = true;
  bool has_left_ = false;
  u64 quiet_cycles_ = 0;
  u64 sleeping_cycles_ = 0;
  u64 failed_fetches_ = 0;
  u32 first_failed_fetch_ = 0;
};

}  // namespace pqvp::hart
