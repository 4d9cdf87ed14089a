// These are semihosting calls rather than stdio, which cannot ask for a size or rename a file.

#include "firmware/apps/kem/files.h"

#include <errno.h>
#include <pqvp/hints.h>
#include <semihost.h>
#include <stdio.h>
#include <string.h>

#include "firmware/crypto/kem.h"

#define DRAFT_SUFFIX ".pqvp-draft"

// No path is longer than the command line, but a platform cannot spare room for the longest.
#ifdef PQVP_PLATFORM
#define DRAFT_BYTES(file) (strlen((file)->path) + sizeof DRAFT_SUFFIX)
#else
#define DRAFT_BYTES(file) (4096 + sizeof DRAFT_SUFFIX)
#endif

#ifdef KEM_IN_PIECES
// Not inlined, so that the piece is on the stack only while it is needed.
static __attribute__((noinline)) bool move_pieces(int handle, const struct file* file,
                                                  bool writing) {
  _Alignas(4) uint8_t piece[PIECE_BYTES];
  for (size_t left = file->size, bytes; left > 0; left -= bytes) {
    bytes = left < sizeof piece ? left : sizeof piece;
    if (!writing && sys_semihost_read(handle, piece, bytes) != 0) return false;
    file->pieces->handle(file->pieces, piece, bytes);
    if (writing && sys_semihost_write(handle, piece, bytes) != 0) return false;
  }
  return true;
}
#endif

static inline bool read_bytes(int handle, const struct file* file) {
#ifdef KEM_IN_PIECES
  if (file->pieces != NULL) return move_pieces(handle, file, false);
  if (file->bytes == NULL) return true;
#endif
  return sys_semihost_read(handle, file->bytes, file->size) == 0;
}

static inline bool write_bytes(int handle, const struct file* file, size_t bytes) {
#ifdef KEM_IN_PIECES
  if (file->pieces != NULL) return move_pieces(handle, file, true);
#endif
  return sys_semihost_write(handle, file->bytes, bytes) == 0;
}

// The user asked for these bytes to be written. Pieces are of a public key.
static inline void publish(const struct file* file) {
#ifdef KEM_IN_PIECES
  if (file->pieces != NULL) return;
#endif
  PQVP_PUBLIC(file->bytes, file->size);
}

static bool report_failure(const char* action, const struct file* file) {
  // Semihosting sets no error number for a short transfer.
  const int error = sys_semihost_errno();
  fprintf(stderr, "error: cannot %s the %s '%s': %s\n", action, file->content, file->path,
          strerror(error == 0 ? EIO : error));
  return false;
}

// Output goes first to a temporary file with this suffix, which would overwrite a file so named.
static bool check_name(const struct file* file) {
  const char* suffix = strrchr(file->path, '.');
  if (suffix == NULL || strcmp(suffix, DRAFT_SUFFIX) != 0) return true;
  fprintf(stderr, "error: '%s' has the name of a draft; give another\n", file->path);
  return false;
}

static bool read_open_file(int handle, const struct file* file) {
  const intptr_t size = (intptr_t)sys_semihost_flen(handle);
  if (size < 0) return report_failure("read", file);
  if ((size_t)size != file->size) {
    fprintf(stderr, "error: '%s' has %zu bytes, but a %s of %s has %zu\n", file->path, (size_t)size,
            file->content, kem.name, file->size);
    return false;
  }
  return read_bytes(handle, file) || report_failure("read", file);
}

bool read_input(const struct file* file) {
  if (!check_name(file)) return false;
  const int handle = sys_semihost_open(file->path, SH_OPEN_R_B);
  if (handle < 0) return report_failure("read", file);
  const bool complete = read_open_file(handle, file);
  sys_semihost_close(handle);
  return complete;
}

#ifdef KEM_IN_PIECES
bool check_input(const struct file* file) {
  return read_input(
      &(struct file){.path = file->path, .content = file->content, .size = file->size});
}
#endif

// A device such as /dev/null is written in place, because renaming would replace the device.
static bool is_device(const struct file* file) {
  return strncmp(file->path, "/dev/", strlen("/dev/")) == 0;
}

static const char* name_draft(char* draft, const struct file* file) {
  snprintf(draft, DRAFT_BYTES(file), "%s%s", file->path, is_device(file) ? "" : DRAFT_SUFFIX);
  return draft;
}

static void remove_drafts(const struct file* files, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    char draft[DRAFT_BYTES(&files[i])];
    if (!is_device(&files[i])) sys_semihost_remove(name_draft(draft, &files[i]));
  }
}

// Leaves no draft behind if it fails.
static bool write_draft(const struct file* file, size_t bytes) {
  char draft[DRAFT_BYTES(file)];
  const int handle = sys_semihost_open(name_draft(draft, file), SH_OPEN_W_B);
  if (handle < 0) return report_failure("write", file);
  const bool written = bytes == 0 || write_bytes(handle, file, bytes);
  if (sys_semihost_close(handle) == 0 && written) return true;
  report_failure("write", file);
  remove_drafts(file, 1);
  return false;
}

static bool check_output(const struct file* file) {
  // Opening for update truncates nothing, and fails on a folder or a read-only file.
  const int handle = sys_semihost_open(file->path, SH_OPEN_R_PLUS_B);
  if (handle >= 0) {
    sys_semihost_close(handle);
  } else if (sys_semihost_errno() != ENOENT) {
    return report_failure("write", file);
  }
  if (!write_draft(file, 0)) return false;
  remove_drafts(file, 1);
  return true;
}

bool check_outputs(const struct file* files, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!check_name(&files[i]) || !check_output(&files[i])) return false;
  }
  return true;
}

bool write_outputs(const struct file* files, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    publish(&files[i]);
    if (!write_draft(&files[i], files[i].size)) {
      remove_drafts(files, i);
      return false;
    }
  }
  for (size_t i = 0; i < count; ++i) {
    char draft[DRAFT_BYTES(&files[i])];
    if (is_device(&files[i])) continue;
    if (sys_semihost_rename(name_draft(draft, &files[i]), files[i].path) != 0) {
      report_failure("write", &files[i]);
      remove_drafts(files + i, count - i);
      return false;
    }
  }
  return true;
}
