# find_package(AICPU) fails, and says why.
set(AICPU_FOUND FALSE)
set(AICPU_NOT_FOUND_MESSAGE "ascemu does not model kernels for the AI CPU")
