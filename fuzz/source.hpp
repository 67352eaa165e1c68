#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

namespace rangeseg::fuzz {

/// Turns the fuzzer's bytes into choices. Once they run out, every choice is the first and plainest.
class Source {
 public:
  explicit Source(std::span<const std::uint8_t> bytes) : bytes_(bytes), random_(up_to(255)) {}

  /// From 0 to `most`, which is at most 255.
  int up_to(int most) {
    if (bytes_.empty()) return 0;
    const int byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte % (most + 1);
  }

  bool flag() { return up_to(1) == 1; }
  bool rarely() { return up_to(7) == 7; }

  /// A value at an edge of what floats and doubles hold.
  double odd() {
    constexpr double kInf = std::numeric_limits<double>::infinity();
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    constexpr std::array kValues = {kNan,  0.0,  -0.0, kInf, -kInf, -1.0,  5e-324, 1e-160, 1e-42,
                                    1e-20, 1e-7, 1e7,  1e19, 3e38,  -3e38, 1e160,  1.7e308};
    return kValues.at(up_to(kValues.size() - 1));
  }

  /// Mostly within a factor of 16 of `usual`, and now and then odd.
  double about(double usual) { return up_to(31) == 31 ? odd() : usual * std::exp2((up_to(8) + 4) % 9 - 4); }

  /// Bulk randomness, which takes none of the bytes.
  double normal() { return normal_(random_); }
  double uniform() { return std::generate_canonical<double, 32>(random_); }

  [[nodiscard]] std::span<const std::uint8_t> rest() const { return bytes_; }

 private:
  std::span<const std::uint8_t> bytes_;
  std::mt19937 random_;
  std::normal_distribution<double> normal_;
};

/// Overwrites some shares of the values with odd ones.
inline void spoil(std::span<double> values, Source& source) {
  for (int round = source.up_to(3); round > 0; --round) {
    const double share = std::exp2(-source.up_to(12));
    const double odd = source.odd();
    const bool scales = source.flag();
    for (double& value : values) {
      if (source.uniform() < share) value = scales ? value * odd : odd;
    }
  }
}

/// Each point none, one or several times.
inline std::vector<double> repeated(const std::vector<double>& xyz, Source& source) {
  const double kept = std::exp2(-source.up_to(3)), again = source.up_to(3) / 4.0;
  std::vector<double> result;
  for (auto point = xyz.begin(); point != xyz.end(); point += 3) {
    for (bool is_due = source.uniform() < kept; is_due; is_due = source.uniform() < again)
      result.insert(result.end(), point, point + 3);
  }
  return result;
}

inline void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// Refusing an input is as good as a result. Any other exception is a find.
template <class Attempt>
int run(const std::uint8_t* data, std::size_t size, const Attempt& attempt) {
  Source source({data, size});
  try {
    attempt(source);
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch)
  }
  return 0;
}

}  // namespace rangeseg::fuzz
