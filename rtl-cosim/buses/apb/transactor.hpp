#pragma once

#include "rtl-cosim/buses/apb/checker.hpp"
#include "rtl-cosim/buses/mapped_transactor.hpp"

namespace pqvp::apb {

// The requester of APB2, APB3 or APB4. An access takes two cycles, and more while pready is low.
class Transactor final : public MappedTransactor {
 public:
  // The RTL must still be in reset.
  Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix, CosimOptions options);

  void check_drained() const override { checker_.check_drained(); }
  bool has_byte_enables() const override { return pstrb_.exists(); }

 private:
  Answer exchange(const WordRequest& request) override;
  void run_cycle() override;
  void reset_bus() override;
  void drive(const Pins& pins);

  PortGroup pins_;
  u8& psel_ = pins_.wire("psel_i");
  u8& penable_ = pins_.wire("penable_i");
  u8& pwrite_ = pins_.wire("pwrite_i");
  Signal paddr_ = pins_.require("paddr_i", {1, 32});
  u32& pwdata_ = pins_.require("pwdata_i", {32}).as<u32>();
  Signal pstrb_ = pins_.optional("pstrb_i", {4});
  const u32& prdata_ = pins_.require("prdata_o", {32}).as<u32>();
  const u8& pready_ = pins_.optional_wire("pready_o", true);
  const u8& pslverr_ = pins_.optional_wire("pslverr_o");

  Checker checker_{rtl().block()};
  Stalls stalls_;
  Pins driven_;
  std::optional<Answer> answer_;
};

}  // namespace pqvp::apb
