"""Builds, gtest files and hunts give the same result however their files were saved, in a folder with an awkward name."""

import shutil
from pathlib import Path

import pytest

from tests.tooling import test_env, test_gtest_repository, test_hunt
from tests.tooling.project import ascemu


@pytest.fixture(params=[("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("gbk", "\r\n")], ids=["crlf", "bom", "gbk"])
def save(request, shell, monkeypatch):
    encoding, newline = request.param
    (shell / "我的 算子").mkdir()
    monkeypatch.chdir(shell / "我的 算子")

    def save(files):
        for name, text in files.items():
            comment = {".txt": "# 计算\n", ".py": f"# coding: {encoding.removesuffix('-sig')}\n", ".rsp": ""}
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(f"{text}\n{comment.get(Path(name).suffix, '// 计算')}", encoding, newline=newline)

    return save


def test_a_repository_s_unit_tests(save):
    save(test_gtest_repository.FILES)
    assert test_gtest_repository.passed("math/ramp")[0] == ["Ramp.tiles", "Ramp.fills"]


def test_a_hunt(save):
    save({"my copy.asc": test_hunt.KERNEL, "reference.py": "def same(x):\n    return {'y': x}"})
    assert "smallest failing input: N=736, float32" in test_hunt.run(test_hunt.HUNT + "-D FAULT=1 --seed 1").stderr


SOURCES = {"核 函数.asc": test_env.KERNEL, "main.cpp": test_env.MAIN, "factor.h": "#define FACTOR (BASE + 1)"}


def test_a_response_file(save):
    save({**SOURCES, "options.rsp": "-DBASE=2\n--npu-arch=dav-2201\nmain.cpp"})
    assert ascemu("toolkit", "compile", "--", "@options.rsp", "核 函数.asc", "-o", "程 序").exit_code == 0
    assert test_env.env("'./程 序'") == (0, "result 21\n")


@pytest.mark.skipif(not shutil.which("cmake"), reason="cmake is not installed")
def test_a_cmake_project(save):
    lists = "find_package(ASC)\nproject(p LANGUAGES ASC CXX)\nadd_compile_definitions(BASE=2)\nadd_executable(demo main.cpp k.asc)"
    save({**SOURCES, "k.asc": test_env.KERNEL, "CMakeLists.txt": test_env.HEAD + lists})
    status, printed = test_env.env("cmake -B build; cmake --build build; build/demo")
    assert (status, printed.endswith("result 21\n")) == (0, True), printed
