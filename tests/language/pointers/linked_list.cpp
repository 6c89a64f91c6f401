// Nodes made with new are linked and unlinked through pointers.
#include <cstdio>

struct Node {
    int value;
    Node* next;
};

int main() {
    Node* head = nullptr;
    Node** tail = &head;
    for (int i = 1; i < 4; ++i) {
        *tail = new Node{i * i, nullptr};
        tail = &(*tail)->next;
    }
    while (head) {
        Node* old = head;
        printf("%d\n", old->value);
        head = head->next;
        delete old;
    }
    return 0;
}
