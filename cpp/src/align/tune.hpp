#pragma once
#include <cstdlib>
#include <cstdio>
#define T(name, value) ([]{ static const float v = std::getenv("T_" name) ? (float)std::atof(std::getenv("T_" name)) : (float)(value); return v; }())
