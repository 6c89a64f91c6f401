"""Loops that only count are made at once."""

from tests.support import run_source


def test_they_count_as_their_passes_would(tmp_path):
    source = """#include <cstdint>
    #include <cstdio>
    int main(int one, char**) {
        uint64_t big = 0; uint32_t wraps = 4294967290u; int few = -4, k = 5, most = 100 * one;
        for (uint32_t i = 1; i < 4; i++) { uint64_t n = i * 100000000000; for (uint64_t j = 0; j <= n; j++) big += 2; }
        for (int j = 0; j < most; j++) wraps++;
        for (; k < most; k += 7) { few += 3; }
        for (int j = most; j < most; j++) few++;
        printf("%llu %u %d %d", (unsigned long long)big, wraps, few, k);
    }"""
    passes = len(range(5, 100, 7))
    assert run_source(tmp_path, source).clean().stdout == f"{2 * (6 * 10**11 + 3)} 94 {3 * passes - 4} {5 + 7 * passes}"
