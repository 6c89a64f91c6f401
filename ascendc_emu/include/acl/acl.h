// The host runtime.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

#include "acl/descriptions.h"
#include "acl/device.h"
#include "acl/memory.h"
#include "acl/streams.h"
