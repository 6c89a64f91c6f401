// The Tensor API: tensors whose layouts are part of their types, and the copies and products that follow from those.
#include "tensor_api/layout.h"
#include "tensor_api/patterns.h"
#include "tensor_api/views.h"
#include "tensor_api/copy_in.h"
#include "tensor_api/copy_out.h"
#include "tensor_api/copy_vector.h"
#include "tensor_api/load.h"
#include "tensor_api/mmad.h"
