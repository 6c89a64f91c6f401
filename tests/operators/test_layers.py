"""Hand-written aclnn layers, in a checkout of two operators."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import check
from ascendc_emu.library.opdev.data_type_utils import promoted
from ascendc_emu.library.opdev.numbers import DTYPES
from tests.support import run_paths

HERE = Path(__file__).parent
EXAMPLE = "math/scaled_add/examples/test_aclnn_bounded_add.cpp"
LAYER = "math/scaled_add/op_api/aclnn_bounded_add.cpp"
SUM = np.clip(np.arange(1, 7).reshape(3, 2).T + 2 * np.array([[-9, -1, 0], [1, 2, 9]]), -10, 10).ravel()


def lay_out(root):
    shutil.copytree(HERE / "layers", root, dirs_exist_ok=True)
    for name in ("scaled_add", "clamp"):
        shutil.copytree(HERE.parents[1] / "kernels" / name, root / "math" / name, dirs_exist_ok=True)
    return root


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("checkout"))


def run_example(root, *arguments, **options):
    return run_paths(root / EXAMPLE, root / "math/scaled_add", arguments=arguments, **options)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def rows(result):
    return [np.array(line.split(), float) for line in result.stdout.splitlines()]


def test_views_casts_and_two_operators(checkout):
    result = run_example(checkout).clean()
    np.testing.assert_array_equal(rows(result)[0].reshape(6, 2).T, [[100] * 6, SUM])
    assert [line.split()[0] for line in result.summary if " on ascend910b" in line] == ["ScaledAdd", "Clamp"]
    assert result.summary[-1].endswith("operations: Contiguous, Cast, ViewCopy")


def test_a_repeated_call_writes_to_the_new_address(checkout):
    result = run_example(checkout, "repeat").clean()
    np.testing.assert_array_equal(rows(result)[0], SUM)
    assert result.summary[-1].endswith("operations: Contiguous, Cast")


def test_check_compiles_the_layer(checkout):
    assert check(Job.of(paths=[str(checkout / EXAMPLE), str(checkout / "math/scaled_add")])).status == "ok"


@pytest.mark.parametrize(
    ("variation", "code"),
    [("twice", "bounds-use-after-free"), ("no-workspace", "param-acl-call"), ("early-free", "sync-stream-not-awaited")],
)
def test_faults_of_the_caller(checkout, variation, code):
    assert run_example(checkout, variation).codes == [code]


def test_a_refusal_says_why(checkout):
    result = run_example(checkout, "int32")
    assert result.status == "failed"
    assert result.summary[-1].endswith("self is DT_INT32, which is not among [DT_FLOAT, DT_DOUBLE]")


def test_the_ai_cpu_is_named(checkout):
    result = run_example(checkout, "double")
    assert (result.status, Path(result.diagnostics[0].location.file)) == ("unsupported", checkout / LAYER)
    assert "ScaledAdd on the AI CPU" in result.report


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [('"ascend910b"', '"ascend310p"', "whose kernel for ascend910b"), ("OP_ADD(Clamp)", "", "does not define")],
)
def test_an_operator_that_the_checkout_lacks_is_named(tmp_path, old, new, says):
    edit(lay_out(tmp_path) / "math/clamp/op_host/clamp_def.cpp", old, new)
    result = run_example(tmp_path)
    assert result.status == "unsupported"
    assert "operator Clamp" in result.report
    assert says in result.report


def test_a_temporary_is_bounded_by_itself(tmp_path):
    edit(
        lay_out(tmp_path) / "math/scaled_add/op_kernel/scaled_add.cpp",
        "DataCopyPad(zs[at],",
        "DataCopyPad(zs[at + 64],",
    )
    assert "bounds-memory" in run_example(tmp_path).codes


def test_a_layer_alone_takes_the_chip_of_its_operators(tmp_path):
    root = lay_out(tmp_path)
    edit(root / "math/clamp/op_host/clamp_def.cpp", '.AddConfig("ascend910b")', "")
    for name in ("op_api", "examples"):
        shutil.move(root / "math/scaled_add" / name, root / "math/bounded_add" / name)
    result = run_paths(root / EXAMPLE.replace("scaled", "bounded"), root / "math/bounded_add", arguments=["repeat"])
    np.testing.assert_array_equal(rows(result.clean())[0], SUM)
    assert result.summary[0].startswith("ScaledAdd on ascend950")


def test_a_layer_s_own_definition_comes_before_the_toolkit_s(tmp_path):
    (lay_out(tmp_path) / "math/scaled_add/op_api/contiguous.cpp").write_text("""
        #include "aclnn_kernels/contiguous.h"
        namespace l0op { const aclTensor* ViewCopy(const aclTensor*, const aclTensor*, aclOpExecutor*) { puts("own"); return nullptr; } }""")
    assert run_example(tmp_path).stdout == "own\n"


def test_a_layer_may_wrap_the_generated_functions(tmp_path):
    root = lay_out(tmp_path)
    (root / LAYER).write_text("""
        #include "aclnn_bounded_add.h"
        extern "C" aclnnStatus aclnnInnerScaledAddGetWorkspaceSize(const aclTensor*, const aclTensor*, double, const aclTensor*, uint64_t*, aclOpExecutor**);
        extern "C" aclnnStatus aclnnInnerScaledAdd(void*, uint64_t, aclOpExecutor*, aclrtStream);
        aclnnStatus aclnnBoundedAddGetWorkspaceSize(const aclTensor*, const aclTensor* x, const aclScalar*, float bound, aclTensor* out,
                                                    uint64_t* size, aclOpExecutor** e)
        { return aclnnInnerScaledAddGetWorkspaceSize(x, x, bound, out, size, e); }
        aclnnStatus aclnnBoundedAdd(void* workspace, uint64_t size, aclOpExecutor* e, aclrtStream stream)
        { return aclnnInnerScaledAdd(workspace, size, e, stream); }""")
    edit(
        root / EXAMPLE,
        "<int32_t> other({-9, -1, 0, 1, 2, 9}, ACL_INT32",
        "<float> other({-9, -1, 0, 1, 2, 9}, ACL_FLOAT",
    )
    assert run_example(root, "repeat").clean().stdout == "-99 -11 0 11 22 99 \n"


def test_each_version_has_a_generated_function(tmp_path):
    root = lay_out(tmp_path)
    edit(root / "math/clamp/op_host/clamp_def.cpp", ".Float(INFINITY)", ".Float(4).Version(1)")
    (root / "main.cpp").write_text("""
        #include "aclnnop/aclnn_clamp_v1.h"
        #include "common/inc/device.h"
        int main() {
            aclrtSetDevice(0);
            OnDevice<float> x({1, 9}, ACL_FLOAT, {2}), y({0, 0}, ACL_FLOAT, {2});
            uint64_t size;
            aclOpExecutor* executors[2];
            aclnnClampGetWorkspaceSize(x.tensor, 2, y.tensor, &size, executors);
            aclnnClampV1GetWorkspaceSize(x.tensor, 2, 7, y.tensor, &size, executors + 1);
            for (aclOpExecutor* each : executors) {
                aclnnClampV1(Workspace(size), size, each, nullptr);
                aclrtSynchronizeStream(nullptr);
                aclDestroyAclOpExecutor(each);
                y.Print();
            }
        }""")
    assert run_paths(root / "main.cpp", root / "math/clamp").clean().stdout.split() == ["2", "4", "2", "7"]


def run_statements(checkout, name, body):
    """`x` is a 2 x 3 x 4 tensor, and `show` runs the executor `e` and prints a result."""
    path = checkout / "math/scaled_add/examples" / f"{name}.cpp"
    path.write_text(
        """
        #include "aclnn_kernels/contiguous.h"
        #include "aclnn_kernels/cast.h"
        #include "aclnn_kernels/pad.h"
        #include "aclnn_kernels/reshape.h"
        #include "aclnn_kernels/slice.h"
        #include "aclnn_kernels/transdata.h"
        #include "aclnn_kernels/transpose.h"
        #include "device.h"
        #include "level0/maths.h"
        #include "opdev/make_op_executor.h"
        using namespace l0op;
        using op::DataType;
        aclOpExecutor* e;
        const aclIntArray* ints(Sizes values) { return e->AllocIntArray(values.data(), values.size()); }
        const aclTensor* tensor(Sizes values) { return e->ConvertToTensor(ints(values), DataType::DT_INT64); }
        const aclTensor* stored(const aclTensor* x) { return ReFormat(e->CreateView(x, x->GetStorageShape(), 0), ge::FORMAT_ND); }
        void show(const aclTensor* result) {
            const op::ShapeVector sizes = op::ToShapeVector(result->GetViewShape());
            OnDevice<double> out(std::vector<double>(result->Numel()), ACL_DOUBLE, Sizes(sizes.begin(), sizes.end()));
            ViewCopy(Cast(result, DataType::DT_DOUBLE, e), out.tensor, e);
            CommonOpExecutorRun(Workspace(e->GetWorkspaceSize()), e->GetWorkspaceSize(), e, nullptr);
            aclrtSynchronizeStream(nullptr);
            for (int64_t size : sizes) printf("%ld ", size);
            out.Print();
            e = CREATE_EXECUTOR().get();
        }
        int main() {
            aclrtSetDevice(0);
            e = CREATE_EXECUTOR().get();
            std::vector<float> values;
            for (int i = 0; i < 24; ++i) values.push_back(i * 0.75f - 5);
            const aclTensor* x = OnDevice<float>(values, ACL_FLOAT, {2, 3, 4}).tensor;
            BODY
        }""".replace("BODY", body)
    )
    return run_paths(path, checkout / "math/scaled_add")


X = (np.arange(24) * 0.75 - 5).reshape(2, 3, 4)
ROW = "Slice(x, ints({1, 2, 0}), ints({1, 1, -1}), e)"
NZ = "TransData(Contiguous(x, e), op::Format::FORMAT_FRACTAL_NZ, 1, e)"
IMAGE = "ReFormat(Reshape(x, ints({1, 12, 1, 2}), e), op::Format::FORMAT_NCHW, e)"
BLOCKED = f"TransData({IMAGE}, op::Format::FORMAT_NC1HWC0, 1, e)"
OPERATIONS = {
    "Transpose(x, ints({2, 0, -2}), e)": X.transpose(2, 0, 1),
    "ViewCopy(x, OnDevice<float>(std::vector<float>(24), ACL_FLOAT, {2, 3, 4}).tensor, e)": X,
    "Reshape(x, ints({-1, 8}), e)": X.reshape(3, 8),
    "Slice(x, ints({0, 1, 1}), ints({2, -1, 2}), e)": X[:, 1:, 1:3],
    "Pad(x, tensor({0, 1, 0, 0, 2, 0}), e)": np.pad(X, [(0, 1), (0, 0), (2, 0)]),
    "Cast(x, DataType::DT_INT8, e)": np.trunc(X),
    "Cast(x, DataType::DT_BOOL, e)": X != 0,
    "Contiguous(OnDevice<float>(values, ACL_FLOAT, {2, 3}, {0, -2}, 9).tensor, e)": [X.ravel()[[9, 7, 5]]] * 2,
    "TransData(x, op::Format::FORMAT_ND, 1, e)": X,
    f"stored({NZ})": np.pad(X, [(0, 0), (0, 13), (0, 4)]).reshape(2, 1, 1, 16, 8),
    f"TransData({NZ}, op::Format::FORMAT_ND, 1, e)": X,
    f"stored({BLOCKED})": np.pad(X.reshape(12, 2), [(0, 4), (0, 0)]).reshape(1, 2, 8, 1, 2).transpose(0, 1, 3, 4, 2),
    f"stored(TransData({BLOCKED}, op::Format::FORMAT_NCHW, 1, e))": X.reshape(1, 12, 1, 2),
    f"SqueezeNd({ROW}, -2, e)": X[1:, 2],
    "UnsqueezeNd(x, ints({-1, 1}), e)": X.reshape(2, 1, 3, 4, 1),
    f"BroadcastTo({ROW}, ints({{3, 1, 4}}), e)": [X[1, 2:]] * 3,
    "Fill(tensor({3}), e->ConvertToTensor(e->AllocScalar(7), DataType::DT_BF16), ints({3}), e)": [7] * 3,
    "OnesLike(x, e)": np.ones_like(X),
    "ConcatD(e->AllocTensorList(std::vector{x, OnesLike(x, e)}.data(), 2), 1, e)": np.concatenate([X, X**0], 1),
    f"Sub(x, {ROW}, e)": X - X[1, 2],
    f"Axpy(x, {ROW}, 0.5f, e)": X + 0.5 * X[1, 2],
    "AxpyInplace(x, OnesLike(x, e), 2, e)": X + 2,
    "std::get<0>(Sort(x, 1, true, true, DataType::DT_INT64, e))": X[:, ::-1],
    "std::get<1>(Sort(Cast(x, DataType::DT_INT8, e), -1, true, true, DataType::DT_INT64, e))": np.argsort(
        -np.trunc(X), kind="stable"
    ),
    "ReduceSumOp(x, ints({0, -1}), true, e)": X.sum((0, 2), keepdims=True),
}


def test_the_toolkits_operations(checkout):
    result = run_statements(checkout, "operations", "".join(f"show({each});" for each in OPERATIONS)).clean()
    for (call, wanted), row in zip(OPERATIONS.items(), rows(result), strict=True):
        np.testing.assert_array_equal(row, [*np.shape(wanted), *np.ravel(wanted)], call)


def test_what_a_layer_can_ask(checkout):
    body = """
        aclTensor* view = e->CreateView(x, {4, 6}, 0);
        const op::Strides& strides = view->GetViewStrides();
        view->SetViewStrides({1, 4});
        op::Shape both;
        printf("%ld %ld %d %d %d ", strides[0], strides.back(), op::IsContiguous(view), op::CanPickViewAsContiguous(view), Validate(view));
        printf("%d ", op::BroadcastInferShape({3, 1}, {2, 1, 4}, both));
        printf("%s %d ", op::ToString(both).GetString(), op::CheckBroadcastShape({3}, {4}));
        printf("%d %d %d ", e->AllocScalar(300)->CheckOverflows<int8_t>(), e->AllocScalar(7e4)->CheckOverflows<op::fp16_t>(), e->AllocScalar(-2.5f)->ToInt32());
        int64_t* sizes;
        uint64_t rank;
        aclInitTensor(view, nullptr, 0, ACL_INT8, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr);
        aclGetViewStrides(view, &sizes, &rank);
        printf("%ld %lu ", sizes[0], rank);
        delete[] sizes;
        printf("%s", op::ToString(op::GetCurrentPlatformInfo().GetSocVersion()).GetString());"""
    assert run_statements(checkout, "queries", body).clean().stdout == "1 4 0 1 1 1 [2, 3, 4] 0 1 1 -2 6 2 Ascend910B"


def test_unwritten_elements_stay_so(checkout):
    body = """
        const aclTensor* parts[] = {e->AllocTensor({2, 3, 4}, DataType::DT_FLOAT), x};
        OnDevice<float> out(values, ACL_FLOAT, {2, 3, 4});
        ViewCopy(Slice(ConcatD(e->AllocTensorList(parts, 2), 0, e), ints({1, 0, 0}), ints({2, 3, 4}), e), out.tensor, e);
        CommonOpExecutorRun(Workspace(e->GetWorkspaceSize()), e->GetWorkspaceSize(), e, nullptr);
        aclrtSynchronizeStream(nullptr);
        aclrtMemcpy(values.data(), 96, out.data, 96, ACL_MEMCPY_DEVICE_TO_HOST);
        if (values[12] < 0) printf("written");
        if (values[11] < 0) printf("unwritten");"""
    result = run_statements(checkout, "unwritten", body)
    (error,) = (each for each in result.diagnostics if each.severity == "error")
    assert error.code == "uninit-branch"
    assert "values[11]" in result.report


@pytest.mark.parametrize(
    ("call", "says"),
    [("Cholesky(x, e)", "l0op::Cholesky"), ("TransData(x, op::Format::FORMAT_FRACTAL_Z, 1, e)", "FRACTAL_Z is not")],
)
def test_an_operation_that_is_not_modelled_is_named(checkout, call, says):
    result = run_statements(checkout, "unmodelled", f"show({call});")
    assert result.status == "unsupported"
    assert says in result.report


def test_promotion_is_torchs():
    torch = pytest.importorskip("torch")
    names = {"BOOL": "bool", "BF16": "bfloat16", "FLOAT": "float32", "DOUBLE": "float64", "FLOAT16": "float16"}
    names |= {name: name.lower() for name in ("UINT8", "INT8", "INT16", "INT32", "INT64", "COMPLEX64", "COMPLEX128")}
    numbers = {getattr(torch, name): DTYPES[key] for key, name in names.items()}
    for left in numbers:
        for right in numbers:
            assert promoted(numbers[left], numbers[right]) == numbers[torch.promote_types(left, right)]
