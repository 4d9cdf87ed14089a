#pragma once

// The jobs of one key generation. Once the block has refused one, the rest are skipped.

#include <pqvp/mckeycutter.h>

void begin_jobs(void);

// Waits for the job's end. Returns false if it was refused or skipped.
bool run_job(struct mckeycutter_job job);

// Wipes the block. Returns false if a job was refused.
bool end_jobs(void);

// The cause for which a job was refused, or else MCKEYCUTTER_OK.
uint32_t job_refusal(void);
