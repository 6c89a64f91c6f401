// The first argument names a variation.
#include <cstring>

#include "aclnnop/aclnn_bounded_add.h"
#include "device.h"

int main(int count, char** words)
{
    const auto asked = [&](const char* word) { return count > 1 && strcmp(words[1], word) == 0; };
    aclrtSetDevice(0);
    // self is the transpose of a 3 x 2 matrix, and out every other element of its storage, from the second on.
    OnDevice<float> self({1, 2, 3, 4, 5, 6}, asked("int32") ? ACL_INT32 : ACL_FLOAT, {2, 3}, {1, 2});
    OnDevice<int32_t> other({-9, -1, 0, 1, 2, 9}, ACL_INT32, {2, 3});
    OnDevice<double> doubles({1, 2, 3, 4, 5, 6}, ACL_DOUBLE, {2, 3});
    OnDevice<float> out(std::vector<float>(12, 100), ACL_FLOAT, {2, 3}, {6, 2}, 1);
    OnDevice<float> dense(std::vector<float>(6), ACL_FLOAT, {2, 3});
    OnDevice<float> later(std::vector<float>(6), ACL_FLOAT, {2, 3});
    double alpha = 2;
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    if (aclnnBoundedAddGetWorkspaceSize(asked("double") ? doubles.tensor : self.tensor, other.tensor, aclCreateScalar(&alpha, ACL_DOUBLE),
                                        10, asked("repeat") ? dense.tensor : out.tensor, &size, &executor)) {
        return 1;
    }
    void* workspace = asked("no-workspace") ? nullptr : Workspace(size);
    if (asked("repeat")) {
        aclSetAclOpExecutorRepeatable(executor);
        aclnnBoundedAdd(workspace, size, executor, nullptr);
        aclSetOutputTensorAddr(executor, 0, dense.tensor, later.data);
    }
    aclnnBoundedAdd(workspace, size, executor, nullptr);
    if (asked("twice")) aclnnBoundedAdd(workspace, size, executor, nullptr);
    if (asked("early-free")) aclrtFree(workspace);
    aclrtSynchronizeStream(nullptr);
    (asked("repeat") ? later : out).Print();
}
