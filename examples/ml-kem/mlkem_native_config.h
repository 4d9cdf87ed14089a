#pragma once

// mlkem-native looks for its settings under this name. CMakeLists.txt chooses the SHA-3.

#define MLK_CONFIG_PARAMETER_SET 768
#define MLK_CONFIG_NAMESPACE_PREFIX mlkem

// One Keccak state at a time, not four, since TYRCA holds only one.
#define MLK_CONFIG_SERIAL_FIPS202_ONLY

// Has the code say what is secret and what is public, through valgrind/memcheck.h.
#define MLK_CONFIG_CT_TESTING_ENABLED
