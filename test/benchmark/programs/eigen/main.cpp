// Solves dense and sparse systems and turns points: templates that inline into
// tight loops.
#include <Eigen/Cholesky>
#include <Eigen/Geometry>
#include <Eigen/SparseCore>
#include <cstdio>
#include <cstdlib>

using namespace Eigen;

static double dense(int size) {
  MatrixXd a = MatrixXd::NullaryExpr(
      size, size, [](Index i, Index j) { return (i * 7 + j * 3) % 11 / 11.0; });
  MatrixXd square = a * a.transpose() + MatrixXd::Identity(size, size);
  return square.llt().solve(VectorXd::Ones(size)).sum();
}

static double sparse(int size) {
  SparseMatrix<double> spread(size, size);
  spread.reserve(VectorXi::Constant(size, 5));
  for (int i = 0; i < size; i++)
    for (int step : {0, 1, 7, 30, 101})
      spread.insert((i + step) % size, i) = 0.2;
  VectorXd heat = VectorXd::LinSpaced(size, 0, 1);
  for (int step = 0; step < 40; step++)
    heat = (spread * heat).normalized();
  return heat.maxCoeff();
}

static double turn(int points) {
  Vector3d sum = Vector3d::Zero();
  Quaterniond step(AngleAxisd(0.01, Vector3d(1, 2, 3).normalized())), at = step;
  for (int i = 0; i < points; i++) {
    at = (at * step).normalized();
    sum += (at.toRotationMatrix().inverse() * Vector3d(i % 5, 1, 2)).cwiseAbs();
  }
  return sum.norm();
}

int main(int, char **argv) {
  double total = 0;
  for (int round = 0; round < 20 * std::atoi(argv[1]); round++)
    total += dense(20 + round % 20 * 6) + sparse(1000) + turn(10000);
  std::printf("%.3f\n", total);
}
