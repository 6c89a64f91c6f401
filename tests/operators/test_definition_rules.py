"""The rules of an operator's prototype, and what its objects hand back."""

import io

import pytest

from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import run
from tests.operators.test_host_headers import printed
from tests.support import run_source

FLOATS = "DataType({ge::DT_FLOAT, ge::DT_FLOAT16})"
ONE, TWO = "{ops::ScalarType::FLOAT32, 1.0f}", "{ops::ScalarType::FLOAT32, 2.0f}"


def defined(folder, body):
    source = f"""#include "register/op_def_registry.h"
        struct Scale : ops::OpDef {{ explicit Scale(const char* name) : OpDef(name) {{ {body}; }} }};
        int main() {{ Scale("Scale").__Checked(); }}"""
    return run_source(folder, source)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ('Output("y").Scalar()', "no effect on the output"),
        ('Input("x").InitValue(0)', "no effect on the input"),
        ('Output("y").InitValue(3)', "takes only 0"),
        (f'Input("x").{FLOATS}.DataTypeList({{ge::DT_FLOAT}})', "both DataType and DataTypeList"),
        (f'Input("x").{FLOATS}.DataTypeForBinQuery({{ge::DT_FLOAT}})', "1 in its DataTypeForBinQuery"),
        (f'Output("y").{FLOATS}.InitValue(std::vector<ops::ScalarVar>{{{ONE}}})', "one value for each dtype"),
        ('Attr("shutil").Int()', "cannot take an attribute"),
        ('Output("y").Follow("z")', "not an input"),
        ('MC2().HcclGroup("group")', "not a required String"),
        ('MC2().HcclServerType(ops::HcclServerType::AICPU, "ascend910b")', "no AddConfig"),
        ('AICPU().Engine("other")', "DNN_VM_AICPU"),
    ],
)
def test_a_broken_rule_is_a_warning(tmp_path, body, told):
    result = defined(tmp_path, body)
    assert result.status == "ok" and told in result.report, result.report


def test_a_right_definition_draws_nothing(tmp_path):
    body = f"""Input("x").{FLOATS}; Output("y").{FLOATS}.InitValue(std::vector<ops::ScalarVar>{{{ONE}, {TWO}}});
        Output("z").Follow("x"); Attr("group").String(); MC2().HcclGroup("group"); HostCPU().Engine("DNN_VM_HOST_CPU")"""
    defined(tmp_path, body).clean()


@pytest.mark.parametrize(("query", "is_ignored"), [("ge::DT_FLOAT", False), ("ge::DT_INT8", True)])
def test_a_binary_of_another_combination_must_exist(tmp_path, query, is_ignored):
    source = f"""#include "register/op_def_registry.h"
        int main() {{ ops::OpDef one("One"); one.Input("x").{FLOATS}.DataTypeForBinQuery({{ge::DT_FLOAT, {query}}}); one.__Checked(); }}"""
    (tmp_path / "one.cpp").write_text(source)
    found = run(Job.of(paths=[str(tmp_path / "one.cpp")]), io.BytesIO()).reporter.diagnostics
    assert ["combination 2" in each.message for each in found] == [True] * is_ignored


def test_callbacks_are_handed_back(tmp_path):
    before = """ge::graphStatus Check(const ge::Operator&, ge::AscendString&) { return 7; }
        static optiling::OpCheckFuncHelper helper(FUNC_CHECK_SUPPORTED, "Scale", Check);"""
    body = """ops::OpDef scale("Scale"); scale.AICore().SetCheckSupport(Check);
        printf("%d %d", scale.AICore().GetCheckSupport() == Check, scale.AICore().GetOpSelectFormat() == nullptr);"""
    assert printed(tmp_path, "register/op_def_registry.h", body, before) == "1 1"
