"""aclTensorDesc and aclDataBuffer, as the vendor's sample callers use them."""

from tests.support import run_source


def test_a_description_gives_sizes_and_a_buffer_its_memory(tmp_path):
    result = run_source(
        tmp_path,
        """#include "acl/acl_op_compiler.h"
int main()
{
    int64_t dims[] = {3, 5}, last = 0;
    aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT16, 2, dims, ACL_FORMAT_ND);
    aclDataBuffer* buffer = aclCreateDataBuffer(dims, aclGetTensorDescSize(desc));
    aclGetTensorDescDimV2(desc, 1, &last);
    printf("%zu %zu %ld %d %d", aclGetTensorDescElementCount(desc), aclGetDataBufferSizeV2(buffer), last,
           aclGetDataBufferAddr(buffer) == dims, aclGetTensorDescDimV2(desc, 2, &last) == ACL_ERROR_INVALID_PARAM);
    aclDestroyTensorDesc(desc);
    return aclDestroyDataBuffer(buffer);
}""",
    )
    assert (result.status, result.stdout) == ("ok", "15 30 5 1 1")
