// Each call in flight may take one of OpenBLAS's buffers, which it maps on demand and then keeps.
// It cannot survive a failure to map one. So there are only as many tickets as mapped buffers.
#include "numerics/ticket.hpp"

#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>

#include <array>
#include <atomic>
#include <ctime>
#include <mutex>

#include "core/error.hpp"

extern "C" {
void* blas_memory_alloc(int position);
void blas_memory_free(void* buffer);

// The private OpenBLAS is linked with --wrap=openblas_num_threads_env. Told at load that one
// thread is wanted, it never starts its own.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
int __wrap_openblas_num_threads_env() { return 1; }
}

namespace kriga::impl {
namespace {

constexpr int most_tickets = 48;  // its table has 50 buffers in the smallest build
constexpr std::size_t buffer_bytes = std::size_t{136} << 20U;  // 128 MiB, and a margin

sem_t idle;
std::atomic<int> issued = 0;
std::mutex recalling;  // held by the one thread that gathers or issues tickets
pthread_key_t inside;  // set while a thread holds or seeks a ticket; thread_local could allocate

void take() {
  while (sem_wait(&idle) != 0) {  // interrupted by one of the host's signals
  }
}

// Until put_back, no call is in flight.
void take_all() {
  for (int i = 0; i < issued; ++i) take();
}

void put_back(int count) {
  for (int i = 0; i < count; ++i) sem_post(&idle);
}

bool buffer_fits() {
  void* probe =
      mmap(nullptr, buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return probe != MAP_FAILED && munmap(probe, buffer_bytes) == 0;
}

// Has OpenBLAS map one more buffer, by holding all that it has and asking for another. The new
// ticket goes to the caller.
bool issue() {
  const std::scoped_lock lock(recalling);
  if (sem_trywait(&idle) == 0) return true;
  const int before = issued;
  if (before == most_tickets || !buffer_fits()) return false;
  take_all();
  if (buffer_fits()) {  // the wait may have been long
    std::array<void*, most_tickets> buffers{};
    for (int i = 0; i <= before; ++i) buffers.at(i) = blas_memory_alloc(0);
    for (int i = 0; i <= before; ++i) blas_memory_free(buffers.at(i));
    ++issued;
  }
  put_back(before);
  return issued > before;
}

void hold() {
  recalling.lock();
  take_all();
}

void resume_parent() {
  put_back(issued);
  recalling.unlock();
}

void resume_child() {
  sem_init(&idle, 0, issued);  // the threads that waited on it are gone
  recalling.unlock();
}

// A child of fork would inherit OpenBLAS's locks and buffers as a call had left them.
[[gnu::constructor]] void at_load() {
  sem_init(&idle, 0, 0);
  pthread_key_create(&inside, nullptr);
  pthread_atfork(hold, resume_parent, resume_child);
}

// OpenBLAS's destructor, which the link order puts after this one, unmaps its buffers. Threads that
// are still at work wait here until the process ends.
[[gnu::destructor]] void at_unload() {
  if (pthread_getspecific(inside) == nullptr) {
    hold();
  } else {  // a signal handler called exit, and this thread's own ticket will never come back
    timespec deadline{};
    clock_gettime(CLOCK_REALTIME, &deadline);
    ++deadline.tv_sec;
    for (int i = 1; i < issued; ++i) sem_timedwait(&idle, &deadline);
  }
  pthread_key_delete(inside);
}

}  // namespace

Ticket::Ticket() {
  pthread_setspecific(inside, this);
  if (sem_trywait(&idle) == 0 || (issued < most_tickets && issue())) return;
  if (issued == 0) {
    pthread_setspecific(inside, nullptr);
    fail(Cause::out_of_memory, "out of memory: OpenBLAS needs 128 MiB of address space");
  }
  take();
}

Ticket::~Ticket() {
  sem_post(&idle);
  pthread_setspecific(inside, nullptr);
}

}  // namespace kriga::impl
