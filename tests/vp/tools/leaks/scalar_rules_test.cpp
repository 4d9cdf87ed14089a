#include "vp/tools/leaks/scalar_rules.hpp"

#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

TEST_CASE("no choice of the secret bits changes a bit of a result that is said to be public") {
  Dice dice(1);
  for (std::size_t row = 0; row < core::kRowCount; ++row) {
    const auto compute = core::kRows[row].compute;
    if (compute == nullptr || core::kRows[row].kind == core::Kind::Load) continue;
    u32 missed = 0;
    for (int trial = 0; trial < 3000; ++trial) {
      const auto value = [&dice] {
        return leaks::Value{dice.operand(), dice.one_in(3) ? 0 : dice.below(16) << dice.below(32)};
      };
      const auto twin = [&dice](leaks::Value of) { return of.word ^ (dice.word() & of.secret); };
      const leaks::Value a = value();
      const leaks::Value b = value();
      missed |= (compute(a.word, b.word) ^ compute(twin(a), twin(b))) &
                ~leaks::kScalarRules[row].rule(a, b);
    }
    CAPTURE(row);
    CHECK(missed == 0);
  }
}

}  // namespace pqvp::test
