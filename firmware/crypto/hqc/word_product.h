#pragma once

#include "firmware/crypto/hqc/hooks.h"
