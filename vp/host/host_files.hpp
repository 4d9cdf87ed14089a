#pragma once

#include <map>
#include <string>

#include "vp/files/run_files.hpp"
#include "vp/host/console.hpp"
#include "vp/host/guest_memory.hpp"
#include "vp/host/host_folder.hpp"

namespace pqvp {

// Ends a host call, which then fails with this errno.
struct CallFailure {
  int error;
  u32 bytes_moved = 0;
};

// The firmware's open files and its console, for semihosting and HTIF alike. Handles 0 to 2 are the
// standard streams. Each function throws CallFailure.
class HostFiles {
 public:
  enum class Stream { Input, Output, Error };

  HostFiles(GuestMemory& memory, Console& console, RunFiles& run_files, HostFolder folder);
  HostFiles(const HostFiles&) = delete;
  HostFiles& operator=(const HostFiles&) = delete;
  ~HostFiles();

  std::string name_at(u32 address);

  // These three return a handle. The first takes the flags and mode of open(2).
  u32 open(const std::string& name, int flags, unsigned mode = 0666);
  u32 open(Stream stream);
  // Opens a read-only file with these contents, which must outlive it.
  u32 open_text(std::string_view text);
  void close(u32 handle);

  // These move bytes between the file and the firmware's memory. A read returns how many.
  u32 read(u32 handle, u32 address, u32 size);
  void write(u32 handle, u32 address, u32 size);
  i64 seek(u32 handle, i64 offset, int whence);
  i64 length(u32 handle);
  bool is_console(u32 handle) { return find(handle).stream.has_value(); }

  void remove(const std::string& name);
  void rename(const std::string& from, const std::string& to);

 private:
  struct OpenFile {
    std::optional<Stream> stream;
    std::optional<std::string_view> text;
    std::size_t text_position = 0;
    int descriptor = -1;
    std::string name;
  };

  OpenFile& find(u32 handle);
  u32 free_handle() const;
  std::filesystem::path check_access(const std::string& name,
                                     const std::optional<std::filesystem::path>& path,
                                     RunFiles::Use use);
  std::size_t read_piece(OpenFile& file, std::string& piece);
  void write_piece(const OpenFile& file, std::string_view piece, u32& bytes_moved);

  GuestMemory& memory_;
  Console& console_;
  RunFiles& run_files_;
  HostFolder folder_;
  std::map<u32, OpenFile> files_ = {
      {0, {Stream::Input}}, {1, {Stream::Output}}, {2, {Stream::Error}}};
};

}  // namespace pqvp
