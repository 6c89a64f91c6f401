#include <cstdio>
#include <future>
#include <mutex>
#include <pthread.h>
#include <thread>
#include <vector>

thread_local int calls = 0;
void Add(int& total, int step, std::mutex& lock) { std::lock_guard<std::mutex> held(lock); total += step; }
void* Twice(void* number) { *(int*)number *= 2; return number; }

int main()
{
    int total = 0;
    std::mutex lock;
    std::vector<std::thread> workers;
    for (int step = 1; step <= 4; ++step) workers.emplace_back(Add, std::ref(total), step, std::ref(lock));
    for (auto& each : workers) each.join();
    printf("%d %d %d\n", total, workers[0].joinable(), ++calls);

    std::thread::id inner;
    std::thread named([&](int copy) { inner = std::this_thread::get_id(); ++copy; }, total);
    std::thread::id outer = named.get_id();
    named.join();
    printf("%d %d %d\n", inner == outer, inner == std::this_thread::get_id(), total);
    printf("%d\n", std::async(std::launch::async, [](int n) { return n + 1; }, 6).get());

    pthread_t plain;
    void* result;
    pthread_create(&plain, nullptr, Twice, &total);
    pthread_join(plain, &result);
    printf("%d\n", *(int*)result);
}
