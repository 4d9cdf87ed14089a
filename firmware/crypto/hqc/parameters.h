#pragma once

// What round 4 and the 2025 version of HQC share. The build defines HQC_LEVEL as 1, 3 or 5.
//
// HQC_GENERATOR lists the Reed-Solomon generator polynomial, (Y + z)(Y + z^2)...(Y + z^(2 delta)),
// from its constant term up.

#if HQC_LEVEL == 1
enum { HQC_N = 17669, HQC_KEY_WEIGHT = 66, HQC_NOISE_WEIGHT = 75 };
enum { HQC_MESSAGE_BYTES = 16, HQC_RS_BYTES = 46, HQC_RM_COPIES = 3 };
#define HQC_GENERATOR                                                                          \
  89, 69, 153, 116, 176, 117, 111, 75, 73, 233, 242, 233, 65, 210, 21, 139, 103, 173, 67, 118, \
      105, 210, 174, 110, 74, 69, 228, 82, 255, 181, 1
#elif HQC_LEVEL == 3
enum { HQC_N = 35851, HQC_KEY_WEIGHT = 100, HQC_NOISE_WEIGHT = 114 };
enum { HQC_MESSAGE_BYTES = 24, HQC_RS_BYTES = 56, HQC_RM_COPIES = 5 };
#define HQC_GENERATOR                                                                              \
  45, 216, 239, 24, 253, 104, 27, 40, 107, 50, 163, 210, 227, 134, 224, 158, 119, 13, 158, 1, 238, \
      164, 82, 43, 15, 232, 246, 142, 50, 189, 29, 232, 1
#elif HQC_LEVEL == 5
enum { HQC_N = 57637, HQC_KEY_WEIGHT = 131, HQC_NOISE_WEIGHT = 149 };
enum { HQC_MESSAGE_BYTES = 32, HQC_RS_BYTES = 90, HQC_RM_COPIES = 5 };
#define HQC_GENERATOR                                                                             \
  49, 167, 49, 39, 200, 121, 124, 91, 240, 63, 148, 71, 150, 123, 87, 101, 32, 215, 159, 71, 201, \
      115, 97, 210, 186, 183, 141, 217, 123, 12, 31, 243, 180, 219, 152, 239, 99, 141, 4, 246,    \
      191, 144, 8, 232, 47, 27, 141, 178, 130, 64, 124, 47, 39, 188, 216, 48, 199, 187, 1
#else
#error "HQC_LEVEL names no parameter set"
#endif

enum {
  HQC_RING_BYTES = (HQC_N + 7) / 8,
  HQC_RING_WORDS = (HQC_N + 63) / 64,
  HQC_RM_BLOCK_BYTES = 16 * HQC_RM_COPIES,
  HQC_CODEWORD_BYTES = HQC_RS_BYTES * HQC_RM_BLOCK_BYTES,
  HQC_SALT_BYTES = 16,
};
