#pragma once

// The outer code. A codeword is the parity bytes and then the message.

#include <stdint.h>

#include "firmware/crypto/hqc/parameters.h"

void hqc_reed_solomon_encode(uint8_t codeword[HQC_RS_BYTES],
                             const uint8_t message[HQC_MESSAGE_BYTES]);

// Corrects up to half as many bytes as there are parity bytes. Past that, `message` means nothing.
void hqc_reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES],
                             const uint8_t received[HQC_RS_BYTES]);
