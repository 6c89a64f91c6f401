// A variable exists before its initialiser runs, and even if a jump passes its declaration.
#include <cstdio>

struct Node {
    Node* next;
    int value;
};

Node alone = {&alone, 1};
extern Node second;
Node first = {&second, 2};
Node second = {&first, 3};
void* self = &self;
Node ring[2] = {{&ring[1], 4}, {&ring[0], 5}};

int main(int count, char**) {
    static Node local = {&local, 6};
    printf("%d %d %d %d\n", alone.next->value, first.next->next->value, self == &self, local.next->value);
    printf("%d\n", ring[0].next->next->next->value);
    switch (count) {
    case 0:
        int numbers[2];
        Node node;
    case 1:
        numbers[1] = 7;
        node.value = 8;
        printf("%d %d\n", numbers[1], node.value);
    }
}
