// A header marked once is read once, however its path is spelled.
#include "once.h"
#include "once.h"
#include "./once.h"
int after = FROM_ONCE;
