// The mark of a function that a layer exports.
#define ACLNN_API
