// Times the C++ interface on one thread. benchmarks/interfaces.py builds it and writes its input.
//
// Prints a line for each call: its name, a tab, and the median of its milliseconds.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <rangeseg/rangeseg.hpp>
#include <span>
#include <string>
#include <vector>

namespace {

constexpr std::size_t kRepeats = 15;
constexpr double kMillimetre = 1e-3;

template <class Value>
std::vector<Value> read(const std::filesystem::path& path) {
  std::vector<Value> values(std::filesystem::file_size(path) / sizeof(Value));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(values.size() * sizeof(Value)));
  return values;
}

void report(const std::string& name, const std::function<void()>& call) {
  using Clock = std::chrono::steady_clock;
  call();  // To warm up.
  std::array<double, kRepeats> times{};
  for (double& time : times) {
    const auto start = Clock::now();
    call();
    time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }
  std::ranges::sort(times);
  std::cout << name << '\t' << times[kRepeats / 2] << '\n';
}

void run(std::span<char* const> arguments) {
  namespace rs = rangeseg;
  const auto depth = read<std::uint16_t>(arguments[0]);
  const auto points = read<rs::Vec3>(arguments[1]);
  const std::size_t columns = std::stoul(arguments[2]);
  const rs::Camera camera{.fx = std::stod(arguments[3]),
                          .fy = std::stod(arguments[4]),
                          .cx = std::stod(arguments[5]),
                          .cy = std::stod(arguments[6])};
  const rs::Image image(std::span<const std::uint16_t>{depth}, depth.size() / columns, columns,
                        rs::DepthLayout{.camera = camera, .scale = kMillimetre});
  rs::Segmenter segmenter;
  rs::Scene scene;
  report("segment", [&] { scene = rs::segment(image, {.threads = 1}); });
  report("segment, coarse", [&] { scene = rs::segment(image, {.detail = rs::Detail::coarse, .threads = 1}); });
  report("Segmenter", [&] { segmenter.segment(image, {.threads = 1}, scene); });
  report("fit", [&] { static_cast<void>(rs::fit(points, {.kind = rs::Kind::cylinder})); });
  report("curvature", [&] { static_cast<void>(rs::curvature(image, {.threads = 1})); });
}

}  // namespace

int main(int count, char** words) {
  constexpr std::size_t kArguments = 7;
  const auto arguments = std::span(words, count).subspan(1);
  if (arguments.size() != kArguments) {
    std::cerr << "usage: rangeseg_benchmark DEPTH POINTS COLUMNS FX FY CX CY\n"
                 "DEPTH holds raw uint16 millimetres, and POINTS raw triples of doubles on a cylinder.\n";
    return 2;
  }
  try {
    run(arguments);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
