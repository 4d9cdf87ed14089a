#pragma once

#include "tests/vp/vector_random_forms.hpp"
#include "tests/vp/vector_random_program.hpp"

// The cases that are compared with QEMU. Each comment on QEMU in the source file has a directed
// test in vector_qemu_test.cpp.
namespace pqvp::test {

// Each form at each SEW and LMUL, and with vill set. About a third pick registers without regard to
// the rules.
std::vector<VectorCase> vector_form_cases(int vlen, Dice& dice);

// vsetvli, vsetivli, vsetvl and the CSRs.
std::vector<VectorCase> vector_configuration_cases(int vlen, Dice& dice);

}  // namespace pqvp::test
