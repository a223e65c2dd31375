// Rank 0 runs a study, and the other ranks evaluate its trials, each at its own pace. A result is
// on disk before it is printed, so the job can be killed at any moment and started again.
//
//   mpirun -n 4 cluster CHECKPOINT TRIALS
#include <fcntl.h>
#include <mpi.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <kriga/kriga.hpp>
#include <map>
#include <thread>

namespace {

namespace fs = std::filesystem;

constexpr int d = 3;
enum Tag { work, stop };

// Stands for a long simulation, whose time depends on its settings.
double simulate(const std::vector<double>& x) {
  std::this_thread::sleep_for(std::chrono::duration<double>(0.05 + 0.2 * x[0]));
  return std::pow(x[0] - 0.3, 2) + std::pow(x[1] - x[0], 2) + std::pow(x[2] - 0.8, 2);
}

void evaluate() {
  for (std::vector<double> x(d);;) {
    MPI_Status status;
    MPI_Recv(x.data(), d, MPI_DOUBLE, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    if (status.MPI_TAG == stop) return;
    const double value = simulate(x);
    MPI_Send(&value, 1, MPI_DOUBLE, 0, work, MPI_COMM_WORLD);
  }
}

void sync_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0 || fsync(file) != 0 || close(file) != 0)
    throw std::system_error(errno, std::generic_category(), path);
}

// A rename is atomic, so the checkpoint is always the old file or the new one, whole.
void write_checkpoint(const kriga::Study& study, const fs::path& path) {
  const std::vector<std::byte> bytes = study.save();
  const fs::path draft = path.string() + ".draft";
  std::ofstream file(draft, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), draft);
  sync_to_disk(draft);
  fs::rename(draft, path);
  sync_to_disk(fs::absolute(path).parent_path());
}

kriga::Study resumed(const fs::path& path) {
  if (!fs::exists(path))
    return kriga::Study(kriga::Space().add_real("a", 0, 1).add_real("b", 0, 1).add_real("c", 0, 1));
  std::ifstream file(path, std::ios::binary);
  const std::string bytes{std::istreambuf_iterator<char>(file), {}};
  return kriga::Study::load(std::as_bytes(std::span(bytes)));
}

// Those that were running when the job ended.
std::vector<kriga::Trial> unfinished(const kriga::Study& study) {
  const std::vector<double> states = study.history().list("states");
  const std::vector<double> x = study.history().list("x");
  std::vector<kriga::Trial> trials;
  for (std::int64_t i = 0; i < std::ssize(states); ++i) {
    if (states[i] == 0) trials.push_back({i, {x.begin() + d * i, x.begin() + d * (i + 1)}});
  }
  return trials;
}

void direct(int ranks, const fs::path& path, std::int64_t budget) {
  kriga::Study study = resumed(path);
  std::vector<kriga::Trial> queue = unfinished(study);
  std::map<int, std::int64_t> running;  // each busy rank's trial
  const auto employ = [&](int rank) {
    if (queue.empty() && study.size() < budget) queue.push_back(study.ask());
    if (queue.empty()) return MPI_Send(nullptr, 0, MPI_DOUBLE, rank, stop, MPI_COMM_WORLD);
    const kriga::Trial trial = std::move(queue.back());
    queue.pop_back();
    running[rank] = trial.number;
    return MPI_Send(trial.x.data(), d, MPI_DOUBLE, rank, work, MPI_COMM_WORLD);
  };
  for (int rank = 1; rank < ranks; ++rank) employ(rank);
  while (!running.empty()) {
    double value = 0;
    MPI_Status status;
    MPI_Recv(&value, 1, MPI_DOUBLE, MPI_ANY_SOURCE, work, MPI_COMM_WORLD, &status);
    const std::int64_t trial = running.extract(status.MPI_SOURCE).mapped();
    std::isfinite(value) ? study.tell(trial, value) : study.fail(trial);
    write_checkpoint(study, path);
    std::cout << "told " << trial << ' ' << value << '\n' << std::flush;
    employ(status.MPI_SOURCE);
  }
  const std::vector<double> values = study.history().list("values");
  for (std::size_t i = 0; i < values.size(); ++i)
    std::cout << "trial " << i << ' ' << values[i] << '\n';
  std::cout << "best " << std::fixed << study.report().number("best.value") << '\n';
}

}  // namespace

int main(int count, char** arguments) try {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (count != 3 || ranks < 2)
    throw std::runtime_error("usage: mpirun -n 4 cluster CHECKPOINT TRIALS");
  rank == 0 ? direct(ranks, arguments[1], std::stoll(arguments[2])) : evaluate();
  return MPI_Finalize();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
