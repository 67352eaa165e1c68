// Fits a plane with rangeseg, and checks it with the program's own Eigen, which may be of any version.

#include <Eigen/Eigenvalues>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <rangeseg/rangeseg.hpp>
#include <vector>

int main() try {
  constexpr int kCount = 500;
  Eigen::Matrix3Xd cloud = Eigen::Matrix3Xd::Random(3, kCount);
  cloud.row(2) = 0.3 * cloud.row(0) + 0.001 * cloud.row(2);

  std::vector<rangeseg::Vec3> points(kCount);
  for (int k = 0; k < kCount; ++k) Eigen::Vector3d::Map(points[k].data()) = cloud.col(k);
  const rangeseg::Fit fit = rangeseg::fit(points, {.kind = rangeseg::Kind::plane});
  const Eigen::Vector3d normal(std::get<rangeseg::Plane>(fit.surface.shape).normal.data());

  const Eigen::Matrix3Xd centred = cloud.colwise() - cloud.rowwise().mean();
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> principal(centred.lazyProduct(centred.transpose()));
  const double sine = normal.cross(principal.eigenvectors().col(0)).norm();
  std::cout << "The normal is " << sine << " rad from that of Eigen " << EIGEN_WORLD_VERSION << '.'
            << EIGEN_MAJOR_VERSION << '\n';
  return sine < 1e-4 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
