// Variable arguments can have a name.
#define LOG(format, args...) printf(format, ##args)
#define TEXT(all...) #all
#define LIST(items...) {items}
LOG("a"); LOG("b", 1, 2); TEXT(x, y); LIST(); LIST(1, 2);
