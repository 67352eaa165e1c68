#include <algorithm>
#include <cmath>
#include <map>

#include "measure/description.hpp"
#include "measure/image/labelled.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/measure.hpp"

namespace rangeseg {
namespace {

/// Sensors round off or lose an edge, so faces that meet may have this many pixels between them.
constexpr int kWidestGap = 5;

/// Whether a pixel lies as near to the other's surface as it would if the two surfaces met between their rays.
bool reaches(const LabelledImage& scene, Pixel from, Pixel to, double noise) {
  const Vec3 point = scene.point(from);
  const Vec3 other_point = scene.point(to);
  const Projector& own = scene.projector(scene.label(from));
  const Projector& other = scene.projector(scene.label(to));

  const Projection foot = own.foot(own.local(point));
  const double between_rays = (to_vector(point) - to_vector(other_point)).cross(scene.ray(other_point)).norm();
  const double run = between_rays / std::max(std::abs(scene.ray(point).dot(foot.normal)), kLeastCosine);
  const Vector3 place = scene.along_ray(point, foot) + (own.origin() - other.origin());
  return std::abs(other.foot(place).distance) <= run + noise;
}

}  // namespace

std::vector<std::pair<int, int>> touching(const Image& image, std::span<const std::int32_t> labels,
                                          std::span<const Surface> surfaces) {
  const LabelledImage scene(image, labels, surfaces);
  std::map<std::pair<int, int>, int> contacts;
  const auto look = [&](Pixel from, Pixel step) {
    Pixel to = from + step;
    for (int gap = 0; gap < kWidestGap && scene.label(to) == 0; ++gap) to = to + step;
    const int a = scene.label(from);
    const int b = scene.label(to);
    if (b == 0 || b == a) return;
    int& count = contacts[std::minmax(a, b)];
    if (count >= kFewestContacts) return;
    const double noise = contact_allowance(surfaces[a - 1], surfaces[b - 1]);
    if (reaches(scene, from, to, noise) && reaches(scene, to, from, noise)) ++count;
  };
  for (int label = 1; label <= std::ssize(surfaces); ++label) {
    InterruptScope::check();
    const std::span<const Run> runs = scene.runs(label);
    auto below = runs.begin();
    for (const Run& run : runs) {
      look({run.row, run.end - 1}, {0, 1});
      // Downward, from the pixels that have none of the face under them.
      for (int column = run.begin; column < run.end;) {
        while (below != runs.end() && (below->row <= run.row || (below->row == run.row + 1 && below->end <= column)))
          ++below;
        if (below != runs.end() && below->row == run.row + 1 && below->begin <= column) {
          column = below->end;
        } else {
          look({run.row, column++}, {1, 0});
        }
      }
    }
  }
  std::vector<std::pair<int, int>> out;
  for (const auto& [pair, count] : contacts) {
    if (count >= kFewestContacts) out.push_back(pair);
  }
  return out;
}

}  // namespace rangeseg
