#include "vp/host/guest_memory.hpp"

#include "models/tlm/payload.hpp"

namespace pqvp {

bool GuestMemory::transfer(tlm::tlm_command command, u32 address, void* data, u32 size) {
  if (size == 0) return true;
  // Each target takes only its own part, where the bytes run on into the next memory.
  u32 done = 0;
  for (u32 part = 1; part != 0 && done < size && address + done >= address; done += part) {
    tlm::tlm_generic_payload payload;
    prepare_payload(payload, command, address + done, static_cast<u8*>(data) + done, size - done);
    part = socket->transport_dbg(payload);
  }
  if (command == tlm::TLM_WRITE_COMMAND && on_write) on_write(address, done);
  return done == size;
}

bool GuestMemory::holds(u32 address, u32 size) {
  if (u64{address} + size > u64{1} << 32) return false;
  if (size != 0 && !load<u8>(address + size - 1)) return false;  // Fail early if the end is absent.
  std::string piece(std::min(size, kPieceBytes), '\0');
  for (u64 done = 0; done < size; done += kPieceBytes) {
    const auto bytes = static_cast<u32>(std::min<u64>(size - done, kPieceBytes));
    if (!transfer(tlm::TLM_READ_COMMAND, static_cast<u32>(address + done), piece.data(), bytes)) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> GuestMemory::read(u32 address, u32 size) {
  if (size > kPieceBytes && !holds(address, size)) return std::nullopt;
  std::string bytes(size, '\0');
  if (!transfer(tlm::TLM_READ_COMMAND, address, bytes.data(), size)) return std::nullopt;
  return bytes;
}

bool GuestMemory::write(u32 address, std::string_view bytes) {
  return transfer(tlm::TLM_WRITE_COMMAND, address, const_cast<char*>(bytes.data()),
                  static_cast<u32>(bytes.size()));
}

bool GuestMemory::clear(AddressRange range) {
  const std::string zeros(std::min(range.size, kPieceBytes), '\0');
  for (u64 done = 0; done < range.size; done += kPieceBytes) {
    const std::string_view piece = std::string_view(zeros).substr(0, range.size - done);
    if (!write(static_cast<u32>(range.base + done), piece)) return false;
  }
  return true;
}

std::optional<std::string> GuestMemory::read_string(u32 address, u32 limit) {
  std::string text;
  while (text.size() < limit) {
    const std::optional<char> letter = load<char>(address++);
    if (!letter) return std::nullopt;
    if (*letter == '\0') break;
    text += *letter;
  }
  return text;
}

}  // namespace pqvp
