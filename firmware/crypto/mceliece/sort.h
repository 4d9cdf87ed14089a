#pragma once

#include "firmware/crypto/mceliece/hooks.h"
