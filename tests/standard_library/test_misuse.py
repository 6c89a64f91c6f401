"""What is undefined in C++ is a fault, and what is real but not modelled is `unsupported`."""

import pytest

from tests.support import run_source

HEADERS = "".join(
    f"#include <{each}>\n" for each in ["cstdio", "future", "list", "map", "mutex", "optional", "string", "thread"]
)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("std::map<int, int> keys; return keys.find(1)->second;", "bounds-object"),
        ("std::list<int> items{1}; auto at = items.begin(); items.erase(at); ++at;", "bounds-use-after-free"),
        ("std::optional<int> none; return *none;", "bounds-invalid-pointer"),
        ('char text[40] = "mean"; return ((std::string*)text)->size();', "bounds-object"),
        ("std::mutex lock; lock.lock(); lock.lock();", "sync-deadlock"),
        ("std::mutex lock; lock.lock(); std::thread([&] { lock.lock(); }).join();", "unsupported-feature"),
        ("bool go = false; std::thread t([&] { while (!go) std::this_thread::yield(); });", "unsupported-feature"),
        ("thread_local int n = 0; ++n; std::thread([] { ++n; }).join();", "unsupported-feature"),
        ("std::thread([] {});", "assert-abort"),
        ("struct S { void F() noexcept { throw 1; } }; try { S().F(); } catch (int) {}", "assert-terminate"),
        ("std::ranlux24 engine;", "unsupported-api"),
        ("std::basic_stringstream<wchar_t> text;", "unsupported-api"),
    ],
)
def test_misuse(tmp_path, body, code):
    assert run_source(tmp_path, f"{HEADERS}int main() {{ {body} }}").codes == [code]
