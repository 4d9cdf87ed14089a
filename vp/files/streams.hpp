#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pqvp {

// Gives each closed standard stream a stand-in that reads nothing and refuses writes. Otherwise the
// next file to be opened would get its number, and with it text that is meant for the stream.
void fill_closed_streams();

// Whether a name such as /dev/stdout or /dev/fd/3 stands for something that is open already.
bool names_stream(const std::filesystem::path& path);

// What poll() says of the descriptor now.
short ready_events(int descriptor, short wanted);

// Some of the bytes that can be read without waiting, or nothing once the input has ended or
// failed.
std::optional<std::string> read_available(int descriptor);

// If a call has failed only because a non-blocking stream was not ready, waits and returns true.
bool wait_until_ready(int descriptor, short event);

// Returns false, with errno set, if it fails. Once the user has asked for a stop, what a stalled
// reader does not take is dropped.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace pqvp
