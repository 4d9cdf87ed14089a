#include "vp/platform/devices.hpp"

#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "vp/host/mailbox.hpp"

namespace pqvp {

template <class Device, class... Arguments>
Device& Devices::add(const Section& section, Arguments&&... arguments) {
  auto owned =
      std::make_unique<Device>(section.name.c_str(), std::forward<Arguments>(arguments)...);
  Device& device = *owned;
  all_.push_back(std::move(owned));
  const AddressRange addresses = addresses_of(section);
  bus_.map(addresses.base, addresses.size, device.socket);
  core_.attach(core::QuietDevice{
      addresses,
      [&device, &core = core_](Access access, u32 offset, u32 size, u32& value, u64 cycle) {
        return device.transfer_quietly(access, offset, size, value, core.time_of(cycle));
      }});
  return device;
}

Devices::Devices(const PlatformConfig& config, Bus& bus, core::Core& core, Console& console,
                 Host& host)
    : bus_(bus), core_(core), configs_(devices_of(config)) {
  for (const Section* section : config.instances_of("plic")) {
    plic_ = &add<Plic>(*section);
    core.external_interrupt.bind(plic_->interrupt);
  }
  for (const Section* section : config.instances_of("uart")) add_uart(*section, console);
  for (const Section* section : config.instances_of("clint")) add_clint(*section);
  for (const Section* section : config.instances_of("mailbox")) {
    add<Mailbox>(*section, host.semihosting());
  }
  for (const Section* section : config.instances_of("finisher")) {
    add<Finisher>(
        *section, [&host](u32 code) { host.exit(code); }, [&core] { core.request_reset(); });
  }
  for (const Section* section : config.instances_of("trng")) {
    const Settings& values = section->values;
    const TrngConfig trng{.seed = values.at("seed"),
                          .word_time = core.time_of(values.at("cycles_per_word")),
                          .fail_after = values.at("fail_after")};
    trngs_.push_back(&add<Trng>(*section, trng));
  }
}

void Devices::add_clint(const Section& section) {
  auto& clint = add<Clint>(section, section.values.at("frequency"));
  core_.software_interrupt.bind(clint.software_interrupt);
  core_.timer_interrupt.bind(clint.timer_interrupt);
  core_.read_time = [&clint](const sc_core::sc_time& ahead) { return clint.mtime(ahead); };
}

void Devices::add_uart(const Section& section, Console& console) {
  const auto transmit = [&console, is_console = uarts_.empty()](char letter) {
    if (is_console) console.write_output({&letter, 1});
  };
  uarts_.push_back(&add<Uart>(section, transmit));
  connect_interrupt(section.name, uarts_.back()->interrupt);
}

void Devices::connect_interrupt(std::string_view instance,
                                const sc_core::sc_signal_in_if<bool>& line) {
  const auto device = std::ranges::find(configs_, instance, &DeviceConfig::name);
  if (device != configs_.end() && device->interrupt != 0) plic_->connect(device->interrupt, line);
}

void Devices::reset() {
  for (const auto& device : all_) device->reset();
}

}  // namespace pqvp
