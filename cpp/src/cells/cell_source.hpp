#pragma once

#include <array>
#include <span>
#include <vector>

#include "cells/piece.hpp"
#include "fit/moment_fitter.hpp"
#include "fit/regression.hpp"
#include "noise/error_model.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg {

/// Points in cells, with their noise: all that growth, merging, the choice of kind and the final fit see of an input.
///
/// Points are in working coordinates of about unit size. A residual runs along the noise, is positive on the sensor's
/// side, and is in units of its cell's noise. Any thread may call any member.
class CellSource {
 public:
  struct Facts {
    /// The points of each cell that regions may hold.
    std::span<const Mask> usable;
    /// `degree` neighbours for each cell. An empty cell stands in for one that is missing.
    std::span<const int> links;
    int degree;
    ErrorModel errors;
    Sensor sensor;
    Placement placement;
    /// How many of the input's points one of these stands for.
    double thinning;
  };

  explicit CellSource(const Facts& source_facts) : facts(source_facts) {}
  virtual ~CellSource() = default;
  CellSource(const CellSource&) = delete;
  CellSource& operator=(const CellSource&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(facts.usable.size()); }
  /// Going on to the neighbour in the same place of that cell's list leads further the same way.
  [[nodiscard]] std::span<const int> neighbours(int cell) const {
    return facts.links.subspan(static_cast<std::size_t>(cell) * facts.degree, facts.degree);
  }

  /// One of a piece's points, near the middle of its cell.
  [[nodiscard]] virtual Vector3 point(const Piece& piece) const = 0;
  /// The distance between neighbouring points at a place, on a surface that faces the sensor.
  [[nodiscard]] virtual double spacing(const Vector3& at) const = 0;
  /// A unit residual in a cell, in the unit of Sensor's noise.
  [[nodiscard]] virtual double noise_at(int cell) const = 0;
  /// The variance of the values that the sensor rounds, over a sample of the members, in units of their noise.
  [[nodiscard]] virtual double spread(const std::vector<CellResidual>& members) const = 0;
  /// The first row and column of a cell, as ErrorModel::lines counts them.
  [[nodiscard]] virtual std::array<int, 2> lines_at(int cell) const = 0;

  /// Sets each member's mean and scatter. While the scatter exceeds `limit`, drops up to three spikes from its mask.
  virtual void measure(const Model& model, std::span<CellResidual> members, float limit) const = 0;
  /// The mean square of the residuals of the members' points, each of which counts up to `cap`.
  [[nodiscard]] virtual double mean_square(const Model& model, std::span<const CellResidual> members,
                                           float cap) const = 0;
  /// Adds every `stride`-th member's points to a fitter, weighted to stand for all.
  virtual void add_points(std::span<const CellResidual> members, int stride, MomentFitter& fitter) const = 0;
  /// Adds the foot points of every `stride`-th member, leaving out rays that miss the surface or nearly graze it.
  virtual void add_feet(std::span<const CellResidual> members, int stride, Regression& regression) const = 0;
  /// The root mean square distance of the members' points from a surface, along its normal.
  [[nodiscard]] virtual double rms(const Model& model, std::span<const CellResidual> members) const = 0;
  /// The points that lie more than `depth` spacings inside a face, whose members are in the order of their cells.
  [[nodiscard]] virtual std::vector<CellResidual> core(std::span<const CellResidual> members, int depth) const = 0;

  const Facts facts;
};

}  // namespace rangeseg
