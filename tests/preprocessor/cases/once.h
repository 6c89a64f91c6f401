// A header that must be read only once.
#pragma once
#define FROM_ONCE 7
int declaredOnce;
