#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace pqvp {

// A large array of zeros, of which the host only pays for the pages that are touched.
template <class Item>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size)
      : items_(static_cast<Item*>(std::calloc(size, sizeof(Item))), std::free) {
    if (!items_) throw std::bad_alloc();
  }

  Item* data() const { return items_.get(); }
  Item& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::unique_ptr<Item, void (*)(void*)> items_;
};

}  // namespace pqvp
