// The same macros under the names that older repositories give them.
#include "operator/log.h"

#define OPS_LOG_D(...) OP_LOGD(__VA_ARGS__)
#define OPS_LOG_I(...) OP_LOGD(__VA_ARGS__)
#define OPS_LOG_W(...) OP_LOGD(__VA_ARGS__)
#define OPS_LOG_E(...) OP_LOGE(__VA_ARGS__)
#define OPS_LOG_E_WITHOUT_REPORT(...) OP_LOGE(__VA_ARGS__)
#define OPS_REPORT_VECTOR_INNER_ERR(...) OP_LOGE(__VA_ARGS__)
#define OPS_REPORT_CUBE_INNER_ERR(...) OP_LOGE(__VA_ARGS__)
#define OPS_CHECK(condition, log, action) if (condition) { log; action; }
#define OPS_ERR_IF(...) OPS_CHECK(__VA_ARGS__)
#define OPS_LOG_E_IF_NULL(who, pointer, action) OPS_CHECK((pointer) == nullptr, OP_LOGE(who, "%s is null", #pointer), action)
