#pragma once
#include <cstdio>
#include <cstdlib>
#define TUNE(name, value) ([] { static const float v = std::getenv(#name) ? std::atof(std::getenv(#name)) : (value); return v; }())
#define DEBUG(...) do { if (TUNE(DBG, 0)) std::fprintf(stderr, __VA_ARGS__); } while (0)
