// Object macros expand late and can be removed and redefined.
#define TOTAL (ROWS * COLS)
#define ROWS 4
#define COLS 8
#define NOTHING
int a = TOTAL NOTHING;
#undef ROWS
int b = TOTAL;
#define ROWS 16
int c = TOTAL, TOTALS, xTOTAL;
const char* d = "TOTAL";
