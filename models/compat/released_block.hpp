#pragma once

#include <string>
#include <vector>

#include "models/compat/mapped_port.hpp"

namespace pqvp::compat {

// The members that Block had in release 0.1.0. A block of that time overrides them; for any other,
// they are views of its links. Only models/compat/ calls them.
class ReleasedBlock {
 public:
  virtual ~ReleasedBlock() = default;

  virtual DataCache* data_cache();
  virtual MappedTarget* mapped_target();
  virtual void attach_ram(RamPort& ram);
  virtual std::vector<std::string> result_names() const;

 private:
  std::shared_ptr<DataCache> cache_view_;
  std::shared_ptr<MappedTarget> mapped_view_;
  std::shared_ptr<MemoryTarget> ram_link_;
};

}  // namespace pqvp::compat
