#include "vp/host/host.hpp"

#include <fmt/format.h>

#include "vp/host/command_line.hpp"
#include "vp/platform/regions.hpp"

namespace pqvp {

Host::Host(core::Core& core, Bus& bus, const Options& options, const Firmware& image,
           Console& console, RunFiles& files)
    : core_(core),
      console_(console),
      files_(memory_, console, files, HostFolder(options.host_dir)),
      semihosting_(
          {image, memory_, console, files_, join_command_line(options.arguments),
           [this] {
             return core_.local_time().value() / sc_core::sc_time(1, sc_core::SC_US).value();
           },
           [this](u32 code) { exit(code); }, [this](const std::string& why) { give_up(why); }}) {
  core.attach(static_cast<HostServices&>(*this));
  memory_.socket.bind(bus.initiators);
  add_htif(options, image);
}

void Host::add_htif(const Options& options, const Firmware& image) {
  std::optional<u32> tohost = image.symbol_address("tohost");
  std::optional<u32> fromhost = image.symbol_address("fromhost");
  // A stripped program still has the section, which by custom holds just these two, in this order.
  if (const auto section = image.section(".tohost"); section && !tohost) {
    tohost = section->address;
    if (section->size >= 16) fromhost = section->address + (section->size > 64 ? 64 : 8);
  }
  if (!tohost) return;
  htif_.emplace("host-interface",
                Htif::Context{*tohost, fromhost, core_, memory_, console_, files_,
                              options.arguments, [this](u32 code) { exit(code); }});
}

void Host::set_arguments(const std::vector<std::string>& arguments) {
  semihosting_.set_command_line(join_command_line(arguments));
  if (htif_) htif_->set_arguments(arguments);
}

void Host::exit(u32 code) {
  if (core_.hart().halted()) return;
  exit_code_ = code;
  core_.request_halt();
}

void Host::give_up(const std::string& why) {
  if (!core_.hart().halted()) fault_ = why;
  core_.request_halt();
}

void Host::resume() {
  exit_code_.reset();
  fault_.reset();
}

std::optional<u32> Host::host_call(u32 operation, u32 argument) {
  core_.notice_events();  // The user may have interrupted a wait for input.
  return semihosting_.call(operation, argument);
}

// Finds a name that needs no warning in plain memory, which is far quicker than a debug transfer.
std::optional<std::string_view> Host::name_in_place(u32 address) {
  const Window* const window = core_.hart().windows().find_memory(address, 1);
  // Behind a cache in RTL, the memory may be out of date.
  if (window == nullptr || window->kind == DirectWindow::Kind::FetchOnly ||
      !window->in_place.contains(address, 1)) {
    return std::nullopt;
  }
  const u32 rest = window->in_place.size - (address - window->in_place.base);
  const std::string_view bytes(reinterpret_cast<const char*>(window->at(address)),
                               std::min(rest, Regions::kMaxNameBytes + 1));
  const std::size_t length = bytes.find('\0');
  if (length == 0 || length == std::string_view::npos) return std::nullopt;
  return bytes.substr(0, length);
}

void Host::begin_region(u32 name_address) {
  if (const auto name = name_in_place(name_address)) return on_begin_region(*name);
  std::optional<std::string> name = memory_.read_string(name_address, Regions::kMaxNameBytes + 1);
  if (!name || name->empty()) {
    name = "unnamed";
    console_.warn(
        fmt::format("there is no region name at {:#010x}; it is called 'unnamed'", name_address));
  } else if (name->size() > Regions::kMaxNameBytes) {
    name->resize(Regions::kMaxNameBytes);
    console_.warn(fmt::format("region names are cut to {} bytes", Regions::kMaxNameBytes));
  }
  on_begin_region(*name);
}

void Host::stuck() {
  if (htif_) htif_->serve();
}

}  // namespace pqvp
