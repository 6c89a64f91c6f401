"""Sources as people save them, several of them in one program, and the cache."""

import os
import subprocess
import sys
import time

import pytest

from ascendc_emu import cache
from tests.support import run_paths, run_source

SOURCE = '#include <cstdio>\n// 向量加法\n#define TWICE(x) \\\n    (2 * (x))\nint main()\n{\n    printf("%d\\n", TWICE(__LINE__));\n}\n'
SAVED = {
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "bom": SOURCE.encode("utf-8-sig"),
    "gbk": SOURCE.encode("gbk"),
    "utf-16": SOURCE.encode("utf-16"),
    "tabs": SOURCE.replace("    ", "\t").encode(),
    "no last newline": SOURCE.rstrip().encode(),
    # In GBK the second byte of this character is a backslash, which must not join the next line to the comment.
    "gbk backslash": SOURCE.replace("加法", "加乗").encode("gbk"),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_however_it_was_saved(data, tmp_path):
    path = tmp_path / "我的 算子" / "加 法.asc"
    path.parent.mkdir()
    path.write_bytes(data)
    assert run_paths(path).clean().stdout == "14\n"


def test_source_text_stays_data(tmp_path):
    path = tmp_path / "a'); print(\"\n.asc"
    path.write_text(
        "#include <cstdio>\nstruct None { int lambda, self, copy; };\nint link(int def) { return def; }\n"
        "int main() { None import{1, 2, 3}; int 数 = link(import.copy), Pointer = 4;\n"
        'printf("\'\'\'\\"\\"\\"{%d}\\\\n%d", 数, *&Pointer); }',
        encoding="utf-8",
    )
    assert run_paths(path).clean().stdout == "'''\"\"\"{3}\\n4"


def test_several_files_link(tmp_path):
    files = {
        "shared.h": "struct Pair { int a, b; int sum() const; };\nextern int total;\nint scaled(Pair);\ninline int& calls() { static int n; return n; }",
        "one.cpp": '#include "shared.h"\nstatic int own() { return 10; }\nint total = 5;\n'
        "int Pair::sum() const { return a + b; }\nint scaled(Pair p) { ++calls(); return own() * p.sum(); }",
        "two.cpp": '#include <cstdio>\n#include "shared.h"\nstatic int own() { return 7; }\n'
        'int main() { int n = scaled({1, 2}); printf("%d %d %d %d", n, Pair{3, 4}.sum(), own() + total, calls()); }',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert run_paths(tmp_path / "one.cpp", tmp_path / "two.cpp").clean().stdout == "30 7 12 1"


def test_templates_and_unnamed_classes_link(tmp_path):
    files = {
        "shared.h": "typedef struct { int a, b; } Pair;\nint sum(Pair);\ntemplate <class T> T twice(T);\n"
        "template <class T> struct Box { T v; T get() const; static int count; };",
        "one.cpp": 'struct Earlier {};\n#include "shared.h"\nint sum(Pair p) { return p.a + p.b; }\n'
        "template <class T> T twice(T v) { return v + v; }\ntemplate int twice<int>(int);\n"
        "template <class T> T Box<T>::get() const { return v; }\ntemplate <class T> int Box<T>::count = 9;\n"
        "template struct Box<int>;",
        "two.cpp": '#include <cstdio>\n#include "shared.h"\n'
        'int main() { printf("%d %d %d %d", sum({1, 2}), twice(2), Box<int>{5}.get(), Box<int>::count); }',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert run_paths(tmp_path / "one.cpp", tmp_path / "two.cpp").clean().stdout == "3 4 5 9"


def test_the_time_of_compilation_is_not_cached(tmp_path, monkeypatch):
    for now in ("1", "2"):
        monkeypatch.setattr(time, "strftime", lambda _, now=now: f'"{now}"')
        assert run_source(tmp_path, "#include <cstdio>\nint main() { puts(__TIME__); }").stdout == now + "\n"


VALUE = '#include <cstdio>\n#include "value.h"\nint main() { printf("%d", VALUE + EXTRA); }'


def test_cache_follows_headers_and_options(tmp_path):
    def printed(extra):
        return run_source(tmp_path, VALUE, defines={"EXTRA": extra}, include_folders=[str(tmp_path / "far")]).stdout

    (tmp_path / "far").mkdir()
    (tmp_path / "far" / "value.h").write_text("#define VALUE 10")
    assert [printed("1"), printed("1"), printed("2")] == ["11", "11", "12"]
    (tmp_path / "far" / "value.h").write_text("#define VALUE 20")
    assert printed("2") == "22"
    (tmp_path / "value.h").write_text("#define VALUE 30")  # Where the header was looked for first.
    assert printed("2") == "32"


def test_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    source = '#include <cstdio>\n#ifndef SCALE\n#define SCALE 6\n#endif\nint main() { printf("%d", SCALE * 7); }'
    monkeypatch.setenv("ASCEMU_CACHE_DIR", str(tmp_path / "cache"))
    assert run_source(tmp_path, source).stdout == "42"
    for damage in (lambda data: data[:-9], lambda data: data.replace(b"%d", b"%x"), lambda data: b""):
        for entry in (tmp_path / "cache").iterdir():
            entry.write_bytes(damage(entry.read_bytes()))
        assert run_source(tmp_path, source).clean().stdout == "42"
    (entry,) = (each for each in (tmp_path / "cache").iterdir() if b"program.asc" in each.read_bytes())
    sound = entry.read_bytes()
    assert run_source(tmp_path, source, defines={"SCALE": "1"}).stdout == "7"
    for other in (tmp_path / "cache").iterdir():
        other.write_bytes(sound)
    assert run_source(tmp_path, source, defines={"SCALE": "1"}).stdout == "7"
    monkeypatch.setenv("ASCEMU_CACHE_DIR", str(tmp_path / "program.asc" / "not a folder"))
    assert run_source(tmp_path, source).clean().stdout == "42"


def test_cache_is_bounded_and_safe_to_share(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCEMU_CACHE_DIR", str(tmp_path))
    writer = "from ascendc_emu import cache\nfor n in range(300): cache.store('key', [n] * 5000); assert len(set(cache.load('key'))) == 1"
    writers = [subprocess.Popen([sys.executable, "-c", writer]) for _ in range(2)]
    assert [each.wait() for each in writers] == [0, 0]
    monkeypatch.setattr(cache, "MOST_BYTES", 50_000)
    for number in range(400):
        cache.store(number, str(number).encode() * 500)
    assert sum(entry.stat().st_size for entry in os.scandir(tmp_path)) < 200_000


def test_the_short_floats_of_the_host(tmp_path):
    source = """#include <cstdio>\n#include "util/fp16.h"\n#include "util/bfloat16.h"
        int main() {
            uint16_t bits = 0x3E00;
            printf("%g %g", float(*(Ops::Base::fp16_t*)&bits), float(*(Ops::Base::bfloat16*)&bits));
        }"""
    assert run_source(tmp_path, source).clean().stdout == "1.5 0.125"
